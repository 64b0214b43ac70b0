"""Serves the app on loopback and drives it in Chromium, for pictures, tests and benchmarks."""

import os
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

from mlviz.data.assets import APP_ROOT

# The shell opens a page with a fifth less processor time.
_BROWSERS = (
    *("chromium-headless-shell", "chromium", "chromium-browser"),
    *("google-chrome", "google-chrome-stable"),
)
_START_SECONDS = 120
TIMEOUT_MS = 90_000

SETTLED = """() =>
    document.querySelector('[data-testid=stApp]')?.dataset.testScriptState === 'notRunning'
    && document.querySelector('.st-key-mlviz_heading h1')
    && !document.querySelector('[data-testid=stSkeleton]')
    && [...document.querySelectorAll('[class*=st-key-player_]')].every(
        (slot) => slot.querySelector('.mlviz-player[aria-busy=false]'))"""


@dataclass(frozen=True)
class Server:
    url: str
    pid: int


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def serve(
    *,
    script: Path = Path("app.py"),
    command: Sequence[str] | None = None,
    folder: Path = APP_ROOT,
    environment: Mapping[str, str] | None = None,
) -> Iterator[Server]:
    """`streamlit run script`, or another `command` that takes Streamlit's flags."""
    command = command or [sys.executable, "-m", "streamlit", "run", str(script)]
    port = free_port()
    flags = [f"--server.port={port}", "--server.address=127.0.0.1", "--server.headless=true"]
    process = subprocess.Popen(
        [*command, *flags],
        cwd=folder,
        env={**os.environ, **(environment or {})},
        stdout=subprocess.DEVNULL,
    )
    try:
        wait_for_port(port, process)
        yield Server(f"http://127.0.0.1:{port}", process.pid)
    finally:
        process.terminate()
        try:
            process.wait(20)
        except subprocess.TimeoutExpired:
            process.kill()


def wait_for_port(port: int, process: subprocess.Popen[bytes]) -> None:
    deadline = time.monotonic() + _START_SECONDS
    while process.poll() is None and time.monotonic() < deadline:
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.1)
    raise RuntimeError(f"{process.args!r} did not start listening.")


def browser_on_path() -> str | None:
    return next(filter(None, map(shutil.which, _BROWSERS)), None)


@contextmanager
def chromium() -> Iterator[Browser]:
    """The browser on PATH, or else Playwright's own."""
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=browser_on_path(), args=["--disable-gpu"])


def settle(page: Page) -> None:
    """Waits until the script has finished and every player has drawn."""
    page.wait_for_function(SETTLED, timeout=TIMEOUT_MS)
