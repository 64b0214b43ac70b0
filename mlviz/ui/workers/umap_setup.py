"""Whether this server runs live UMAP, and the compilation that must come before its first run.

The `mlviz` command imports this as it starts, so it loads nothing heavy.
"""

import logging
import os
import subprocess
import sys
import threading
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

from mlviz.ui.workers import process

# The server may reach 690 MB with a class on it, and the compilation 820 MB.
LEAST_MEMORY = 1_500_000_000
_FUNCTIONS = 345  # about as many as numba compiles for umap-learn 0.6; this only scales the bar


def why_off() -> str | None:
    """Why this server runs no live UMAP, as a sentence for the page; None if it does."""
    if os.environ.get("MLVIZ_LIVE_UMAP") == "0":
        return "Live UMAP is turned off on this server."
    if find_spec("umap") is None:
        return (
            "Live UMAP is off, because the package umap-learn is not installed. "
            "It is left out on Intel Macs, where its compiler, numba, is not available."
        )
    if not process.has_memory(LEAST_MEMORY):
        return "Live UMAP is off, because this server has too little memory for it."
    return None


class Compilation:
    """One run of `umap_compiler`. It ends within a second or so if an earlier one did the work."""

    def __init__(self) -> None:
        self.has_failed = False
        self._tally: Path | None = None
        self._share = 0.0
        self._over = threading.Event()
        threading.Thread(target=self._run, name="umap-compilation", daemon=True).start()

    def wait(self, seconds: float) -> bool:
        return self._over.wait(seconds)

    def share_done(self) -> float | None:
        """From 0 to nearly 1, or None while nothing is known to need compiling."""
        if self._tally is None:
            return None
        with suppress(FileNotFoundError):  # before the first function, and after the last
            self._share = min(self._tally.stat().st_size / _FUNCTIONS, 0.99)
        return self._share

    def _run(self) -> None:
        try:
            self._compile()
        except OSError as error:
            logging.getLogger(__name__).error("UMAP could not be compiled. %s", error)
            self.has_failed = True
        finally:
            self._over.set()

    def _compile(self) -> None:
        settings = {"PYTHONPATH": os.pathsep.join(sys.path), "PYTHONIOENCODING": "utf-8"}
        with subprocess.Popen(
            [sys.executable, "-P", "-m", "mlviz.ui.workers.umap_compiler", str(os.getpid())],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            env=os.environ | process.ONE_THREAD | settings,
            encoding="utf-8",
        ) as compiler:
            assert compiler.stdout
            if line := compiler.stdout.readline().strip():
                self._tally = Path(line)
            _, complaint = compiler.communicate()
        if compiler.returncode > 0:
            raise ChildProcessError(complaint.strip())
        self.has_failed = compiler.returncode < 0  # a signal ended it, perhaps Ctrl-C


_lock = threading.Lock()
_latest: Compilation | None = None


def compilation() -> Compilation:
    """This server's one compilation. The first call starts it, as does the next after a failure."""
    global _latest
    with _lock:
        if _latest is None or _latest.has_failed:
            _latest = Compilation()
        return _latest
