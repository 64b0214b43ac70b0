"""Lends a busy server a second core, since one Python process can use only one.

The helper process starts when two heavy computations first overlap. Whenever it is absent,
starting or taken, the server does the work itself, with the same result.
"""

import importlib
import os
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import ParamSpec, TypeVar

import loky

from mlviz.ui import process

P = ParamSpec("P")
T = TypeVar("T")

LEAST_MEMORY = 1_000_000_000
_PATIENCE_SECONDS = 0.3
_IDLE_SECONDS = 600  # then the process ends and gives its memory back
_LIBRARIES = ("mlviz.figures.classifiers", "mlviz.maths.table_models")


class Helper:
    def __init__(self) -> None:
        self._turn, self._lock = threading.Lock(), threading.Lock()
        self._executor: loky.ProcessPoolExecutor | None = None
        self._loading: loky.Future | None = None
        self._last_use = 0.0
        self._at_home = 0

    def run(self, task: Callable[[], T]) -> T:
        if self._is_ready() and self._turn.acquire(timeout=_PATIENCE_SECONDS):
            try:
                if executor := self._executor:
                    self._last_use = time.monotonic()
                    return executor.submit(task).result()
            except loky.BrokenProcessPool:
                self.stop()
            finally:
                self._turn.release()
        return self._run_at_home(task)

    def start(self) -> loky.Future:
        """Gives a future that ends, with the process's id, when it is ready."""
        with self._lock:
            if self._loading is None:
                self._executor = loky.ProcessPoolExecutor(
                    max_workers=1, timeout=_IDLE_SECONDS, env=process.ONE_THREAD
                )
                self._loading, self._last_use = self._executor.submit(_load), time.monotonic()
            return self._loading

    def stop(self) -> None:
        with self._lock:
            executor, self._executor, self._loading = self._executor, None, None
        if executor is not None:
            executor.shutdown(wait=False)

    def _is_ready(self) -> bool:
        # loky would replace an idle process that has ended, and keep a visitor waiting for that.
        if time.monotonic() - self._last_use > _IDLE_SECONDS:
            self.stop()
        loading = self._loading
        return loading is not None and loading.done()

    def _run_at_home(self, task: Callable[[], T]) -> T:
        with self._lock:
            self._at_home += 1
        try:
            if self._at_home > 1 and is_allowed():
                with suppress(OSError):  # the host may allow no more processes
                    self.start()
            return task()
        finally:
            with self._lock:
                self._at_home -= 1


_shared = Helper()


def run(function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Calls a function that uses nothing of Streamlit's or of `mlviz.ui`, on a free core."""
    return _shared.run(partial(function, *args, **kwargs))


def is_allowed() -> bool:
    is_wanted = os.environ.get("MLVIZ_HELPER") != "0"
    return is_wanted and loky.cpu_count() > 1 and process.has_memory(LEAST_MEMORY)


def _load() -> int:
    for library in _LIBRARIES:
        importlib.import_module(library)
    process.tune()
    return os.getpid()
