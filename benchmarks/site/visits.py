"""One student's visits, each with an empty cache. Times are taken inside the page."""

import statistics
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from urllib.parse import urlsplit

from playwright.sync_api import Browser, Page

from benchmarks.harness import COUNT_FRAMES, Result
from mlviz.course.catalogue import LESSONS, PAGES

_DIGITS = ("mnist_umap", "convnet")
_REPEATS = 3
_LINE = {"offline": False, "latency": 20, "downloadThroughput": 1.25e6, "uploadThroughput": 1.25e6}
_PLAYGROUND = "playground/index.html"
_READING_MS = 300
# After each key event, Chromium holds other tasks back until a frame has been drawn. A key that was
# let go at once would so delay the clock's reading until the frame after the one that is timed.
_HELD_MS = 60
_CONTROL = ".settings :is([type=range], select, .choices [aria-pressed=false]):visible"
_DO_NOTHING = "onkeydown = () => (document.querySelector('.picture').dataset.view += '.'); null"

# `seen` is the end of the first frame that has a new picture, with no part of the page still busy.
_WATCH = """
// Playground's first change calls Google Analytics, and without it stops before it has drawn.
window.ga = () => {};
window.watch = { input: 0, seen: 0, picture: "" };
for (const type of ["keydown", "click"])
    addEventListener(type, (event) => (watch.input = event.timeStamp), true);
const look = () => {
    const one = (selector) => document.querySelector(selector);
    const ours = !one("[aria-busy=true]") && one(".picture[data-view]");
    const picture = one("#heatmap canvas")
        ? one("canvas[data-dataset].selected").dataset.dataset
        : ours && ours.dataset.view + one(".mlviz-tour")?.dataset.step;
    if (picture && picture !== watch.picture) {
        watch.picture = picture;
        const channel = new MessageChannel();
        channel.port1.onmessage = () => (watch.seen ||= performance.now());
        channel.port2.postMessage(null);
    }
    requestAnimationFrame(look);
};
requestAnimationFrame(look);
"""


def measure(browser: Browser, address: str, slugs: list[str]) -> Iterator[Result]:
    visit = partial(_visit, browser, address)
    with visit(_PLAYGROUND) as page:
        frame_rate = page.evaluate(COUNT_FRAMES, [0.5, False])
    with visit(f"mlviz/{slugs[0]}/index.html") as page:
        page.evaluate(_DO_NOTHING)
        idle = [_after_key(page, "q") for _ in range(3 * _REPEATS)]
    yield Result("A key that changes nothing", statistics.median(idle), "ms")
    for slug in slugs:
        yield from _first_pictures(visit, slug)
        yield from _changes(visit, slug)
        with visit(f"mlviz/{slug}/index.html") as page:
            if page.locator("[aria-label=Play]").count():
                page.locator("[aria-label=Play]").first.click()
                share = 100 * page.evaluate(COUNT_FRAMES, [1.5, True]) / frame_rate
                yield Result(f"{slug}: playback", share, "%", at_least=95)


def files_of_tour(browser: Browser, address: str, slug: str) -> list[list[str]]:
    """The paths that each step loads, those that it fetches ahead included."""
    steps: list[list[str]] = [[]]
    with browser.new_page() as page:
        page.on("request", lambda request: steps[-1].append(urlsplit(request.url).path))
        page.goto(f"{address}/mlviz/{slug}/index.html?tour=1", wait_until="networkidle")
        for _ in range(_count_steps(page) - 1):
            steps.append([])
            page.keyboard.press("PageDown")
            page.wait_for_timeout(_READING_MS)
    return steps


def _first_pictures(
    visit: Callable[..., AbstractContextManager[Page]], slug: str
) -> Iterator[Result]:
    """Each of our visits is divided by one to Playground just before it."""

    def time(path: str, is_slow: bool) -> float:
        with visit(path, is_slow) as page:
            return page.evaluate("watch.seen")

    is_story = PAGES[slug].part == LESSONS[0].part
    lines = {"": 1 if is_story else 1.5}
    if is_story:
        lines[", 10 Mbit/s"] = 1.5 if slug in _DIGITS else 1
    for line, bound in lines.items():
        rounds = [
            [time(path, bool(line)) for path in (_PLAYGROUND, f"{lab}?tour=1", lab)]
            for lab in [f"mlviz/{slug}/index.html"] * _REPEATS
        ]
        peer = statistics.median(each[0] for each in rounds)
        yield Result(f"Playground: first picture{line}", peer, "ms")
        for place, name in enumerate(("tour", "lab"), start=1):
            ratio = statistics.median(each[place] / each[0] for each in rounds)
            yield Result(f"{slug} {name}: first picture{line}", ratio, "× peer", bound)


def _changes(visit: Callable[..., AbstractContextManager[Page]], slug: str) -> Iterator[Result]:
    """Each round visits Playground, the tour and the lab, since a machine's speed drifts."""
    peers, tours, labs = [], [], []
    for _ in range(_REPEATS):
        with visit(_PLAYGROUND) as page:
            peers.append(statistics.median(_change_data_set(page)))
        with visit(f"mlviz/{slug}/index.html?tour=1") as page:
            tours.append([_after_key(page, "PageDown") for _ in range(_count_steps(page) - 1)])
        with visit(f"mlviz/{slug}/index.html") as page:
            labs.append(_change_setting(page))
    peer = statistics.median(peers)
    yield Result("Playground: change of data set", peer, "ms")
    *steps, into_lab = (statistics.median(times) / peer for times in zip(*tours, strict=True))
    yield Result(f"{slug}: next step", statistics.median([*steps, into_lab]), "× peer", 0.5)
    yield Result(f"{slug}: slowest step before the lab", max(steps), "× peer")
    yield Result(f"{slug}: step into the lab", into_lab, "× peer")
    if settings := [statistics.median(times) / peer for times in zip(*labs, strict=True)]:
        yield Result(f"{slug}: changed setting", statistics.median(settings), "× peer", 0.5)
        yield Result(f"{slug}: change that was not painted ahead", settings[0], "× peer")


def _change_data_set(page: Page) -> Iterator[float]:
    """To the spiral and back, as often as our settings change."""
    points = page.locator("#heatmap g.train")
    for name in 2 * ("spiral", "circle"):
        before = points.inner_html()
        yield _to_picture(page, page.locator(f"[data-dataset={name}]").click)
        if points.inner_html() == before:
            raise RuntimeError("Playground did not draw its new data set.")


def _change_setting(page: Page) -> list[float]:
    """The lab's first setting, to its next value and back. The first change is a surprise."""
    control = page.locator(_CONTROL).first
    if not control.count():
        return []
    if control.evaluate("control => control.matches('button')"):
        return [_to_picture(page, control.click) for _ in range(_REPEATS + 1)]
    is_first = control.evaluate("control => !(control.selectedIndex ?? control.valueAsNumber)")
    keys = ["ArrowRight", "ArrowLeft"] if is_first else ["ArrowLeft", "ArrowRight"]
    return [_to_picture(page, partial(control.press, key, delay=_HELD_MS)) for key in 2 * keys]


def _count_steps(page: Page) -> int:
    return page.locator(".mlviz-tour nav div button").count()


def _after_key(page: Page, key: str) -> float:
    return _to_picture(page, partial(page.keyboard.press, key, delay=_HELD_MS))


def _to_picture(page: Page, action: Callable[[], object]) -> float:
    page.wait_for_timeout(_READING_MS)
    page.evaluate("watch.seen = 0")
    action()
    page.wait_for_function("watch.seen > 0")
    return page.evaluate("watch.seen - watch.input")


@contextmanager
def _visit(browser: Browser, address: str, path: str, is_slow: bool = False) -> Iterator[Page]:
    with browser.new_context(viewport={"width": 1366, "height": 768}) as profile:
        page = profile.new_page()
        page.add_init_script(_WATCH)
        if is_slow:
            tools = profile.new_cdp_session(page)
            tools.send("Network.enable")
            tools.send("Network.emulateNetworkConditions", _LINE)
        page.goto(f"{address}/{path}")
        page.wait_for_function("watch.seen > 0", polling=50)
        yield page
