"""The crawl's eyes: each kind of fault, planted in a small page, is seen."""

import pytest

from tests.browser.crawler import INSPECTION

CANVAS = """<canvas id=plot width=100 height=50></canvas><script>
    brush = plot.getContext("2d"); brush.font = "16px sans-serif"; {}</script>"""
PAGES = [
    ("<p>Costs $5.</p><code>\\alpha</code>" + CANVAS.format("brush.fillText('Loss', 9, 20)"), None),
    ("<p style='width: 20px; overflow: auto'>Scrollable</p>", None),
    ("<p>$$a + b$$</p>", "raw LaTeX"),
    ("<span class=katex-error>a + b</span>", "raw LaTeX"),
    ("<div data-testid=stException>KeyError</div>", "exception"),
    ("<p style='width: 20px; overflow: hidden'>Accuracy</p>", "clipped"),
    (CANVAS.format("brush.fillText('Accuracy', 70, 20)"), "clipped"),
    ("<div>Recall</div><div style='margin-top: -1em'>Loss</div>", "overlap"),
    (CANVAS.format("brush.fillText('Loss', 9, 20); brush.fillText('Step', 20, 24)"), "overlap"),
    ("<div style='width: 200vw; height: 9px'></div>", "spills"),
    ("<div class=mlviz-player style='height: 110vh'></div>", "below the fold"),
]


@pytest.fixture(scope="module")
def page(browser):
    with browser.new_page() as page:
        page.evaluate(INSPECTION.read_text(encoding="utf-8"))
        yield page


@pytest.mark.parametrize(("html", "kind"), PAGES, ids=[kind for _, kind in PAGES])
def test_the_inspection_finds_what_was_planted_and_nothing_else(page, html, kind):
    page.set_content(f"<!doctype html><main data-testid=stMain>{html}</main>")
    found = [fault.split(":")[0] for fault in page.evaluate("inspection.faults(true)")]
    assert found == ([kind] if kind else [])
