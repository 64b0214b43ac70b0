"""The server's memory budget: what is in use, what is promised, and what visitors keep.

Use is measured rather than added up, since the lessons and the helper share the same ceiling.
"""

import os
import threading
from collections.abc import Callable, Hashable
from contextlib import suppress
from weakref import WeakKeyDictionary

import psutil

from mlviz.data.room import NoRoomError

MB = 1_000_000
_USUAL_CEILING = 690  # the least that Community Cloud gives an app
_MARGIN = 25 * MB  # for light reruns, which ask nobody
_COURSE = 510 * MB  # the server once a class has been through every lesson, and room to work
_HELPER = 210 * MB
_LARGE, _LARGE_SHARE = 10 * MB, 0.56  # so that a few large tables do not shut a class out

_lock = threading.RLock()
_promised: dict[Hashable, int] = {}
_kept: WeakKeyDictionary[object, dict[str, int]] = WeakKeyDictionary()


def ceiling() -> int:
    given = os.environ.get("MLVIZ_MEMORY_MB", "")
    return MB * (int(given) if given.isdecimal() else _USUAL_CEILING)


def in_use() -> tuple[int, int]:
    """The server's bytes, and its helpers'. UMAP, at low priority, has a rule of its own."""
    server, helpers = psutil.Process(), 0
    for child in server.children():
        with suppress(psutil.Error):
            if child.nice() <= server.nice():
                held = child.memory_info()
                helpers += held.rss - getattr(held, "shared", 0)
    return server.memory_info().rss, helpers


def spare(with_helpers: bool = True) -> int:
    server, helpers = in_use()
    return ceiling() - _MARGIN - server - helpers * with_helpers - sum(_promised.copy().values())


def promise(job: Hashable, least: int, most: int, stop_helper: Callable[[], None]) -> int:
    """Sets bytes aside until `release`. A student's table matters more than the second core."""
    with _lock:
        release(job)
        free = spare()
        if free < least <= spare(with_helpers=False):
            _promised[job] = least  # so that no helper starts meanwhile
            stop_helper()
            release(job)
            free = spare()
        if free < least:
            raise NoRoomError
        _promised[job] = min(free, most)
        return _promised[job]


def release(job: Hashable) -> None:
    _promised.pop(job, None)


def keep(owner: object, slot: str, size: int, must_fit: bool) -> None:
    """Counts an upload, in place of the slot's last one, for as long as its owner lives."""
    with _lock:
        own = _kept.setdefault(owner, {})
        others = [
            n for s in _kept.values() for name, n in s.items() if s is not own or name != slot
        ]
        whole = ceiling() - _COURSE
        large = size + sum(n for n in others if n > _LARGE) if size > _LARGE else 0
        is_over = size + sum(others) > whole or large > _LARGE_SHARE * whole
        if must_fit and is_over and size > own.get(slot, 0):
            raise NoRoomError
        own[slot] = size


def holds_uploads() -> bool:
    return bool(_kept or _promised)


def has_room_for_helper() -> bool:
    return not holds_uploads() or spare(with_helpers=False) >= _HELPER
