"""Runs UMAP for every visitor in one low-priority process, a job at a time.

    if reason := umap_worker.why_off(): ...    # say it, and offer no button
    job = umap_worker.submit(matrix, n_neighbors=15, min_dist=0.1, seed=0)  # returns at once
    job.finished, job.ahead, job.progress, job.message, job.result, job.cancel()

Keep the job in `st.session_state`: it is the only way to its result, and nothing goes to disk.
`mlviz.ui.umap_run` shows a job while it runs. The server itself never imports umap.
"""

import functools
import logging
import os
import threading
import time
from collections import deque
from collections.abc import Callable
from typing import Any

import numpy as np

from mlviz.course.inputs.umap import Result
from mlviz.errors import InputError
from mlviz.maths import maps, umap_layout
from mlviz.ui.workers import umap_setup
from mlviz.ui.workers.child import DEATHS, Child, Future
from mlviz.ui.workers.umap_setup import why_off

MOST_ROWS, MOST_CELLS = 10_000, 8_000_000
MOST_JOBS = 8

_MOST_QUEUED_BYTES = 64_000_000
_STEP_SECONDS = 1800  # room for a starved host
_LOADING = "Loading UMAP."
_COMPILING = (
    "Getting UMAP ready: {:.0%} done. This takes about two minutes, once after installing. "
    "Your run will then start by itself."
)


class Job:
    """One visitor's request. When `finished`, it has a `result`, or else `message` says why not."""

    def __init__(
        self, worker: "Worker", X: np.ndarray, n_neighbors: int, min_dist: float, seed: int
    ) -> None:
        self.n_neighbors, self.min_dist, self.seed = n_neighbors, min_dist, seed
        self.progress, self.message = 0.0, "Waiting in the queue."
        self.result: Result | None = None
        self._worker, self._X = worker, X
        self._over = threading.Event()
        self._submitted = time.monotonic()

    @property
    def finished(self) -> bool:
        return self._over.is_set()

    @property
    def ahead(self) -> int:
        """How many jobs must end before this one starts."""
        return self._worker.position(self)

    @property
    def seconds(self) -> float:
        """Since it was asked for."""
        return time.monotonic() - self._submitted

    def wait(self, seconds: float) -> bool:
        return self._over.wait(seconds)

    def cancel(self) -> None:
        """Leaves the queue. A running job stops after its present step."""
        self._worker.finish(self, "Cancelled.")


class Worker:
    """A queue, a thread that serves it while it has jobs, and the process that does the work."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._jobs: deque[Job] = deque()
        self._serving = False
        self._child = Child(gives_way=True)
        self.pid: int | None = None  # of the process that took the latest job

    def submit(self, X: np.ndarray, n_neighbors: int, min_dist: float, seed: int) -> Job:
        umap_layout.check_settings(n_neighbors, min_dist, seed)
        job = Job(self, _checked(X), n_neighbors, min_dist, seed)
        with self._lock:
            held = sum(each._X.nbytes for each in (job, *self._jobs))
            if len(self._jobs) >= MOST_JOBS or held > _MOST_QUEUED_BYTES:
                raise InputError("The queue for UMAP is full. Try again in a minute.")
            self._jobs.append(job)
            if not self._serving:
                self._serving = True
                threading.Thread(target=self._serve, name="umap-queue", daemon=True).start()
        return job

    def position(self, job: Job) -> int:
        with self._lock:
            return self._jobs.index(job) if job in self._jobs else 0

    def finish(self, job: Job, message: str, result: Result | None = None) -> None:
        with self._lock:
            if not job.finished:
                self._jobs.remove(job)
                job._X = np.empty((0, 0))
                job.progress, job.message, job.result = 1.0, message, result
                job._over.set()

    def stop(self) -> None:
        """Ends the process. The next job starts another."""
        self._child.stop()

    def _serve(self) -> None:
        while True:
            with self._lock:
                if not self._jobs:
                    self._serving = False
                    return
                job, X = self._jobs[0], self._jobs[0]._X
            try:
                self.finish(job, "Done.", self._run(job, X))
            except _Cancelled:
                pass
            except _NotCompiled:
                self.finish(
                    job,
                    "UMAP could not get ready, perhaps for lack of memory or disk space. "
                    "Your settings are kept: run it again to carry on from where it stopped.",
                )
            except (*DEATHS, TimeoutError):
                self.stop()
                self.finish(
                    job,
                    "The UMAP worker stopped, perhaps for lack of memory. "
                    "Your settings are kept: run it again to start a new one.",
                )
            except Exception:  # one job's failure must not end the queue
                logging.getLogger(__name__).exception("UMAP failed")
                self.finish(job, "UMAP could not lay out these rows. Try other settings.")

    def _run(self, job: Job, X: np.ndarray) -> Result:
        def step(progress: float, message: str, task: Callable[..., Any], *arguments: Any) -> Any:
            self._report(job, progress, message)
            return self._start(task, *arguments).result(_STEP_SECONDS)

        self._await_compilation(job)
        # Loading must be a process's first task: loky takes any later growth for a leak.
        self.pid = step(0.05, _LOADING, _load_umap)
        graph = step(
            0.3, "Finding each point's neighbours.", umap_layout.connect, X, job.n_neighbors
        )
        settings = graph.neighbours.shape[1], job.min_dist, job.seed
        layouts = step(0.55, "Moving the points.", umap_layout.lay_out, graph, *settings)
        k = min(15, (len(X) - 1) // 2)
        trust = step(0.85, "Measuring the map.", maps.trustworthiness, X, layouts[-1], k)
        return Result(maps.align(layouts), umap_layout.EPOCHS, settings[0], float(trust))

    def _await_compilation(self, job: Job) -> None:
        compilation = umap_setup.compilation()
        while not compilation.wait(0.2):
            share = compilation.share_done()
            self._report(job, share or 0, _LOADING if share is None else _COMPILING.format(share))
        if compilation.has_failed:
            raise _NotCompiled

    def _report(self, job: Job, progress: float, message: str) -> None:
        with self._lock:
            if job.finished:
                raise _Cancelled
            job.progress, job.message = progress, message

    def _start(self, task: Callable[..., Any], *arguments: Any) -> Future:
        try:
            return self._child.submit(task, *arguments)
        except DEATHS:  # it died between steps, and held nothing of ours
            self.stop()
            return self._child.submit(task, *arguments)


class _Cancelled(Exception):
    pass


class _NotCompiled(Exception):
    pass


_shared = Worker()


def submit(X: np.ndarray, n_neighbors: int = 15, min_dist: float = 0.1, seed: int = 0) -> Job:
    """Queues a matrix of numbers, a row a point. Distances are Euclidean: scale columns first."""
    if reason := why_off():
        raise InputError(reason)
    return _shared.submit(X, n_neighbors, min_dist, seed)


def _checked(X: np.ndarray) -> np.ndarray:
    """X as it will wait in the queue."""
    X = np.asarray(X)
    if X.ndim != 2 or not X.shape[1] or X.dtype.kind not in "buif":
        raise InputError("UMAP needs a table of numbers with at least one column.")
    if len(X) > MOST_ROWS or X.size > MOST_CELLS:
        raise InputError(f"UMAP here takes at most {MOST_ROWS:,} rows and {MOST_CELLS:,} values.")
    return umap_layout.prepared(X)


@functools.cache
def _load_umap() -> int:
    umap_layout.warm_up()
    return os.getpid()
