"""Measures the app in a real browser. Times are taken inside the page."""

import statistics
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field
from pathlib import Path

import psutil
from playwright.sync_api import Browser, Page

from mlviz.data.assets import APP_ROOT
from mlviz.headless import TIMEOUT_MS, Server, serve, settle

REPEATS = 5

# A picture is whatever can be told apart from the one before: the player's scene, or the
# baseline's first marker. `seen` is the time of the frame after which it was last found changed.
_WATCH = """
window.watch = { input: 0, seen: 0, picture: "" };
for (const type of ["keydown", "pointerup", "pointermove", "change"]) {
    addEventListener(type, (event) => (watch.input = event.timeStamp), true);
}
const look = () => {
    const player = document.querySelector(".mlviz-player[aria-busy=false]");
    const marker = document.querySelector(".stPlotlyChart .point");
    const picture = player?.dataset.scene ?? marker?.getAttribute("transform");
    if (picture && picture !== watch.picture) {
        watch.picture = picture;
        setTimeout(() => (watch.seen = performance.now()));
    }
    requestAnimationFrame(look);
};
requestAnimationFrame(look);
"""

COUNT_FRAMES = """async ([seconds, paints]) => {
    const frame = () => new Promise(requestAnimationFrame);
    let [count, painted] = [0, false];
    const note = () => (painted = true);
    addEventListener("mlviz-paint", note);
    const start = await frame();
    let now = start;
    while (now - start < 1000 * seconds) {
        now = await frame();
        if (painted || !paints) count++;
        painted = false;
        await window.eachFrame?.();
    }
    removeEventListener("mlviz-paint", note);
    return (1000 * count) / (now - start);
}"""


@dataclass(frozen=True)
class Result:
    measure: str
    value: float
    unit: str
    at_most: float | None = None
    at_least: float | None = None

    @property
    def holds(self) -> bool:
        too_high = self.at_most is not None and self.value > self.at_most
        return not too_high and (self.at_least is None or self.value >= self.at_least)


@dataclass
class Bench:
    browser: Browser
    server: Server
    baseline: Server
    folder: Path = APP_ROOT
    """The copy of the project that `server` runs."""
    is_brief: bool = False
    """Fewer visits and shorter plays, so that two copies take about as long as one."""
    baseline_first: float = 0.0
    baseline_rerun: float = 0.0
    """Milliseconds from a moved slider to the new picture on the baseline page."""
    frame_rate: float = 0.0
    sent: list[int] = field(default_factory=list)
    """The size of each message that the latest page has received."""

    @property
    def is_own(self) -> bool:
        """Whether calls in this process measure the same code as the server runs."""
        return self.folder == APP_ROOT

    @contextmanager
    def page(self, path: str, server: Server | None = None) -> Iterator[Page]:
        """A first visit with an empty browser cache, once its picture has been drawn."""
        page = self.browser.new_page(viewport={"width": 1366, "height": 768})
        page.set_default_timeout(TIMEOUT_MS)
        page.add_init_script(_WATCH)
        self.sent = sent = []
        page.on("websocket", lambda ws: ws.on("framereceived", lambda m: sent.append(len(m))))
        try:
            page.goto(f"{(server or self.server).url}/{path}")
            page.wait_for_function("watch.seen > 0")
            if server is None:
                settle(page)
            yield page
        finally:
            page.context.close()

    def to_picture(self, page: Page, action: Callable[[], object]) -> float:
        """Milliseconds from the last input of `action` to the server's new picture."""
        page.wait_for_timeout(400)
        page.evaluate("watch.seen = 0")
        action()
        page.wait_for_function("watch.seen > 0")
        return page.evaluate("watch.seen - watch.input")

    def frame_share(self, page: Page, seconds: float = 2.5) -> float:
        """The player's paints as a percentage of the browser's idle frame rate.

        It calls `window.eachFrame`, if the page has one, to keep something moving.
        """
        return 100 * page.evaluate(COUNT_FRAMES, [seconds, True]) / self.frame_rate

    def idle_frame_rate(self, page: Page) -> float:
        return page.evaluate(COUNT_FRAMES, [2, False])

    def memory(self, server: Server | None = None) -> float:
        """The server's resident megabytes, without its worker."""
        return psutil.Process((server or self.server).pid).memory_info().rss / 1e6


def serve_copy(folder: Path) -> AbstractContextManager[Server]:
    return serve(folder=folder, environment={"PYTHONPATH": str(folder)})


def median(measure: Callable[[], float], repeats: int = REPEATS) -> float:
    return statistics.median(measure() for _ in range(repeats))


def report(results: Iterable[Result]) -> bool:
    """Prints each result as it comes, and says whether all met their targets."""
    all_hold = True
    for result in results:
        bounds = (("at most", result.at_most), ("at least", result.at_least))
        target = ", ".join(f"{words} {bound:g}" for words, bound in bounds if bound is not None)
        verdict = f"({target}){'' if result.holds else '  MISSED'}" if target else ""
        print(f"{result.measure:<62}{result.value:9.2f} {result.unit:<11}{verdict}", flush=True)
        all_hold &= result.holds
    return all_hold
