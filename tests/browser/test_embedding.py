"""The <iframe> that Share offers, on a course page of another origin."""

import json

import pytest
from playwright.sync_api import expect

from mlviz import lessons

pytestmark = pytest.mark.slow


def embedded(ui, path, folder):
    menu = ui.open(path).share()
    menu.get_by_role("button", name="Copy an <iframe>").click()
    page = folder / "course.html"
    page.write_text(f"<h1>Week 3</h1>{menu.get_by_label('HTML for a course page').input_value()}")
    ui.window.goto(page.as_uri())
    ui.problems.remove(f"request to {page.as_uri()}")
    ui.page = ui.window.wait_for_selector("iframe").content_frame()
    return ui.settle()


def test_the_frame_holds_just_the_live_picture_and_leaves_back_alone(ui, tmp_path):
    formula = ui.open("thresholds?gap=2&threshold=0.3").text("formula")
    embedded(ui, "thresholds?gap=2&threshold=0.3&present=1", tmp_path)
    assert ui.text("formula") == formula
    expect(ui.player).to_be_in_viewport(ratio=0.99)
    around = ui.page.locator("body").inner_text().replace(ui.player.inner_text(), "")
    assert around.strip() == "Skip to main content"

    entries = ui.window.evaluate("history.length")
    ui.drag(1, (0.3, 0), (0.8, 0))
    ui.page.wait_for_function("!location.search.includes('threshold=0.3')")
    assert ui.number("threshold") == pytest.approx(0.8, abs=0.011)
    assert ui.query["frame"] == "1" and ui.window.evaluate("history.length") == entries


def test_a_tours_step_is_framed_as_it_looks_once_answered(ui, tmp_path):
    step = next(step for step in lessons.load("thresholds").steps.values() if step.reveal)
    embedded(ui, f"thresholds?tour={step.id}", tmp_path)
    expect(ui.page.locator(".mlviz-tour")).to_have_count(0)
    assert json.loads(ui.player.get_attribute("data-cut")) == {
        "show": list(step.show),
        "hide": list(step.hide),
    }


def test_a_gesture_reaches_the_server_from_the_frame(ui, tmp_path):
    embedded(ui, "convnet", tmp_path)
    with ui.redraw():
        ui.drag(0, (0.5, 0.2), (0.5, 0.8))
    assert {"ink", "frame"} <= ui.query.keys()
    expect(ui.page.get_by_role("button", name="Share")).to_have_count(0)
