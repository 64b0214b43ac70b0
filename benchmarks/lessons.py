"""Every lesson's first picture, playback and rerun, beside the baseline page."""

from collections.abc import Iterator, Sequence
from functools import partial

from playwright.sync_api import Page

from benchmarks.harness import Bench, Result, median
from mlviz.course.catalogue import LESSONS, PAGES
from mlviz.headless import Server, settle

# For each view: the slider to change, and how many baseline reruns that may take.
CHANGES: dict[str, tuple[str, float]] = {
    "point_clouds": ("Spread", 1.5),
    "gradient_descent": ("Learning rate", 1.5),
    "thresholds": ("Required recall", 1.5),
    "least_squares": ("Scatter", 2),
    "optimizers?scene=race": ("Learning rate", 2),
    "softmax": ("Spread", 2),
    "titanic?scene=passenger": ("Relatives", 2),
    "generalization": ("Validation share", 4),
    "classifiers": ("Spread", 4),
    "clustering": ("Clusters", 4),
    "neural_network": ("Units in each", 4),
    "diffusion?scene=sampling": ("Steps", 4),
}
FIRST_PICTURE = 1.15
MAIN_STORY_MEGABYTES, MOST_MEGABYTES = 400, 500

_DRAG_TO_PAINT = """() => {
    window.delays = [];
    addEventListener("mlviz-paint", () => {
        const input = watch.input;
        setTimeout(() => delays.push(performance.now() - input));
    });
}"""


def calibrate(bench: Bench) -> Iterator[Result]:
    with bench.page("", bench.baseline) as page:
        bench.frame_rate = bench.idle_frame_rate(page)
        press = partial(page.get_by_role("slider").press, "ArrowRight")
        bench.baseline_rerun = median(partial(bench.to_picture, page, press), 9)
    bench.baseline_first = median(partial(_first_picture, bench, "", bench.baseline), 3)
    yield Result("Baseline: first picture", bench.baseline_first, "ms")
    yield Result("Baseline: changed setting to repaint", bench.baseline_rerun, "ms")
    yield Result("Baseline: idle frame rate", bench.frame_rate, "frames/s")


def measure(bench: Bench, slugs: Sequence[str]) -> Iterator[Result]:
    for slug in slugs:
        with bench.page(slug) as page:
            yield Result(f"{slug}: sent for a first view", sum(bench.sent) / 1e6, "MB", at_most=3)
            if slug == "thresholds":
                yield from _threshold_drag(bench, page)
            slowest = min(_playback(bench, page))
            yield Result(f"{slug}: playback, slowest scene", slowest, "%", at_least=90)
        for view in (view for view in CHANGES if view.partition("?")[0] == slug):
            with bench.page(view) as page:
                yield _changed_setting(bench, page, view)
        if bench.is_brief:
            first = _first_picture(bench, slug) / bench.baseline_first
        else:
            first = median(partial(_beside_baseline, bench, slug), 3)
        yield Result(f"{slug}: first picture", first, "× baseline", at_most=FIRST_PICTURE)
        limit = MAIN_STORY_MEGABYTES if PAGES[slug].part == LESSONS[0].part else MOST_MEGABYTES
        yield Result(f"{slug}: server memory so far", bench.memory(), "MB", at_most=limit)


def _beside_baseline(bench: Bench, slug: str) -> float:
    """One right after the other, since a shared machine's speed drifts within minutes."""
    return _first_picture(bench, slug) / _first_picture(bench, "", bench.baseline)


def _first_picture(bench: Bench, path: str, server: Server | None = None) -> float:
    with bench.page(path, server) as page:
        return page.evaluate("watch.seen")


def _changed_setting(bench: Bench, page: Page, view: str) -> Result:
    """Each change goes to a value not seen before, so none is served from the cache."""
    name, limit = CHANGES[view]
    sidebar = page.get_by_test_id("stSidebar")
    slider = sidebar.get_by_role("slider", name=name).first
    if not slider.is_visible():
        sidebar.get_by_text("Data", exact=True).click()
    place, low, high = (
        float(slider.evaluate(f"s => s.{part}")) for part in ("value", "min", "max")
    )
    step = float(slider.evaluate("s => s.step"))
    key, room = (
        ("ArrowLeft", place - low) if place - low > high - place else ("ArrowRight", high - place)
    )
    repeats = min(5, round(room / step))
    took = median(partial(bench.to_picture, page, partial(slider.press, key)), repeats)
    return Result(
        f"{view}: changed setting", took / bench.baseline_rerun, "× baseline", at_most=limit
    )


def _playback(bench: Bench, page: Page) -> Iterator[float]:
    scenes = page.locator(".st-key-mlviz_scenes button").all()
    for index in range(max(1, len(scenes))):
        if index:
            bench.to_picture(page, scenes[index].click)
        settle(page)
        play = page.get_by_role("button", name="Play", exact=True).first
        if play.count():
            page.get_by_role("button", name="Reset", exact=True).first.click()
            page.wait_for_timeout(700)
            play.click()
            yield bench.frame_share(page, seconds=1 if bench.is_brief else 2)
            page.get_by_role("button", name="Reset", exact=True).first.click()
            page.wait_for_timeout(500)


def _threshold_drag(bench: Bench, page: Page) -> Iterator[Result]:
    box = page.locator(".mlviz-stage").nth(1).bounding_box()
    assert box is not None
    settle(page)
    page.wait_for_timeout(500)
    x, y = box["x"] + 0.25 * box["width"], box["y"] + 0.4 * box["height"]
    page.mouse.move(x, y)
    page.mouse.down()
    page.evaluate(_DRAG_TO_PAINT)
    before = len(bench.sent)
    for move in range(60):
        page.mouse.move(x + 4 * move, y)
        page.wait_for_timeout(40)
    delays, messages = sorted(page.evaluate("delays")), len(bench.sent) - before
    page.mouse.up()
    slow = delays[int(0.95 * len(delays))]
    yield Result("thresholds: drag to repaint, 95th percentile", slow, "ms", at_most=33)
    yield Result("thresholds: server messages during the drag", messages, "", at_most=0)
