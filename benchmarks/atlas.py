"""The digit atlas: frame rates with 10,000 moving images, hovering, and what is sent."""

import statistics
from collections.abc import Iterator

from playwright.sync_api import Page

from benchmarks.harness import Bench, Result

_CANVAS = ".mlviz-stage > canvas"
_SPRITE_CLICKS = 3  # of "Zoom in": far enough for the dots to become images

# Real mouse events come too slowly from outside to fill every frame, so these are made in the page.
_ZOOM = """canvas => {
    const { left, top, width, height } = canvas.getBoundingClientRect();
    let frame = 0;
    window.eachFrame = () => canvas.dispatchEvent(new WheelEvent("wheel", {
        clientX: left + width / 2, clientY: top + height / 2, cancelable: true,
        deltaY: frame++ % 80 < 40 ? -22 : 22,
    }));
}"""
_PAN = """canvas => {
    canvas.addEventListener("pointerdown", ({ pointerId, clientX, clientY }) => {
        let turn = 0;
        window.eachFrame = () => canvas.dispatchEvent(new PointerEvent("pointermove", {
            pointerId, isPrimary: true,
            clientX: clientX + 150 * Math.sin((turn += 0.08)),
            clientY: clientY + 100 * Math.sin(2 * turn),
        }));
    });
}"""
_TIME_HOVERS = """canvas => {
    window.hovers = [];
    const hover = canvas.parentElement.querySelector(".mlviz-hover");
    canvas.addEventListener("pointermove", ({ timeStamp }) => {
        if (hover.hidden) return;
        requestAnimationFrame(() => setTimeout(() => hovers.push(performance.now() - timeStamp)));
    });
}"""


def measure(bench: Bench) -> Iterator[Result]:
    for name in ("mnist", "fashion"):
        with bench.page(f"mnist_umap?data={name}") as page:
            yield Result(f"Atlas, {name}: first view", sum(bench.sent) / 1e6, "MB", at_most=3)
            bench.sent.clear()
            bench.to_picture(page, page.get_by_text("t-SNE", exact=True).first.click)
            yield Result(f"Atlas, {name}: another map", sum(bench.sent) / 1e6, "MB", at_most=0.5)

    with bench.page("mnist_umap") as page:
        yield Result("Atlas: hover to image", _hover(page), "ms", at_most=33)
    motions = {"morph": _morph, "zoom": _zoom, "pan": _pan, "zoomed morph": _morph_of_images}
    for name, start in motions.items():
        with bench.page("mnist_umap") as page:
            start(page)
            yield Result(f"Atlas: {name}", bench.frame_share(page), "% of frames", at_least=90)


def _hover(page: Page) -> float:
    canvas = page.locator(_CANVAS).first
    canvas.evaluate(_TIME_HOVERS)
    box = canvas.bounding_box()
    assert box
    for step in range(60):
        page.mouse.move(box["x"] + box["width"] * step / 60, box["y"] + box["height"] * 0.7)
        page.wait_for_timeout(45)
    times = page.evaluate("hovers")
    return statistics.median(times)


def _morph(page: Page) -> None:
    page.get_by_role("button", name="Play", exact=True).click()


def _zoom(page: Page) -> None:
    page.locator(_CANVAS).first.evaluate(_ZOOM)


def _show_images(page: Page) -> None:
    page.get_by_role("button", name="Zoom in").first.click(click_count=_SPRITE_CLICKS)


def _pan(page: Page) -> None:
    _show_images(page)
    page.locator(_CANVAS).first.evaluate(_PAN)
    page.locator(_CANVAS).first.hover()
    page.mouse.down()


def _morph_of_images(page: Page) -> None:
    _show_images(page)
    _morph(page)
