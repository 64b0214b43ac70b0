"""What the server and its child processes ask of the operating system."""

import ctypes
import os
import platform
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

from threadpoolctl import threadpool_limits

ONE_THREAD = {f"{library}_NUM_THREADS": "1" for library in ("OMP", "OPENBLAS", "MKL", "NUMBA")}

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8  # from glibc's malloc.h
_MEMORY_LIMITS = (
    Path("/sys/fs/cgroup/memory.max"),
    Path("/sys/fs/cgroup/memory/memory.limit_in_bytes"),
)


def has_memory(size: int) -> bool:
    """False if this container's limit is under `size` bytes."""
    limits = (path.read_text().strip() for path in _MEMORY_LIMITS if path.is_file())
    return not any(limit.isdigit() and int(limit) < size for limit in limits)


def end_with_parent() -> None:
    """For a child process, which would otherwise hold its memory long after a killed server."""

    def watch(parent: int) -> None:
        while os.getppid() == parent:
            time.sleep(2)
        os._exit(0)

    threading.Thread(target=watch, args=(os.getppid(),), daemon=True).start()


@cache
def tune() -> None:
    # The arrays are small, so more threads would only spin. The variables reach later imports.
    os.environ.update(ONE_THREAD)
    # threadpoolctl holds on to the thread that calls it, and a script's thread to its session.
    with ThreadPoolExecutor(1) as passing:
        passing.submit(threadpool_limits, 1, "blas").result()
    if platform.libc_ver()[0] == "glibc":
        # Each rerun is a new thread, and memory freed in one thread's arena is lost to the rest.
        mallopt = ctypes.CDLL(None).mallopt
        mallopt(_M_ARENA_MAX, 1)
        # Large arrays go back to the system when freed, and leave no holes in the heap.
        mallopt(_M_MMAP_THRESHOLD, 1 << 20)
        mallopt(_M_TRIM_THRESHOLD, 8 << 20)
