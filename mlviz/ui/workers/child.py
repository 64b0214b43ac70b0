"""The one way to run work in another process."""

import os
from collections.abc import Callable
from typing import Any, TypeAlias

import loky
from loky.process_executor import ShutdownExecutorError

from mlviz.ui.workers import process

Future: TypeAlias = loky.Future
DEATHS = (loky.BrokenProcessPool, ShutdownExecutorError)
"""What a task raises when its process has ended. Call `stop`, and the next task starts another."""
IDLE_SECONDS = 600  # then the process ends and gives its memory back


class Child:
    """A process on one core. It starts with its first task, and never outlives the server."""

    def __init__(self, gives_way: bool = False) -> None:
        self._gives_way = gives_way
        self._executor: loky.ProcessPoolExecutor | None = None

    def submit(self, task: Callable[..., Any], *arguments: Any) -> Future:
        if self._executor is None:
            self._executor = loky.ProcessPoolExecutor(
                max_workers=1,
                timeout=IDLE_SECONDS,
                initializer=process.become_child,
                initargs=(os.getpid(), self._gives_way),
                env=process.ONE_THREAD,
            )
        with process.holding_interrupts():
            return self._executor.submit(task, *arguments)

    def stop(self) -> None:
        executor, self._executor = self._executor, None
        if executor is not None:
            executor.shutdown(kill_workers=True)
