"""Links, the keyboard, presenting, sharing and saving."""

import json

import pytest
from PIL import Image
from playwright.sync_api import expect

from mlviz import lessons
from mlviz.course.catalogue import LESSONS
from mlviz.course.text import plain
from mlviz.headless import serve

pytestmark = pytest.mark.slow


STORY = "gradient_descent"


def test_a_link_restores_the_picture_as_a_fresh_servers_first_visit(ui, visitor):
    ui.open(f"{STORY}?shape=moons&seed=4")
    with ui.redraw():
        ui.page.get_by_role("slider", name="Learning rate").press("ArrowRight")
    ui.seek("Step", 37)
    ui.wait_for_key("step")
    assert ui.query == {"rate": "0.5", "seed": "4", "shape": "moons", "step": "37"}

    with serve() as fresh:
        other = visitor(fresh.url).open(ui.page.url.removeprefix(f"{ui.url}/"))
        assert other.text("formula") == ui.text("formula")
        assert other.pixels(0) == ui.pixels(0)
        expect(other.page.get_by_test_id("stSidebarNav")).to_have_count(0)
        other.page.goto("about:blank")


def test_nonsense_in_a_link_falls_back_to_the_default(ui):
    ui.open(f"{STORY}?rate=banana&step=99999&size=-3&seed=2")
    assert ui.text("step") == "0" and ui.query == {"seed": "2"}


def test_a_lost_connection_loses_no_settings(ui):
    ui.page.add_init_script(
        "window.sockets = []; WebSocket = class extends WebSocket {"
        " constructor(...a) { super(...a); sockets.push(this); } }"
    )
    ui.open("thresholds?gap=1.5&threshold=0.3")
    before = ui.text("formula")
    ui.page.evaluate("sockets.at(-1).close()")
    ui.page.wait_for_function("sockets.length > 1 && sockets.at(-1).readyState === 1")
    with ui.redraw():
        ui.page.get_by_role("slider", name="Required recall").press("ArrowLeft")
    assert ui.text("formula") == before
    assert ui.query == {"gap": "1.5", "threshold": "0.3", "recall": "0.94"}


def test_the_keyboard_plays_steps_and_draws(ui):
    ui.open("point_clouds")
    ui.page.keyboard.press("ArrowRight")
    assert ui.text("gap") == "2.7"
    ui.page.keyboard.press("Space")
    expect(ui.button("Pause")).to_be_visible()
    ui.page.keyboard.press("Space")
    ui.button("Reset").press("Enter")
    assert ui.text("gap") == "0.0"
    ui.button("Add ▲").press("Enter")
    with ui.redraw():
        for key in ("Enter", "Shift+ArrowUp", "Enter"):
            ui.canvas(0).press(key)
    assert "drawn" in ui.query


def test_a_finger_drags_the_threshold_on_a_phone(visitor):
    ui = visitor(viewport={"width": 390, "height": 844}, has_touch=True, is_mobile=True)
    ui.open("thresholds")
    touch = ui.page.context.new_cdp_session(ui.page)
    places = [ui.place(1, score, 0) for score in (0.5, 0.4, 0.3, 0.2)]
    for kind, (x, y) in zip(["touchStart", *["touchMove"] * 3], places, strict=True):
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
        ui.painted()
    assert ui.number("threshold") == pytest.approx(0.2, abs=0.02)


def test_a_clicker_moves_between_lessons_in_presenter_mode(ui):
    ui.open("point_clouds")
    small = ui.player.bounding_box()
    ui.page.get_by_role("button", name="Present").click()
    ui.wait_for_key("present")
    ui.page.wait_for_function("document.fullscreenElement")
    expect(ui.page.get_by_test_id("stSidebar")).to_be_hidden()
    expect(ui.page.get_by_role("tab", name="Try this")).to_be_hidden()
    assert ui.settle().player.bounding_box()["width"] > 1.2 * small["width"]

    ui.scrubber("Gap").focus()
    ui.page.keyboard.press("PageDown")
    expect(ui.readout("loss")).to_be_visible()
    assert ui.settle().query == {"present": "1"}
    assert ui.page.evaluate("Boolean(document.fullscreenElement)")
    ui.page.keyboard.press("PageUp")
    expect(ui.readout("bayes")).to_be_visible()
    ui.settle().page.keyboard.press("Escape")
    expect(ui.page.get_by_test_id("stSidebar")).to_be_visible()
    ui.page.wait_for_function("!document.fullscreenElement")


def test_leaving_the_full_screen_ends_presenter_mode(ui):
    ui.open("point_clouds").page.get_by_role("button", name="Present").click()
    expect(ui.button("Exit")).to_be_visible()
    ui.page.wait_for_function("document.fullscreenElement")
    ui.page.evaluate("document.exitFullscreen()")
    expect(ui.page.get_by_test_id("stSidebar")).to_be_visible()


def test_a_view_is_shared_as_a_link_and_as_a_file_that_needs_no_server(ui, visitor, tmp_path):
    ui.open("thresholds?gap=2")
    ui.seek("Threshold", 30)
    ui.wait_for_key("threshold")
    ui.settle().page.get_by_role("button", name="Share").click()
    menu = ui.page.get_by_test_id("stPopoverBody")
    expect(menu.locator("code")).to_have_text(ui.page.url)
    expect(menu.get_by_alt_text("QR code")).to_be_visible()
    with ui.page.expect_download() as download:
        menu.get_by_role("button", name="Save as HTML").click()
    download.value.save_as(tmp_path / "scene.html")

    saved = visitor(tmp_path.as_uri(), offline=True)
    saved.page.goto(f"{saved.url}/scene.html")
    expect(saved.player).to_have_attribute("aria-busy", "false")
    assert saved.text("formula") == ui.text("formula")
    assert saved.page.locator(".mlviz-stage > canvas:visible").count() == 4
    saved.drag(1, (0.5, 0), (0.9, 0))
    assert saved.number("tp") < ui.number("tp")
    saved.button("Play").click()
    expect(saved.readout("threshold")).to_have_text("1.00")


def test_a_png_holds_the_moving_marks(ui):
    ui.open(STORY)
    pictures = []
    for step in (0, -1):
        ui.seek("Step", step)
        with ui.page.expect_download() as download:
            ui.button("Save as PNG").click()
        picture = Image.open(download.value.path())
        assert picture.format == "PNG" and picture.width > 2000
        # The plane alone, away from any readout.
        pictures.append(picture.crop((200, 300, 800, 900)).tobytes())
    assert pictures[0] != pictures[1]


def test_home_remembers_progress_in_the_browser(ui):
    ui.open("point_clouds").page.get_by_role("tab", name="Check yourself").click()
    steps = lessons.load("point_clouds").steps.values()
    question = next(step for step in steps if step.id.startswith("q") and step.answers)
    ui.page.get_by_text(next(answer.text for answer in question.answers if answer.is_right)).click()
    ui.page.wait_for_function("localStorage['mlviz-progress']?.includes('2')")
    assert json.loads(ui.page.evaluate("localStorage['mlviz-progress']")) == {"point_clouds": 2}
    ui.open("")
    expect(ui.page.get_by_text(f"1 of {len(LESSONS)} lessons opened, 1 done")).to_be_visible()
    cards = ui.page.locator("[class*=st-key-mlviz_card]")
    expect(cards.locator("img")).to_have_count(len(LESSONS))
    cards.nth(3).click(position={"x": 60, "y": 60})
    expect(ui.leave_tour().readout("recall")).to_be_visible()


def test_a_term_links_to_its_place_in_the_glossary(ui):
    ui.open(STORY).page.get_by_role("tab", name="The maths").click()
    ui.open(ui.page.get_by_role("link", name="sigmoid", exact=True).get_attribute("href"))
    expect(ui.page.get_by_test_id("stAlert")).to_contain_text("sigmoid: The sigmoid is")


def test_plain_text_shows_as_typed(visitor, tmp_path):
    words = "<b>x</b> $a$ ![](x) =1+1 *b* `c` :red[d] :smile: -> -- &amp;"
    words += " http://e.test www.f.test g@h.test"
    (tmp_path / "page.py").write_text(f"import streamlit as st\nst.warning({plain(words)!r})")
    with serve(script=tmp_path / "page.py") as server:
        page = visitor(server.url).page
        page.goto(server.url)
        message = page.get_by_test_id("stAlert").locator("p")
        assert message.inner_html().replace("\u2060", "") == words.replace("&", "&amp;").replace(
            "<", "&lt;"
        ).replace(">", "&gt;")
        page.goto("about:blank")


SEEK_AND_CLICK = """(scrubber, clickIsFirst) => {
    const click = () => document.querySelector(".st-key-mlviz_present button").click();
    scrubber.value = 7;
    for (const type of ["input", "change"]) scrubber.dispatchEvent(new Event(type));
    if (!clickIsFirst) setTimeout(click, 250);
    for (const until = performance.now() + 300; performance.now() < until; );
    if (clickIsFirst) click();
}"""


@pytest.mark.parametrize("click_is_first", [True, False])
def test_a_click_counts_when_a_busy_browser_sends_it_with_the_players_report(ui, click_is_first):
    ui.open("thresholds").scrubber("Threshold").evaluate(SEEK_AND_CLICK, click_is_first)
    expect(ui.page.get_by_role("button", name="Exit")).to_be_visible(timeout=20_000)
    ui.wait_for_key("threshold")
