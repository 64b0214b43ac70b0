"""What the server and its child processes ask of the operating system."""

import ctypes
import gc
import os
import platform
import signal
import sys
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import cache
from multiprocessing import resource_tracker
from pathlib import Path

import psutil
from threadpoolctl import ThreadpoolController

ONE_THREAD = {f"{library}_NUM_THREADS": "1" for library in ("OMP", "OPENBLAS", "MKL", "NUMBA")}

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8  # from glibc's malloc.h
_PR_SET_THP_DISABLE = 41  # from Linux's prctl.h
_TRIM_SECONDS = 2
_MEMORY_LIMITS = (
    Path("/sys/fs/cgroup/memory.max"),
    Path("/sys/fs/cgroup/memory/memory.limit_in_bytes"),
)


def has_memory(size: int) -> bool:
    """False if this container's limit is under `size` bytes."""
    limits = (path.read_text().strip() for path in _MEMORY_LIMITS if path.is_file())
    return not any(limit.isdigit() and int(limit) < size for limit in limits)


def become_child(server: int, gives_way: bool) -> None:
    """What each of the server's processes does first."""
    if gives_way:
        lower_priority()
    end_with(server)
    # Ctrl-C reaches the whole group, and should end a child at once and without a traceback.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGINT])


@contextmanager
def holding_interrupts() -> Iterator[None]:
    """A process that starts in here does not hear Ctrl-C until it calls `become_child`."""
    if sys.platform == "win32":
        yield
        return
    resource_tracker.ensure_running()  # loky would start it later, and that lifts the hold
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def end_with(server: int) -> None:
    """For a child process, which would otherwise hold its memory long after a killed server."""

    def watch() -> None:
        # os.getppid() would not do: on Windows it still names a parent that has ended.
        with suppress(psutil.NoSuchProcess):
            parent = psutil.Process(server)
            while parent.is_running() and parent.status() != psutil.STATUS_ZOMBIE:
                time.sleep(0.5)
        os._exit(0)

    threading.Thread(target=watch, daemon=True).start()


def lower_priority() -> None:
    own = psutil.Process()
    own.nice(psutil.BELOW_NORMAL_PRIORITY_CLASS if psutil.WINDOWS else min(19, own.nice() + 10))


def use_one_core() -> None:
    """Keeps OpenMP and BLAS to one core, in this thread and in every thread that starts later.

    The arrays are small, so more would only spin.
    """
    _loaded_pools().limit(limits=1)
    # OpenMP's limit belongs to the thread that sets it, and a fragment's rerun or a callback
    # starts in a new thread without passing here. This is Python's one hook into a new thread.
    threading.setprofile(_limit_new_thread)


def _limit_new_thread(*_: object) -> None:
    sys.setprofile(None)
    _loaded_pools().limit(limits=1)


@cache
def _loaded_pools() -> ThreadpoolController:
    """Those that a deep link's page has imported already. The variables reach all later ones."""
    os.environ.update(ONE_THREAD)
    # threadpoolctl holds on to the thread that searches, and a script's thread to its session.
    with ThreadPoolExecutor(1) as passing:
        return passing.submit(ThreadpoolController).result()


@cache
def tune(is_helper: bool = False) -> None:
    use_one_core()
    # A rerun's objects then die young, and the full collections that stop everybody become rare.
    gc.set_threshold(10_000)
    if platform.libc_ver()[0] == "glibc":
        # Each rerun is a new thread, and memory freed in one thread's arena is lost to the rest.
        libc = ctypes.CDLL(None)
        libc.mallopt(_M_ARENA_MAX, 1)
        # That comes too late for a server, whose many arenas must then each keep little in hand.
        libc.mallopt(_M_TRIM_THRESHOLD, 8 << 20 if is_helper else 1 << 20)
        # Large arrays go back to the system when freed, and leave no holes in the heap.
        libc.mallopt(_M_MMAP_THRESHOLD, 1 << 20 if is_helper else 1 << 18)
        # NumPy asks for huge pages, with which Linux fills the gaps that have been given back.
        libc.prctl(_PR_SET_THP_DISABLE, *map(ctypes.c_ulong, (1, 0, 0, 0)))
        threading.Thread(target=_return_freed_memory, daemon=True).start()


def _return_freed_memory() -> None:
    """By itself glibc returns only the end of its heap, and keeps the gaps before that."""
    trim = ctypes.CDLL(None).malloc_trim
    while True:
        time.sleep(_TRIM_SECONDS)
        trim(0)
