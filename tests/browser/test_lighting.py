"""Pointing at a cell of a table lights the points that it counts."""

import pytest
from playwright.sync_api import expect

from mlviz.drawing.marks import Moving, Points
from mlviz.drawing.views import Column, Panel, Table
from mlviz.figures.animation import Animation, Axis

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
PLACES = [(0.2, 0.5), (0.5, 0.5), (0.8, 0.5)]
ALL = [True, True, True]
IS_BRIGHT = """(c, places) => places.map(([x, y]) =>
    c.getContext("2d").getImageData(x * c.width, y * c.height, 1, 1).data[3] > 128)"""
# Each is (left, right, bottom, top) in the data, clear of the threshold and of the middle line.
QUARTERS = [(*x, *y) for y in ((1.1, 1.9), (0.1, 0.9)) for x in ((0, 0.45), (0.53, 1))]
HAS_DOTS = """(c, boxes) => boxes.map(([x0, x1, y0, y1]) => {
    const { left, top, width, height, ranges } = JSON.parse(c.dataset.view);
    const [a, b, low, high] = ranges.flat();
    const [perX, perY] = [width / (b - a), height / (high - low)];
    const corner = [left + (x0 - a) * perX, top + (high - y1) * perY];
    const box = [...corner, (x1 - x0) * perX, (y1 - y0) * perY];
    const { data } = c.getContext("2d").getImageData(...box.map((n) => n * devicePixelRatio));
    // A dimmed dot on a grid line is opaque too, but pale.
    const isDeep = (i) => Math.min(...data.slice(i - 3, i)) < 90;
    const isDot = (value, i) => i % 4 === 3 && value > 200 && isDeep(i);
    return data.some(isDot);
})"""


@pytest.fixture
def show(visitor, tmp_path):
    def show(cells, **device):
        points = Points(PLACES, size=10, cells=cells)
        units = Moving([[["cat", "dogs"]], [["cats", "dog"]]])
        table = Table(
            "", ["Pets"], ["A", "B"], Moving([[[1, 2]], [[2, 1]]]), units=units, lights=True
        )
        view = Column([Panel("", (0, 1), (0, 1), [points], axes=False), table])
        page = Animation("Three points", view, [Axis("step", "Step", [0, 1])]).to_html()
        (tmp_path / "page.html").write_text(page, encoding="utf-8")
        ui = visitor(tmp_path.as_uri(), **device)
        ui.page.goto(f"{ui.url}/page.html")
        expect(ui.player).to_have_attribute("aria-busy", "false")
        return ui, ui.page.locator("td[tabindex]").all()

    return show


def bright(ui):
    ui.painted()
    return ui.canvas(0).evaluate(IS_BRIGHT, PLACES)


def test_a_mouse_lights_a_cells_points_as_they_change_until_it_leaves(show):
    ui, (first, second) = show(Moving([[0, 1, 1], [0, 0, 1]]))
    assert bright(ui) == ALL and first.inner_text().split() == ["1", "cat"]
    second.hover()
    assert bright(ui) == [False, True, True]
    first.click()
    assert bright(ui) == [True, False, False]
    ui.page.keyboard.press("ArrowRight")
    assert bright(ui) == [True, True, False] and first.inner_text().split() == ["2", "cats"]
    ui.page.mouse.move(0, 0)
    assert bright(ui) == ALL


def test_the_keyboard_lights_points_that_stand_still(show):
    ui, (first, _) = show([0, 1, 1])
    first.focus()
    assert bright(ui) == [True, False, False]
    for expected in ([False, True, True], ALL):
        ui.page.keyboard.press("Tab")
        assert bright(ui) == expected


def test_a_tap_lights_a_cell_until_the_next_tap(show):
    ui, (first, second) = show([0, 1, 1], **PHONE)
    for cell, expected in ((first, [True, False, False]), (second, [False, True, True])):
        cell.tap()
        assert bright(ui) == expected
        expect(cell).to_have_class("mlviz-lit")
    second.tap()
    assert bright(ui) == ALL


def test_pointing_at_the_missed_cancers_lights_the_dots_top_left(ui):
    ui.open("thresholds?scene=dots")
    missed = ui.page.locator("td", has_text="cancers missed")
    assert missed.inner_text().split()[:3] == ["8", "cancers", "missed"]
    assert ui.canvas(0).evaluate(HAS_DOTS, QUARTERS) == [True] * 4
    missed.hover()
    ui.painted()
    assert ui.canvas(0).evaluate(HAS_DOTS, QUARTERS) == [True, False, False, False]
