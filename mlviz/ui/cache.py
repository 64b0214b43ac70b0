"""One cache for every lesson's results, bounded by size."""

import hashlib
import io
import math
import pickle
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial, wraps
from types import FunctionType
from typing import Any, ParamSpec, TypeVar

import streamlit as st

from mlviz.drawing.marks import Shared
from mlviz.figures.animation import Animation, call_and_pack
from mlviz.ui import helper, sessions

P = ParamSpec("P")
T = TypeVar("T")

_PRIVATE = "mlviz_private_cache"
_SHARED_BYTES, _PRIVATE_BYTES = 24_000_000, 8_000_000
_LEAST_WEIGHT = 50_000  # which also bounds the number of entries


@dataclass
class _Entry:
    lock: threading.Lock = field(default_factory=threading.Lock)
    weight: int = _LEAST_WEIGHT
    seconds: float = 0.0
    credit: float = math.inf
    ready: bool = False
    value: Any = None


class _Store:
    """Visitors who ask together share one computation.

    Entries go in the order of their last use, except that one stays the longer, the more time
    it saves for its size (Cao and Irani's GreedyDual-Size). So a class's stream of seeded scenes
    does not flush out the slow results that everybody needs.
    """

    def __init__(self, capacity: int) -> None:
        self._capacity = capacity
        self._entries: dict[bytes, _Entry] = {}
        self._floor = 0.0  # the credit of the entry that went last
        self._lock = threading.Lock()

    def get(self, key: bytes, compute: Callable[[], T]) -> T:
        with self._lock:
            entry = self._entries.setdefault(key, _Entry())
        try:
            if not entry.ready:
                with st.spinner("Working it out…"), entry.lock:
                    if not entry.ready:
                        began = time.perf_counter()
                        entry.value = compute()
                        entry.seconds = time.perf_counter() - began
                        entry.weight, entry.ready = _weigh(entry.value), True
        finally:
            self._make_room_for(entry)
        return entry.value

    def _make_room_for(self, used: _Entry) -> None:
        with self._lock:
            used.credit = math.inf
            total = sum(entry.weight for entry in self._entries.values())
            while total > self._capacity:
                key, entry = min(self._entries.items(), key=lambda item: item[1].credit)
                if entry.credit == math.inf:
                    break
                del self._entries[key]
                total, self._floor = total - entry.weight, entry.credit
            used.credit = self._floor + used.seconds / used.weight


_shared = _Store(_SHARED_BYTES)


def cached(function: Callable[P, T]) -> Callable[P, T]:
    """Remembers results by the whole content of the arguments. Treat a result as read-only.

    Streamlit's own caches hash only a sample of a large array, and would serve stale results.
    """
    return _remembering(function, partial(call_and_pack, function))


def heavy(function: Callable[P, T]) -> Callable[P, T]:
    """`cached`, for a function that `helper.run` can take."""
    return _remembering(function, partial(helper.run, call_and_pack, function))


def _remembering(function: Callable[P, T], compute: Callable[..., T]) -> Callable[P, T]:
    name = (function.__code__.co_filename, function.__qualname__)

    @wraps(function)
    def remembered(*args: P.args, **kwargs: P.kwargs) -> T:
        key = hashlib.sha256(pickle.dumps((name, args, kwargs))).digest()
        return st.session_state.get(_PRIVATE, _shared).get(key, lambda: compute(*args, **kwargs))

    return remembered


def keep_private() -> None:
    """Call before using an upload: from then on this visitor's results stay in their session."""
    st.session_state.setdefault(_PRIVATE, _Store(_PRIVATE_BYTES))
    sessions.mark_private()


def is_private() -> bool:
    return _PRIVATE in st.session_state


class _Scales(pickle.Pickler):
    def reducer_override(self, part: object) -> Any:
        """Leaves out what the whole process holds anyway."""
        if isinstance(part, Animation):
            return list, ((part.view, part.axes, part.parcels[0]),)
        is_local = isinstance(part, FunctionType) and "<" in part.__qualname__
        return (int, ()) if is_local or isinstance(part, Shared) else NotImplemented


def _weigh(value: object) -> int:
    """The pickled size, with arrays counted but not copied."""
    rest = io.BytesIO()
    arrays: list[pickle.PickleBuffer] = []
    _Scales(rest, protocol=5, buffer_callback=arrays.append).dump(value)
    return _LEAST_WEIGHT + rest.tell() + sum(memoryview(array).nbytes for array in arrays)
