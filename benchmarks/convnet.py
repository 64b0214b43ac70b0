"""Inside the ConvNet: from pen up to the prediction, what is sent, and the morph's frame rate."""

import json
from collections.abc import Iterator
from itertools import count

from playwright.sync_api import Page

from benchmarks.harness import Bench, Result, median
from mlviz.headless import settle

_SEVEN = ((0.2, 0.15), (0.75, 0.15), (0.45, 0.85))
_VIEWS = ("draw", "layers", "layers&data=fashion", "shuffle")


def measure(bench: Bench) -> Iterator[Result]:
    serial = count()  # no drawing is used twice, so that no cache can answer

    def pen_up() -> float:
        bench.to_picture(page, page.get_by_role("button", name="Clear", exact=True).click)
        settle(page)
        bench.sent.clear()
        return bench.to_picture(page, lambda: _draw(page, 0.02 * next(serial)))

    with bench.page("convnet") as page:
        ratio = median(pen_up) / bench.baseline_rerun
        yield Result("ConvNet: pen up to prediction", ratio, "x baseline", at_most=1.5)
        yield Result("ConvNet: sent a stroke", sum(bench.sent) / 1e6, "MB", at_most=0.1)
    for view in _VIEWS:
        with bench.page(f"convnet?scene={view}") as page:
            yield Result(f"ConvNet, {view}: first view", sum(bench.sent) / 1e6, "MB", at_most=3)
            page.get_by_role("button", name="Play", exact=True).click()
            share = bench.frame_share(page)
            yield Result(f"ConvNet, {view}: playing", share, "% of frames", at_least=90)


def _draw(page: Page, slant: float) -> None:
    canvas = page.locator(".mlviz-stage > canvas").first
    view, box = json.loads(canvas.get_attribute("data-view") or ""), canvas.bounding_box()
    assert box
    first, *rest = [
        (
            box["x"] + view["left"] + (x + slant * y) * view["width"],
            box["y"] + view["top"] + y * view["height"],
        )
        for x, y in _SEVEN
    ]
    page.mouse.move(*first)
    page.mouse.down()
    for place in rest:
        page.mouse.move(*place, steps=8)
    page.mouse.up()
