"""The language model: from Enter in the prompt's box to the new picture."""

from collections.abc import Iterator
from functools import partial
from itertools import count

from playwright.sync_api import Page

from benchmarks.harness import Bench, Result, median
from mlviz.headless import settle

# For each scene: what its picture holds, and the most milliseconds that it may take.
_TARGETS = {
    "choose": ("its distribution", 300),
    "inside": ("its attention and distribution", 300),
    "write": ("200 characters", 2000),
}


def measure(bench: Bench) -> Iterator[Result]:
    serial = count(1)  # no prompt is used twice, so that no cache can answer

    def enter(page: Page) -> float:
        settle(page)
        box = page.get_by_label("Or type your own prompt")
        box.fill(f"O{'h' * next(serial)}, what light through yonder window bre")
        return bench.to_picture(page, partial(box.press, "Enter"))

    for scene, (what, most) in _TARGETS.items():
        with bench.page(f"language?scene={scene}") as page:
            took = median(partial(enter, page))
            yield Result(f"Language: a prompt to {what}", took, "ms", at_most=most)
