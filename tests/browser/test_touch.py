"""On a phone a swipe scrolls and changes nothing. A tap, a sideways drag or a knob acts."""

import json

import numpy as np
import pytest

from mlviz.drawing.handles import Grips, Pen, Scrub
from mlviz.drawing.marks import Points
from mlviz.drawing.views import Panel, Space
from mlviz.figures.animation import Animation, Axis
from tests.browser.driver import Driver

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
# A thumb never goes quite straight.
UP, SIDEWAYS = (14, -120), (90, 12)
STEPS = np.linspace(0, 10, 11)
KNOB, ON_THE_LINE, ELSEWHERE = (5, 5), (2, 5), (2, 2)


def panel(*handles, **options):
    return Panel("", (0, 10), (0, 10), [Points([[4, 4]])], handles=handles, axes=False, **options)


VIEWS = {
    "upright scrub": panel(Scrub(STEPS)),
    "scrub": panel(Scrub(np.column_stack([STEPS, STEPS]))),
    "points": panel(Grips("grips", [KNOB])),
    "line": panel(Grips("grips", [KNOB, (9, 5)], "line")),
    "normal": panel(Grips("grips", [KNOB, (5, 8)], "normal")),
    "click": panel(Pen("pen")),
    "brush": panel(Pen("pen", "brush")),
    "lasso": panel(Pen("pen", "lasso")),
    "zoom": panel(zoom=True),
    "space": Space("", (0, 1), (0, 1), (0, 1)),
}
# A saved file has no page to report to, so the test stands in for one.
LISTEN = ("player.show(", "player.report = (gesture) => reports.push(gesture); player.show(")


class Phone(Driver):
    def touch(self, *paths):
        """Real touch events: one finger for each path, which is a place and a move from it."""
        screen = self.page.context.new_cdp_session(self.page)
        moves = any(move != (0, 0) for _, move in paths)
        # The pause at the end keeps the page from gliding on.
        for share in [*np.linspace(0, 1, 7), 1] if moves else [0]:
            points = [{"x": x + share * dx, "y": y + share * dy} for (x, y), (dx, dy) in paths]
            kind = "touchMove" if share else "touchStart"
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
            if share == 1:
                self.page.wait_for_timeout(60)
        screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        self.painted()

    def at(self, x, y):
        box = self.canvas(0).bounding_box()
        return box["x"] + box["width"] * x / 10, box["y"] + box["height"] * (1 - y / 10)

    @property
    def lesson(self):
        return self.text("step"), self.pixels(0), self.page.evaluate("reports")

    @property
    def scrolled(self):
        return self.page.evaluate("scrollY")

    @property
    def ranges(self):
        return json.loads(self.canvas(0).get_attribute("data-view"))["ranges"]


@pytest.fixture(scope="module")
def show(browser):
    """Shows one view in the player alone, on a long page."""
    context = browser.new_context(**PHONE)
    phone = Phone(context.new_page(), "about:")

    def show(name, viewport=PHONE["viewport"]):
        phone.page.goto("about:blank")
        phone.page.set_viewport_size(viewport)
        scene = Animation(name, VIEWS[name], [Axis("step", "Step", STEPS, start=5)])
        html = scene.to_html().replace(*LISTEN)
        phone.page.set_content(
            f"{html}<script>reports = []</script><style>main {{ margin: 90px 0 200vh }}</style>"
        )
        phone.page.wait_for_selector(".mlviz-player[aria-busy=false]")
        phone.painted()
        return phone

    yield show
    context.close()
    assert phone.problems == []


@pytest.mark.parametrize(
    ("name", "start"),
    [(name, ELSEWHERE) for name in VIEWS if name not in ("brush", "lasso")]
    + [("line", ON_THE_LINE), ("normal", ON_THE_LINE), ("upright scrub", KNOB)],
)
def test_a_swipe_scrolls_and_changes_nothing(show, name, start):
    phone = show(name)
    before = phone.lesson
    phone.touch((phone.at(*start), UP))
    assert phone.scrolled > 50
    assert phone.lesson == before


@pytest.mark.parametrize(
    ("name", "start", "move"),
    [(name, ELSEWHERE, (0, 0)) for name in ("upright scrub", "scrub", "click", "brush")]
    + [(name, ON_THE_LINE, (150, 12)) for name in ("upright scrub", "line", "normal", "space")]
    + [(name, KNOB, UP) for name in ("scrub", "points", "line", "normal", "brush", "lasso")],
)
def test_a_tap_a_sideways_drag_a_knob_and_a_pen_act_without_scrolling(show, name, start, move):
    phone = show(name)
    before = phone.lesson
    phone.touch((phone.at(*start), move))
    assert phone.lesson != before
    assert phone.scrolled == 0
    assert len(phone.page.evaluate("reports")) == ("scrub" not in name and name != "space")


def test_two_fingers_zoom_and_a_swipe_still_scrolls_past_the_zoomed_map(show):
    phone = show("zoom")
    phone.touch((phone.at(5, 6), (0, -60)), (phone.at(5, 4), (0, 60)))
    zoomed = phone.ranges
    assert np.ptp(zoomed[0]) < 6 and phone.scrolled == 0
    phone.touch((phone.at(*ELSEWHERE), SIDEWAYS))
    moved = phone.ranges
    assert moved[0][0] < zoomed[0][0]
    phone.touch((phone.at(*ELSEWHERE), UP))
    assert phone.scrolled > 50 and phone.ranges == moved


def test_a_pad_leaves_room_to_scroll_on_a_phone_held_sideways(show):
    phone = show("brush", viewport={"width": 667, "height": 375})
    assert phone.canvas(0).bounding_box()["height"] < 0.6 * 375


def near_the_left_end(track):
    track.scroll_into_view_if_needed()
    box = track.bounding_box()
    return box["x"] + 0.1 * box["width"], box["y"] + box["height"] / 2


def test_a_swipe_passes_over_the_scrubber(show):
    phone = show("points")
    phone.touch((near_the_left_end(phone.scrubber("Step")), UP))
    assert phone.scrolled > 50 and phone.text("step") == "5"


@pytest.mark.parametrize("move", [(0, 0), (40, 5)])
def test_a_tap_or_a_sideways_drag_moves_the_scrubber(show, move):
    phone = show("points")
    phone.touch((near_the_left_end(phone.scrubber("Step")), move))
    assert phone.number("step") < 5


def test_swipes_leave_a_lesson_and_its_sliders_alone(visitor):
    ui = visitor(**PHONE | {"viewport": {"width": 390, "height": 640}}).open("thresholds")
    phone = Phone(ui.page, ui.url)
    phone.touch((phone.place(1, 0.9, 0), UP))
    assert phone.text("threshold") == "0.50"

    phone.page.get_by_test_id("stExpandSidebarButton").tap()
    track = phone.page.get_by_role("group", name="Required recall")
    slider = track.get_by_role("slider")
    track.tap(trial=True)  # waits for the sidebar to slide in
    top = track.bounding_box()["y"]
    phone.touch((near_the_left_end(track), (14, 120)))
    assert track.bounding_box()["y"] > top + 50
    assert slider.input_value() == "0.95" and phone.query == {}
    with phone.redraw():
        phone.touch((near_the_left_end(track), (0, 0)))
    assert float(phone.query["recall"]) == pytest.approx(0.1, abs=0.05)
    with phone.redraw():
        phone.touch((near_the_left_end(track), SIDEWAYS))
    assert 0.3 < float(phone.query["recall"]) < 0.7
