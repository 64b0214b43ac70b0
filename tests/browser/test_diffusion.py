"""The gestures of the lesson on diffusion."""

import pytest

pytestmark = pytest.mark.slow


def test_the_noisy_point_can_be_dragged(ui):
    ui.open("diffusion?scene=arrows&known=10")
    before = ui.number("largest")
    with ui.redraw():
        ui.drag(0, (-1.2, 1.4), (1.5, -1))
    assert [float(x) for x in ui.query["place"].split(",")] == pytest.approx([1.5, -1], abs=0.05)
    assert ui.number("largest") != before


def test_the_end_of_the_walk_stays_in_view_as_the_steps_change(ui):
    ui.open("diffusion?scene=sampling&steps=10")
    ui.seek("Step", -1)
    ui.wait_for_key("progress")
    before = ui.number("steady_landed")
    with ui.settle().redraw():
        ui.page.get_by_test_id("stSidebar").get_by_role("slider").first.press("ArrowRight")
    assert before < 0.9 < ui.number("steady_landed")
