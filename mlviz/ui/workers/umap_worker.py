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
from collections import deque
from collections.abc import Callable
from importlib.util import find_spec
from typing import Any

import numpy as np

from mlviz.course.inputs.umap import FIRST_RUN, Result
from mlviz.errors import InputError
from mlviz.maths import maps, umap_layout
from mlviz.ui.workers import process
from mlviz.ui.workers.child import DEATHS, Child, Future

MOST_ROWS, MOST_CELLS = 10_000, 8_000_000
MOST_JOBS = 8
# The server may reach 690 MB with a class on it, and the worker's first compilation 820 MB.
LEAST_MEMORY = 1_500_000_000

_MOST_QUEUED_BYTES = 64_000_000
_STEP_SECONDS = 1800  # room for the first compilation on a starved host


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

    @property
    def finished(self) -> bool:
        return self._over.is_set()

    @property
    def ahead(self) -> int:
        """How many jobs must end before this one starts."""
        return self._worker.position(self)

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
            with self._lock:
                if job.finished:
                    raise _Cancelled
                job.progress, job.message = progress, message
            return self._start(task, *arguments).result(_STEP_SECONDS)

        # Loading must be a process's first task: loky takes any later growth for a leak.
        self.pid = step(0.05, f"Loading UMAP. {FIRST_RUN}", _load_umap)
        graph = step(
            0.3, "Finding each point's neighbours.", umap_layout.connect, X, job.n_neighbors
        )
        settings = graph.neighbours.shape[1], job.min_dist, job.seed
        layouts = step(0.55, "Moving the points.", umap_layout.lay_out, graph, *settings)
        k = min(15, (len(X) - 1) // 2)
        trust = step(0.85, "Measuring the map.", maps.trustworthiness, X, layouts[-1], k)
        return Result(maps.align(layouts), umap_layout.EPOCHS, settings[0], float(trust))

    def _start(self, task: Callable[..., Any], *arguments: Any) -> Future:
        try:
            return self._child.submit(task, *arguments)
        except DEATHS:  # it died between steps, and held nothing of ours
            self.stop()
            return self._child.submit(task, *arguments)


class _Cancelled(Exception):
    pass


_shared = Worker()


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
    """Compiles by fitting noise, on each side of umap's change of kernel at 1,024 rows."""
    for rows in (50, 1100):
        noise = np.random.default_rng(0).random((rows, 2))
        umap_layout.lay_out(umap_layout.connect(noise, 5), 5, 0.1, 0)
    return os.getpid()
