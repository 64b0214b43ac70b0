"""Photographs the running app: each lesson's card on Home, and the README's animation."""

import io
from pathlib import Path

from PIL import Image, ImageOps
from playwright.sync_api import Page

from mlviz.build._store import Origin, save_bytes
from mlviz.course.catalogue import LESSONS
from mlviz.data.assets import APP_ROOT
from mlviz.headless import chromium, serve, settle

_CARD = (540, 360)
# Views that say more, in a small picture, than the one a lesson opens on.
_QUERIES = {
    "learning": "scene=training",
    "gradient_descent": "scene=surface&step=500",
    "optimizers": "scene=race&surface=minima&step=100",
    "softmax": "step=200",
    "convnet": "scene=layers&depth=4",
    "titanic": "stage=3",
    "generalization": "complexity=9",
    "classifiers": "scene=model&shape=spirals",
    "clustering": "step=3",
    "language": "scene=write&temperature=0.7&step=200",
    "diffusion": "scene=sampling&shape=spirals&spread=0.5&progress=80",
    "smoothness": "terms=100",
    "neural_network": "shape=spirals&layers=3&width=8&steps=1000&step=1000",
}
_PORTRAITS = ("wavelets", "segmentation")  # cropped from the top, to keep the face
_TEXTS = ("language",)  # their card is the running text, not a plot
_ORIGIN = Origin("cards", "Screenshots of mlviz", "As the data shown; see docs/data.md", seed=0)

_LARGEST_PLOT = """() => {
    const boxes = [...document.querySelectorAll(".mlviz-stage > canvas")].map((canvas) => {
        const { x, y, width, height } = canvas.getBoundingClientRect();
        const view = { left: 0, top: 0, width, height, ...JSON.parse(canvas.dataset.view ?? "{}") };
        const corner = { x: x + view.left + 2, y: y + view.top + 2 };
        return { ...corner, width: view.width - 4, height: view.height - 4 };
    });
    return boxes.reduce((a, b) => (b.width * b.height > 1.02 * a.width * a.height ? b : a));
}"""


def build(inputs: Path) -> None:
    with serve() as server, chromium() as browser:
        page = browser.new_page(viewport={"width": 1366, "height": 768})
        for lesson in LESSONS:
            page.goto(f"{server.url}/{lesson.slug}?{_QUERIES.get(lesson.slug, '')}")
            settle(page)
            save_bytes(f"cards/{lesson.slug}.jpg", _card(page, lesson.slug), _ORIGIN)
        page.goto(f"{server.url}/gradient_descent")
        settle(page)
        _record_descent(page, APP_ROOT / "docs" / "descent.gif")


def _card(page: Page, slug: str) -> bytes:
    page.add_style_tag(content=".mlviz-zoom { display: none !important }")
    if slug in _TEXTS:
        shot = page.locator(".mlviz-sheet").screenshot()
    else:
        shot = page.screenshot(clip=page.evaluate(_LARGEST_PLOT))
    picture = Image.open(io.BytesIO(shot))
    content = io.BytesIO()
    centre = (0.0, 0.0) if slug in _TEXTS else (0.5, 0.0 if slug in _PORTRAITS else 0.5)
    card = ImageOps.fit(picture.convert("RGB"), _CARD, centering=centre)
    card.save(content, "JPEG", quality=88, subsampling=0)
    return content.getvalue()


def _record_descent(page: Page, path: Path) -> None:
    frames = []
    for step in sorted({round(500 * (i / 44) ** 3) for i in range(45)}):
        page.get_by_label("Step", exact=True).fill(str(step))
        frames.append(Image.open(io.BytesIO(page.screenshot())).convert("RGB"))
    palette = frames[len(frames) // 4].quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=2)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    durations = [900, *[130] * (len(rest) - 1), 1800]
    first.save(path, save_all=True, append_images=rest, duration=durations, loop=0)
