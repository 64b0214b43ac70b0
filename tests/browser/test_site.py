"""The static site. MLVIZ_SITE names a whole build, whose every lesson is then compared and read."""

import os
import random
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from playwright.sync_api import expect

from mlviz import lessons
from mlviz.course.catalogue import LESSONS, PAGES
from mlviz.course.render import render
from mlviz.site import build, command
from mlviz.site.contents import Budget
from tests.browser.crawler import AXE, INSPECTION
from tests.browser.firefox import PROGRAM, firefox
from tests.browser.site_driver import SETTLED, SiteDriver, built_views, options_of
from tests.browser.test_crawl import DEVICES, fail_on

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("site")]

APP = "https://app.example"
FEW = ("learning", "least_squares", "classifiers")
WHOLE = os.environ.get("MLVIZ_SITE")
SLUGS = [page.slug for page in LESSONS] if WHOLE else FEW
FAULTS = "mustFit => inspection.faults(mustFit)"
SERIOUS = """async () => (await axe.run({ resultTypes: ["violations"] })).violations
    .filter(({ impact }) => ["serious", "critical"].includes(impact))
    .map(({ id, nodes }) => `axe: ${id}: ${nodes[0].html}`)"""


def build_few(folder):
    build.course(folder, APP, chosen=[PAGES[slug] for slug in FEW], budget=Budget(5, 1))
    return folder


@pytest.fixture(scope="module")
def few(tmp_path_factory):
    return build_few(tmp_path_factory.mktemp("host") / "course")


@pytest.fixture(scope="module")
def site(request):
    return Path(WHOLE).resolve() if WHOLE else request.getfixturevalue("few")


@pytest.fixture(scope="module")
def hosted(few):
    """Under a sub-path, as on GitHub Pages."""

    class Quiet(SimpleHTTPRequestHandler):
        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=few.parent)) as server:
        threading.Thread(target=server.serve_forever).start()
        yield f"http://127.0.0.1:{server.server_port}/{few.name}"
        server.shutdown()


@pytest.fixture
def student(browser):
    drivers = []

    def make(url, **options):
        context = browser.new_context(**{"viewport": {"width": 1366, "height": 768}} | options)
        drivers.append(SiteDriver(context.new_page(), url))
        return drivers[-1]

    yield make
    for driver in drivers:
        driver.window.context.close()
    assert [problem for driver in drivers for problem in driver.problems] == []


@pytest.fixture
def ui(student, hosted):
    return student(hosted)


def agrees(shown, slug, query):
    view = render(lessons.load(slug), query)
    if view.now is None:
        return not shown
    axes, readouts = view.animation.axes, view.readouts()
    places = {axis.key: axis.text(axis.frame(view.now.position[axis.key])) for axis in axes}
    return all(text in (readouts.get(name), places.get(name)) for name, text in shown.items())


@pytest.mark.parametrize("slug", SLUGS)
def test_each_built_view_shows_the_numbers_that_render_gives(student, site, slug):
    ui = student(site.as_uri()).open(slug)
    compared, onward = 0, []
    for step, view in built_views(site, slug):
        query = view["link"] | ({"tour": step} if step else {})
        shown = ui.readouts_at(query)
        assert shown is not None and agrees(shown, slug, query), query
        compared += len(shown)
        items = [item for part in ("controls", "sidebar", "main") for item in view.get(part, ())]
        onward += [query | option["change"]["values"] for option in options_of(items)]
    assert compared
    # A control's other values are either refused, or answered rightly.
    for changed in random.Random(0).sample(onward, min(30, len(onward))):
        query = {key: text for key, text in changed.items() if text is not None}
        shown = ui.readouts_at(query)
        assert shown is None or agrees(shown, slug, query), query


@pytest.mark.skipif(not AXE.exists(), reason="needs axe-core: run npm ci")
@pytest.mark.parametrize("device", DEVICES)
@pytest.mark.parametrize("slug", SLUGS)
def test_every_step_scene_and_tab_reads_well(student, site, slug, device):
    ui = student(site.as_uri(), reduced_motion="reduce", **DEVICES[device])
    ui.page.add_init_script(path=INSPECTION)
    faults = {}

    def look(name):
        ui.settle().page.evaluate("document.fonts.ready.then(() => scrollTo(0, 0))")
        for fault in ui.settle().page.evaluate(FAULTS, device == "laptop"):
            faults.setdefault(fault, name)
        if folder := os.environ.get("MLVIZ_SCREENSHOTS"):
            ui.page.screenshot(path=Path(folder) / f"site-{device}-{slug}-{name}.png")

    ui.open(f"{slug}?tour=1")
    for number, step in enumerate(lessons.load(slug).steps):
        if number:
            ui.page.keyboard.press("PageDown")
        assert ui.step == step
        look(f"step-{step}")
    ui.open(slug).page.evaluate(AXE.read_text(encoding="utf-8"))
    faults |= dict.fromkeys(ui.page.evaluate(SERIOUS), "lab")
    for kind in (".selector .choices button", ".experiments button", ".tabs button"):
        for number, button in enumerate(ui.page.locator(kind).all()):
            button.click()
            look(f"{kind[1:4]}-{number}")
    fail_on(faults)


def test_two_builds_are_the_same_files(few, tmp_path):
    def contents(site):
        return {p.relative_to(site): p.read_bytes() for p in site.rglob("*") if p.is_file()}

    first, second = contents(few), contents(build_few(tmp_path))
    assert [name for name in first | second if first.get(name) != second.get(name)] == []


def test_a_tour_keeps_its_place_and_home_goes_on_from_there(ui):
    ui.page.goto(f"{ui.url}/")
    ui.page.get_by_role("link", name="Start with Learning").click()
    assert ui.step == "1"
    for _ in range(4):
        ui.button("Next").click()
        ui.settle()
    ui.page.go_back()
    assert (ui.step, ui.query["tour"]) == ("4", "4")
    ui.page.get_by_role("link", name="Home").click()
    expect(ui.page.get_by_text("1 of 3 lessons opened, 0 done")).to_be_visible()
    ui.page.get_by_role("link", name="Continue with Learning, step 4").click()
    assert ui.step == "4"


def test_a_right_answer_marks_the_lesson_as_done(ui):
    question = next(
        s for s in lessons.load("learning").steps.values() if s.id[0] == "q" and s.answers
    )
    ui.open(f"learning?tour={question.id}")
    right = [answer.is_right for answer in question.answers].index(True)
    ui.page.locator(".mlviz-answers > button").nth(right).click()
    ui.page.get_by_role("link", name="Home").click()
    expect(ui.page.locator("[data-lesson=learning]")).to_contain_text("Done")


def test_a_setting_changes_the_picture_and_the_link_brings_it_back(ui):
    slider = ui.open("least_squares").control("scatter").locator("input")
    before = ui.player.inner_text()
    for _ in range(2):
        slider.press("ArrowRight")
        ui.settle()
    shown = ui.player.inner_text()
    assert shown != before
    value = float(ui.control("scatter").locator("output").inner_text())
    # The address follows a moment later, and may still hold the first change.
    ui.page.wait_for_function(
        "value => Number(new URLSearchParams(location.search).get('scatter')) === value", arg=value
    )
    ui.page.reload()
    assert ui.settle().player.inner_text() == shown


# A picture that is painted ahead joins the page for an instant.
COUNT_REHEARSALS = """() => {
    window.rehearsals = 0;
    const count = (changes) => (rehearsals += changes.filter((c) => c.removedNodes.length).length);
    new MutationObserver(count).observe(document.querySelector(".picture"), { childList: true });
}"""
PICTURE = """() => [
    document.querySelector(".picture").innerText,
    [...document.querySelectorAll(".mlviz-stage > canvas")].map((canvas) => canvas.toDataURL()),
]"""


def test_the_next_step_is_painted_ahead_and_looks_as_its_link_does(student, hosted):
    linked = student(hosted).open("least_squares?tour=4").page.evaluate(PICTURE)
    ui = student(hosted).open("least_squares?tour=2")
    ui.page.evaluate(COUNT_REHEARSALS)
    # In one task, so that a rehearsal for step 3 cannot be counted.
    ui.page.evaluate("document.querySelector('.mlviz-next').click(); rehearsals = 0")
    ui.page.wait_for_function("rehearsals > 0")
    views = ui.player.locator("> .mlviz-column").element_handle()
    ui.page.keyboard.press("PageDown")
    assert ui.step == "4" and not views.is_visible()
    assert ui.page.evaluate(PICTURE) == linked


def test_the_values_beside_a_focused_slider_are_painted_ahead(ui):
    slider = ui.open("least_squares").control("scatter").locator("input")
    ui.page.evaluate(COUNT_REHEARSALS)
    slider.focus()
    ui.page.wait_for_function("rehearsals >= 2")
    views = ui.player.locator("> .mlviz-column").element_handle()
    slider.press("ArrowRight")
    ui.wait_for_key("scatter")
    shown = ui.settle().page.evaluate(PICTURE)
    assert not views.is_visible()
    ui.page.reload()
    assert ui.settle().page.evaluate(PICTURE) == shown


def test_a_value_that_was_not_built_says_so_and_links_to_the_app(ui):
    box = ui.open("least_squares").control("draw").locator("input")
    before = ui.player.inner_text(), box.input_value()
    box.fill("77")
    box.press("Enter")
    expect(ui.control("draw").locator(".notice")).to_contain_text("needs the app")
    expect(ui.notice.get_by_role("link")).to_have_attribute("href", f"{APP}/least_squares?draw=77")
    assert (ui.player.inner_text(), box.input_value()) == before


def test_a_combination_that_was_not_built_offers_the_value_alone(ui):
    box = ui.open("least_squares?scatter=0.1").control("draw").locator("input")
    box.fill("7")
    box.press("Enter")
    ui.button("Show it with the usual settings").click()
    ui.wait_for_key("draw")
    assert ui.query == {"draw": "7"}


@pytest.mark.parametrize("query", ["draw=77", "scatter=banana", "scene=nowhere", "drawn=abc"])
def test_a_link_that_was_not_built_says_that_it_shows_the_usual_picture(ui, query):
    usual = ui.open("least_squares").player.inner_text()
    expect(ui.open(f"least_squares?{query}").notice).to_contain_text("need the app")
    assert ui.player.inner_text() == usual
    assert ui.notice.get_by_role("link").get_attribute("href").endswith(query)


def test_a_file_that_does_not_come_leaves_the_step_and_can_be_tried_again(ui):
    ui.page.route("**/data/*", lambda route: route.abort() if blocked else route.continue_())
    blocked = False
    ui.open("learning?tour=1")
    blocked = True
    last = ui.page.locator(".mlviz-tour nav div button").nth(-2)
    last.click()
    expect(ui.notice).to_contain_text("did not load")
    assert ui.step == "1"
    blocked = False
    last.click()
    assert ui.step != "1"


def test_a_click_on_the_picture_does_what_it_does_in_the_app(ui):
    ui.open("classifiers").canvas(1).click()
    ui.wait_for_key("model")
    expect(ui.notice).to_have_count(0)


def test_share_gives_the_view_on_the_screen_and_a_frame_shows_it_alone(ui, student, tmp_path):
    ui.open("classifiers?scene=model&model=tree").button("Present").click()
    ui.button("Play").click()
    ui.page.wait_for_timeout(500)
    ui.button("Share").click()
    expect(ui.page.locator(".share canvas")).not_to_have_js_property("width", 300)
    link, tag = (field.input_value() for field in ui.page.locator(".share textarea").all())
    shown = ui.settle().page.locator("[data-readout]").all_text_contents()
    assert "present" not in link
    with ui.page.expect_download() as saved:
        ui.button("Save as HTML").click()
    saved.value.save_as(tmp_path / "view.html")
    offline = student(tmp_path.as_uri())
    offline.page.goto((tmp_path / "view.html").as_uri())
    expect(offline.page.locator("[data-readout]")).to_have_text(shown)
    reader = student(ui.url)
    reader.page.set_content(tag)
    reader.page = reader.window.wait_for_selector("iframe").content_frame()
    expect(reader.settle().page.locator("[data-readout]")).to_have_text(shown)
    assert reader.page.locator("body").inner_text().split() == reader.player.inner_text().split()


def test_a_handout_is_one_lecture_with_its_notes_and_no_reload(student, tmp_path):
    sample = Path(__file__).parents[1] / "released" / "lecture.md"
    command.run([str(tmp_path), "--lecture", str(sample)])
    assert [page.parent for page in tmp_path.rglob("*.html")] == [tmp_path]
    steps = lessons.read_lecture(sample.read_bytes()).steps
    ui = student(tmp_path.as_uri()).open("")
    ui.page.evaluate("window.isFirstLoad = true")
    with ui.page.expect_popup() as opened:
        ui.button("Notes").click()
    for step in steps.values():
        assert (ui.step, ui.player.is_visible()) == (step.id, bool(step.slug))
        expect(opened.value.locator("body")).to_contain_text(step.title)
        ui.page.keyboard.press("PageDown")
    assert ui.page.evaluate("window.isFirstLoad")


# Bare axes leave most of their canvas clear.
HAS_CONTOURS = """[...document.querySelectorAll('.mlviz-stage > canvas')].some((canvas) => {
    const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
    return data.filter(Boolean).length > data.length / 3;
})"""


@pytest.mark.skipif(not PROGRAM, reason="needs Firefox")
def test_firefox_takes_a_tour_from_a_folder(few, tmp_path):
    with firefox(tmp_path) as tab:
        tab.open(f"{few.as_uri()}/least_squares/index.html?tour=1", SETTLED)
        for step in range(2, 7):
            tab.click(".mlviz-next")
            tab.wait_for(f"location.search.startsWith('?tour={step}') && {SETTLED}")
        assert tab.evaluate(HAS_CONTOURS)
        assert tab.problems == []
