"""The page after its connection has dropped, and after Streamlit has given up on it."""

import time
from contextlib import closing, contextmanager

import numpy as np
import pytest
from playwright.sync_api import expect

from mlviz.data.images import png_bytes
from mlviz.headless import serve
from tests.browser.line import Line
from tests.browser.test_your_data import follow, upload
from tests.own_tables import awkward, csv

pytestmark = pytest.mark.slow


SESSION_SECONDS = 1
LOSS = "the server no longer has"


@pytest.fixture(scope="module")
def forgetful():
    settings = {"STREAMLIT_SERVER_DISCONNECTED_SESSION_TTL": str(SESSION_SECONDS)}
    with serve(environment=settings) as running:
        yield running


@pytest.fixture
def line(forgetful):
    with closing(Line(forgetful.url)) as line:
        yield line


@pytest.fixture
def patient_line(server):
    with closing(Line(server.url)) as line:
        yield line


def app(ui):
    return ui.page.get_by_test_id("stApp")


def loads(ui):
    """A list that grows each time that the tab loads the app anew."""
    seen = []
    ui.page.on("load", seen.append)
    return seen


@contextmanager
def offline(ui, line):
    line.cut()
    expect(app(ui)).not_to_have_attribute("data-test-connection-state", "CONNECTED")
    yield
    time.sleep(2 * SESSION_SECONDS)
    line.mend()
    expect(app(ui)).to_have_attribute("data-test-connection-state", "CONNECTED")


def go_back_to(ui, entries, slug):
    """Back to where the history had this many entries."""
    ui.page.evaluate("entries => history.go(entries - history.length)", entries)
    ui.page.wait_for_function("slug => location.pathname.endsWith(slug)", arg=slug)


def test_strokes_from_before_during_and_after_a_sleep_all_count_once(visitor, line):
    ui, awake = visitor(line.url).open("convnet"), visitor(line.url)
    reloads = loads(ui)
    strokes = [[(0.3, 0.2), (0.7, 0.2)], [(0.7, 0.2), (0.4, 0.8)], [(0.4, 0.5), (0.7, 0.5)]]
    with ui.redraw():
        ui.drag(0, *strokes[0])
    with ui.redraw(), offline(ui, line):
        ui.drag(0, *strokes[1])
    with offline(ui, line):
        pass
    with ui.redraw():
        ui.drag(0, *strokes[2])

    awake.open("convnet")
    for stroke in strokes:
        with awake.redraw():
            awake.drag(0, *stroke)
    assert ui.query["ink"] == awake.query["ink"] and not reloads
    assert ui.text("prediction") == awake.text("prediction")
    expect(ui.page.get_by_text(LOSS)).to_have_count(0)


def test_settings_survive_a_sleep_in_every_lesson(visitor, line):
    ui = visitor(line.url).open("thresholds?recall=0.5")
    follow(ui, "Previous: Gradient descent")
    line.go_deaf()
    ui.page.get_by_role("slider", name="Learning rate").press("ArrowRight")
    ui.page.wait_for_timeout(500)
    with ui.redraw(), offline(ui, line):
        ui.seek("Step", 40)
    ui.wait_for_key("step")
    assert float(ui.query["rate"]) > 0.3 and ui.query["step"] == "40"
    assert ui.settle().scrubber("Step").input_value() == "40"
    entries = ui.page.evaluate("history.length")
    follow(ui, "Next: Thresholds")
    ui.leave_tour().wait_for_key("recall")
    assert ui.query["recall"] == "0.5"

    with ui.redraw(), offline(ui, line):
        go_back_to(ui, entries, "gradient_descent")
    assert "gradient_descent" in ui.page.url and ui.scrubber("Step").is_visible()


def test_a_lost_table_is_named_and_the_next_upload_works(visitor, line):
    ui = visitor(line.url).open("your_data")
    upload(ui, csv(awkward()))
    with ui.redraw(), offline(ui, line):
        pass
    expect(ui.page.get_by_text(f"{LOSS} your table. Please load it again.")).to_be_visible()
    expect(ui.page.get_by_text("someone's own table")).to_have_count(0)
    upload(ui, csv(awkward(60)))
    expect(ui.page.get_by_text("60 rows and 6 columns")).to_be_visible()


def test_a_stroke_on_a_lost_photo_does_not_land_on_another(visitor, line):
    ui = visitor(line.url).open("segmentation")
    photo = png_bytes(np.random.default_rng(0).integers(0, 256, (200, 200, 3), dtype=np.uint8))
    with ui.redraw():
        file = {"name": "mine.png", "mimeType": "image/png", "buffer": photo}
        ui.page.locator("input[type=file]").set_input_files(file)
    with ui.redraw(), offline(ui, line):
        ui.drag(0, (50, 50), (90, 90))
    expect(ui.page.get_by_text(f"{LOSS} your photo.")).to_be_visible()
    with ui.redraw():
        ui.drag(0, (120, 150), (150, 140))
    expect(ui.page.get_by_text("My strokes: 1")).to_be_visible()


def test_a_short_cut_loses_nothing(visitor, patient_line):
    ui = visitor(patient_line.url).open("your_data?scene=lessons")
    reloads = loads(ui)
    upload(ui, csv(awkward()))
    follow(ui, "Gradient descent")
    with offline(ui, patient_line):
        ui.seek("Step", 40)
    ui.wait_for_key("step")
    assert ui.query == {"data": "own", "step": "40"} and not reloads
    expect(ui.page.get_by_text(LOSS)).to_have_count(0)


def go_back_while_an_answer_is_late(ui, line):
    """The late answer ends the third run since the lesson that Back asks for was last seen."""
    entries = ui.page.evaluate("history.length")
    follow(ui, "Previous: Gradient descent")
    rate = ui.page.get_by_role("slider", name="Learning rate")
    with ui.redraw():
        rate.press("ArrowLeft")
    line.hold_answers()
    rate.press("ArrowLeft")
    ui.page.wait_for_timeout(3000)
    go_back_to(ui, entries, "thresholds")
    line.mend()


def test_back_on_a_busy_server_finds_its_messages(visitor, patient_line):
    ui = visitor(patient_line.url).open("thresholds?recall=0.5")
    reloads = loads(ui)
    go_back_while_an_answer_is_late(ui, patient_line)
    expect(ui.scrubber("Threshold")).to_be_visible()
    assert ui.settle().query["recall"] == "0.5" and not reloads


def give_up(ui):
    """Streamlit's state after a fatal error, which a race brings about too seldom for a test."""
    app(ui).evaluate("app => app.dataset.testConnectionState = 'DISCONNECTED_FOREVER'")


def test_a_dead_page_reloads_once_with_its_settings(visitor, patient_line):
    ui = visitor(patient_line.url).open("thresholds?recall=0.5")
    reloads = loads(ui)
    with ui.page.expect_event("load"):
        go_back_while_an_answer_is_late(ui, patient_line)
        give_up(ui)
    # The picture can be there a moment before the page has handed its memo back.
    ui.page.wait_for_function("sessionStorage.getItem('mlviz-reloaded') === ''")
    ui.painted()
    assert ui.settle().query["recall"] == "0.5"
    follow(ui, "Previous: Gradient descent")
    ui.wait_for_key("rate")

    ui.page.evaluate("sessionStorage.setItem('mlviz-reloaded', '')")  # however slow this test was
    give_up(ui)
    expect(ui.page.get_by_text("This page has stopped answering.")).to_be_visible()
    assert len(reloads) == 1
