"""A picture that was painted ahead must be the one that the player would have painted anyway."""

import pytest

from mlviz.drawing import bundle, standalone
from tests.visit import Visit

START = """async (scenes) => {
    const open = (parcels, name) =>
        wire.unpack(Uint8Array.from(parcels[name]), (other) => open(parcels, other));
    [window.first, window.second] = await Promise.all(scenes.map((given) => open(...given)));
    window.player = new players.Player(document.querySelector("main"));
    window.at = (scene, share) => scene.axes.map(({ values }) => ((values.length - 1) * share) | 0);
    player.show(first, at(first, 0));
}"""
REHEARSE = "share => player.rehearse(second, at(second, share))"
SHOW = """() => {
    const before = player.root.firstChild;
    player.show(second, at(second, 1));
    return player.root.firstChild !== before;
}"""
LOOK = """async () => {
    for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
    const scrolls = [...document.querySelectorAll(".mlviz-sheet")].map((sheet) => sheet.scrollTop);
    const pictures = [...document.querySelectorAll("canvas")].map((canvas) => canvas.toDataURL());
    return [document.querySelector("main").innerText, scrolls, pictures];
}"""


@pytest.fixture
def start(browser):
    pages = []

    def make(first, second):
        page = browser.new_page(viewport={"width": 1100, "height": 600})
        pages.append(page)
        styles = ":root { color-scheme: light dark }" + standalone.source("player.css")
        page.set_content(f"<style>{styles}</style><main></main>")
        for name, module in (("players", "player.js"), ("wire", "wire.js")):
            page.add_script_tag(content=f"var {name} = {bundle.linked(bundle.PLAYER / module)}")
        scenes = [Visit(slug).animation.parcels for slug in (first, second)]
        page.evaluate(
            START, [[{p.digest: list(p.content) for p in s}, s[0].digest] for s in scenes]
        )
        return page

    yield make
    for page in pages:
        page.close()


MEANWHILE = {
    "nothing": lambda page: None,
    "another position": lambda page: page.evaluate(REHEARSE, 0.3),
    "another size": lambda page: page.set_viewport_size({"width": 900, "height": 640}),
    "another theme": lambda page: page.emulate_media(color_scheme="dark"),
}


@pytest.mark.parametrize(
    ("second", "change"),
    [("gradient_descent", change) for change in MEANWHILE] + [("language", "nothing")],
)
def test_it_shows_the_same_whatever_happens_meanwhile(start, second, change):
    ahead, plain = (start("thresholds", second) for _ in range(2))
    before = ahead.evaluate(LOOK)
    ahead.evaluate(REHEARSE, 1)
    assert ahead.evaluate(LOOK) == before
    MEANWHILE[change](ahead)
    if change != "another position":
        MEANWHILE[change](plain)
    assert ahead.evaluate(SHOW) == (change != "another theme")
    assert not plain.evaluate(SHOW)
    assert ahead.evaluate(LOOK) == plain.evaluate(LOOK) != before


def test_a_zoom_outlives_a_picture_that_was_painted_before_it(start):
    page = start("mnist_umap", "mnist_umap")
    page.evaluate(REHEARSE, 1)
    page.get_by_label("Zoom in").first.dispatch_event("click")
    zoomed = page.evaluate(LOOK) and page.locator("[data-view]").first.get_attribute("data-view")
    assert not page.evaluate(SHOW)
    assert page.locator("[data-view]").first.get_attribute("data-view") == zoomed


def test_the_focus_stays_in_the_picture(start):
    page = start("thresholds", "thresholds")
    page.evaluate(REHEARSE, 1)
    page.locator(".mlviz-stage > canvas, td").first.evaluate("e => ((e.tabIndex = 0), e.focus())")
    assert not page.evaluate(SHOW)
