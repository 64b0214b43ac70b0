import pytest
from playwright.sync_api import expect

from tests.handwriting import PLACES, written

pytestmark = pytest.mark.slow


def write(ui, lines):
    """Without waiting for the server between strokes, as a hand would not."""
    for line in lines:
        ui.drag(0, *line)


def clear(ui):
    with ui.redraw():
        ui.button("Clear").click()


@pytest.mark.parametrize("place", PLACES)
def test_five_digits_are_recognised_wherever_they_are_drawn(ui, place):
    ui.open("convnet")
    for digit in (2, 3, 4, 5, 7):
        write(ui, written(digit, place))
        expect(ui.readout("prediction")).to_have_text(str(digit))
        ui.settle()
        assert ui.text("prediction") == str(digit)
        clear(ui)
        assert "The pad is empty" in ui.text("remark") and ui.text("prediction") == "?"


def test_a_finger_draws_and_the_link_keeps_the_drawing(visitor):
    phone = visitor(viewport={"width": 390, "height": 844}, has_touch=True).open("convnet")
    screen = phone.page.context.new_cdp_session(phone.page)
    first, *rest = [phone.place(0, *point) for point in written(6)[0]]
    with phone.redraw():
        for kind, (x, y) in [("touchStart", first), *(("touchMove", place) for place in rest)]:
            touch = {"type": kind, "touchPoints": [{"x": x, "y": y}]}
            screen.send("Input.dispatchTouchEvent", touch)
        screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    phone.wait_for_key("ink")
    friend = visitor().open(f"convnet?ink={phone.query['ink']}")
    assert phone.text("prediction") == friend.text("prediction") == "6"
    with friend.redraw():
        friend.button("Example").click()
    assert friend.text("prediction") == "7"
    with friend.redraw():
        friend.button("Undo").click()
    assert friend.text("prediction") == "6"


def test_a_cell_shows_its_images_and_one_opens_inside_the_network(ui):
    ui.open("convnet?scene=mistakes")
    count = ui.text("cell_1_7")
    with ui.redraw():
        ui.readout("cell_1_7").click()
    expect(ui.player).to_contain_text(f"Label 7, read as 1 ({count} images)")
    with ui.redraw():
        ui.drag(0, (14, 14))
    expect(ui.player).to_contain_text("this test 7")
    assert ui.text("prediction") == "1"
    ui.drag(7, (0.5, 0.5))
    expect(ui.readout("depth")).to_have_text("Hidden")


def test_the_transformer_reads_a_drawn_digit(ui):
    ui.open("attention")
    clear(ui)
    assert "The pad is empty" in ui.text("pad")
    with ui.redraw():
        write(ui, written(3, "off-centre"))
    assert ui.text("prediction").startswith("3 ")


def test_a_digit_drawn_in_the_tour_meets_the_goal_and_stays_for_the_next_step(ui):
    ui.open("convnet?tour=7")
    with ui.redraw():
        write(ui, written(3))
    expect(ui.page.locator(".mlviz-step")).to_have_attribute("data-met", "true")
    ui.button("Step 8: Follow your digit").click()
    expect(ui.player).to_contain_text("Lands among")
    ui.seek("Depth", 75)
    assert ui.text("company") == "3s"
