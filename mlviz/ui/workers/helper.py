"""Lends a busy server a second core, since one Python process can use only one.

The helper process starts when two heavy computations first overlap. Whenever it is absent,
starting or behind, the server does the work itself, with the same result.
"""

import gc
import importlib
import os
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

import loky

from mlviz.ui import memory
from mlviz.ui.workers import process
from mlviz.ui.workers.child import DEATHS, IDLE_SECONDS, Child, Future

T = TypeVar("T")

LEAST_MEMORY = 1_000_000_000
_SHARE = 3  # tasks for the helper to each one at home, where they slow every visitor's page
_STUCK_SECONDS = 1.5  # nobody joins the queue behind a task that has run for so long
_LIBRARIES = ("mlviz.lessons.classifiers", "mlviz.maths.table_models")


class Helper:
    def __init__(self) -> None:
        self._lock = threading.RLock()
        self._child = Child()
        self._loading: Future | None = None
        self._last_move = 0.0  # when the helper last began or ended a task
        self._away = self._at_home = 0
        self._home = threading.Lock()

    def run(self, task: Callable[[], T]) -> T:
        used = self._loading
        try:
            if sent := self._send(task):
                try:
                    return sent.result()
                finally:
                    with self._lock:
                        self._away, self._last_move = self._away - 1, time.monotonic()
        except DEATHS:
            with self._lock:
                # All who waited for it learn of its death, some after its successor has started.
                if self._loading is used:
                    self.stop()
        return self._run_at_home(task)

    def start(self) -> Future:
        """Gives a future that ends, with the process's id, when it is ready."""
        with self._lock:
            if self._loading is None:
                self._loading, self._last_move = self._child.submit(_load), time.monotonic()
            return self._loading

    def stop(self) -> None:
        with self._lock:
            self._loading = None
            self._child.stop()

    def _send(self, task: Callable[[], T]) -> Future | None:
        with self._lock:
            waited = time.monotonic() - self._last_move
            # loky would replace an idle process that has ended, and keep a visitor waiting.
            if waited > IDLE_SECONDS:
                self.stop()
            if not (self._loading and self._loading.done()):
                return None
            is_stuck = self._away > 0 and waited > _STUCK_SECONDS
            if is_stuck or self._away >= _SHARE * (self._at_home + 1):
                return None
            sent = self._child.submit(task)
            if self._away == 0:
                self._last_move = time.monotonic()
            self._away += 1
            return sent

    def _run_at_home(self, task: Callable[[], T]) -> T:
        with self._lock:
            self._at_home += 1
        try:
            if self._at_home > 1 and self._loading is None and is_allowed():
                with suppress(OSError):  # the host may allow no more processes
                    self.start()
            # Threads that compute together only pass the interpreter to and fro, so take turns.
            has_turn = self._home.acquire(timeout=_STUCK_SECONDS)
            try:
                return task()
            finally:
                if has_turn:
                    self._home.release()
        finally:
            with self._lock:
                self._at_home -= 1


_shared = Helper()


def run(task: Callable[[], T]) -> T:
    """Runs a task that uses nothing of Streamlit's, on a free core."""
    return _shared.run(task)


def stop() -> None:
    _shared.stop()


def is_allowed() -> bool:
    is_wanted = os.environ.get("MLVIZ_HELPER") != "0" and memory.has_room_for_helper()
    return is_wanted and loky.cpu_count() > 1 and process.has_memory(LEAST_MEMORY)


def _load() -> int:
    for library in _LIBRARIES:
        importlib.import_module(library)
    process.tune(is_helper=True)
    gc.freeze()  # collections then skip the libraries; in the server this would pin a session
    return os.getpid()
