"""The `mlviz` command: UMAP's compilation, its first run on a later start, and stopping.

It takes about five minutes and needs POSIX signals. The install's own cache is left alone.
"""

import argparse
import os
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import psutil
from playwright.sync_api import Browser, FilePayload, Page

from benchmarks.harness import Result, report
from mlviz.data.assets import APP_ROOT
from mlviz.headless import TIMEOUT_MS, chromium, free_port, settle, wait_for_port

_DIGITS = "mnist_umap?scene=run&size=10000&classes=0,1,2,3,4"  # the nearest view to 5,000 digits
_STARTS = 3
_COMPILING_MS = 1_800_000
_SIGNALS = {"Ctrl-C": (os.killpg, signal.SIGINT), "SIGTERM": (os.kill, signal.SIGTERM)}

# The times of the press, of each change in the progress bar's words, and of the map.
_WATCH = """() => {
    window.changes = [];
    let words;
    const look = () => {
        if (document.querySelector(".mlviz-player[aria-busy=false] [data-readout=trust]")) {
            changes.push(performance.now());
            return (window.isMapped = true);
        }
        const now = document.querySelector("[data-testid=stProgress]")?.textContent;
        if (now && now !== words) changes.push(performance.now());
        words = now;
        setTimeout(look, 50);
    };
    addEventListener("click", (event) => (changes.push(event.timeStamp), look()), { once: true });
}"""


@dataclass(frozen=True)
class Command:
    process: subprocess.Popen[bytes]
    port: int
    cache: Path

    @contextmanager
    def page(self, browser: Browser, path: str) -> Iterator[Page]:
        wait_for_port(self.port, self.process)
        with browser.new_context(viewport={"width": 1366, "height": 768}) as context:
            page = context.new_page()
            page.set_default_timeout(TIMEOUT_MS)
            page.goto(f"http://127.0.0.1:{self.port}/{path}")
            settle(page)
            yield page

    def has_processes(self) -> bool:
        self.process.poll()
        try:
            os.killpg(self.process.pid, 0)
        except ProcessLookupError:
            return False
        return True


@contextmanager
def _command(cache: Path) -> Iterator[Command]:
    """In a process group of its own, as in a terminal."""
    port = free_port()
    flags = [f"--server.port={port}", "--server.address=127.0.0.1", "--server.headless=true"]
    with subprocess.Popen(
        [sys.executable, "-m", "mlviz", *flags],
        cwd=APP_ROOT,
        env=os.environ | {"NUMBA_CACHE_DIR": str(cache)},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        start_new_session=True,
    ) as process:
        try:
            yield Command(process, port, cache)
        finally:
            process.terminate()


def _press(page: Page) -> None:
    page.evaluate(_WATCH)
    page.get_by_role("button", name="Run UMAP").click()


def _run(browser: Browser, cache: Path) -> tuple[float, float, str]:
    """A new server's seconds from the press to the map, its longest silence, and the map's size."""
    with _command(cache) as command, command.page(browser, _DIGITS) as page:
        _press(page)
        page.wait_for_function("window.isMapped", polling=250, timeout=_COMPILING_MS)
        gaps = np.diff(page.evaluate("changes")) / 1000
        return gaps.sum(), gaps.max(), page.locator("[data-readout=images]").inner_text()


def runs(browser: Browser, cache: Path) -> Iterator[Result]:
    is_empty = not any(cache.glob("*"))
    seconds, silence, digits = _run(browser, cache)
    name = f"First Run UMAP on {digits} digits"
    if is_empty:
        yield Result(f"{name}, just after installing", seconds, "s")
        yield Result("  longest wait for new progress", silence, "s", at_most=3)
    times, silences, _ = zip(*(_run(browser, cache) for _ in range(_STARTS)), strict=True)
    yield Result(f"{name}, later starts: median", statistics.median(times), "s", at_most=15)
    yield Result(f"  slowest of {_STARTS}", max(times), "s", at_most=15)
    yield Result("  longest wait for new progress", max(silences), "s", at_most=3)
    size = sum(file.stat().st_size for file in cache.rglob("*") if file.is_file())
    yield Result("Compiled code on disk", size / 1e6, "MB")


@contextmanager
def _starting(command: Command, _: Browser) -> Iterator[None]:
    time.sleep(0.5)
    yield


@contextmanager
def _compiling(command: Command, browser: Browser) -> Iterator[None]:
    with command.page(browser, _DIGITS) as page:
        _press(page)
        page.get_by_text("Getting UMAP ready").wait_for()
        while command.process.poll() is None and not any(command.cache.rglob("*.nbc")):
            page.wait_for_timeout(100)
        yield


@contextmanager
def _mapping(command: Command, browser: Browser) -> Iterator[None]:
    with command.page(browser, "mnist_umap?scene=run&size=10000") as page:
        _press(page)
        page.get_by_text("Moving the points.").wait_for()
        yield


@contextmanager
def _reading(command: Command, browser: Browser) -> Iterator[None]:
    rows = np.random.default_rng(0).integers(10**6, 10**7, (180_000, 13))
    text = "\n".join(",".join(map(str, row)) for row in ["abcdefghijklm", *rows.tolist()])
    file: FilePayload = {"name": "large.csv", "mimeType": "text/csv", "buffer": text.encode()}
    with command.page(browser, "your_data") as page:
        with page.expect_response(lambda response: "upload_file" in response.url):
            page.locator("input[type=file]").set_input_files(file)
        page.wait_for_timeout(300)
        yield


def _stop(command: Command, send: Callable[[int, int], None], ending: int) -> tuple[float, int]:
    """The seconds until no process is left, and the faults in what was printed and saved."""
    start = time.monotonic()
    send(command.process.pid, ending)
    while command.has_processes() and time.monotonic() < start + 30:
        time.sleep(0.01)
    seconds = time.monotonic() - start
    with suppress(ProcessLookupError):
        os.killpg(command.process.pid, signal.SIGKILL)
    printed = command.process.communicate()[0]
    # numba writes under a temporary name, and saves each function as an index and its code.
    unfinished = [*command.cache.rglob("*.tmp.*")] + [
        index for index in command.cache.rglob("*.nbi") if not index.with_suffix(".1.nbc").exists()
    ]
    return seconds, printed.count(b"Traceback") + printed.count(b"Warning") + len(unfinished)


def stops(browser: Browser, compiled: Path) -> Iterator[Result]:
    moments = {
        "the server starts": _starting,
        "UMAP compiles": _compiling,
        "UMAP maps 10,000 digits": _mapping,
        "a 19 MB table is read": _reading,
    }
    faults = 0
    for moment, reach in moments.items():
        for name, (send, ending) in _SIGNALS.items():
            with (
                tempfile.TemporaryDirectory() as empty,
                _command(Path(empty) if reach is _compiling else compiled) as command,
                reach(command, browser),
            ):
                seconds, found = _stop(command, send, ending)
            faults += found
            yield Result(f"{name} while {moment}", seconds, "s", at_most=2)
    yield Result("Tracebacks, warnings and half-written files", faults, "", at_most=0)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.live_umap", description=__doc__)
    parser.add_argument(
        "--cache", type=Path, metavar="FOLDER", help="keep the compiled code here for the next time"
    )
    kept = parser.parse_args().cache
    with tempfile.TemporaryDirectory() as empty, chromium() as browser:
        cache = (kept or Path(empty)).resolve()
        holds = [report(runs(browser, cache)), report(stops(browser, cache))]
    print(f"Load on {psutil.cpu_count()} cores over five minutes: {os.getloadavg()[1]:.1f}")
    sys.exit(not all(holds))


if __name__ == "__main__":
    main()
