"""From a new brush stroke, or a new photo, to the new picture."""

import io
import json
from collections.abc import Iterator
from itertools import count

import numpy as np
from PIL import Image
from playwright.sync_api import FilePayload, Page

from benchmarks.harness import Bench, Result, median
from mlviz.data.photos import load_photo
from mlviz.headless import settle

MOST_MILLISECONDS = 2000
MOST_MEGABYTES = 3


def measure(bench: Bench) -> Iterator[Result]:
    # No stroke or photo is used twice, so that no cache can answer.
    serial = count()

    def stroke() -> float:
        down = 0.3 + 0.05 * next(serial)
        return bench.to_picture(page, lambda: _paint(page, down))

    def upload() -> float:
        settle(page)
        file = _phone_photo(next(serial))
        return bench.to_picture(
            page, lambda: page.locator("input[type=file]").set_input_files(file)
        )

    with bench.page("segmentation") as page:
        yield Result("segmentation: stroke to picture", median(stroke), "ms", MOST_MILLISECONDS)
        bench.sent.clear()
        stroke()
        yield Result("segmentation: sent a stroke", sum(bench.sent) / 1e6, "MB", MOST_MEGABYTES)
    for lesson in ("segmentation", "wavelets"):
        with bench.page(lesson) as page:
            name = f"{lesson}: 12-megapixel JPEG to picture"
            yield Result(name, median(upload, 3), "ms", MOST_MILLISECONDS)


def _paint(page: Page, down: float) -> None:
    canvas = page.locator(".mlviz-stage > canvas").first
    view, box = json.loads(canvas.get_attribute("data-view") or ""), canvas.bounding_box()
    assert box is not None
    left, y = box["x"] + view["left"], box["y"] + view["top"] + down * view["height"]
    page.mouse.move(left + 0.4 * view["width"], y)
    page.mouse.down()
    page.mouse.move(left + 0.5 * view["width"], y, steps=8)
    page.mouse.up()


def _phone_photo(seed: int) -> FilePayload:
    """With a sensor's grain, so that the file is as large as a real one."""
    large = np.asarray(Image.fromarray(load_photo("coffee")).resize((4000, 3000)))
    grain = np.random.default_rng(seed).integers(0, 12, large.shape, dtype=np.uint8)
    file = io.BytesIO()
    Image.fromarray(np.minimum(large, 243) + grain).save(file, "JPEG", quality=92)
    return {"name": "photo.jpg", "mimeType": "image/jpeg", "buffer": file.getvalue()}
