"""One cache for every lesson's results, bounded by size."""

import hashlib
import io
import pickle
import threading
from collections import OrderedDict
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import wraps
from types import FunctionType
from typing import Any, ParamSpec, TypeVar

import streamlit as st

from mlviz.figures._marks import Shared

P = ParamSpec("P")
T = TypeVar("T")

_PRIVATE = "mlviz_private_cache"
_SHARED_BYTES, _PRIVATE_BYTES = 24_000_000, 8_000_000
_LEAST_WEIGHT = 50_000  # which also bounds the number of entries


@dataclass
class _Entry:
    lock: threading.Lock = field(default_factory=threading.Lock)
    weight: int = _LEAST_WEIGHT
    ready: bool = False
    value: Any = None


class _Store:
    """Drops the least recently used entries. Visitors who ask together share one computation."""

    def __init__(self, capacity: int) -> None:
        self._capacity = capacity
        self._entries: OrderedDict[bytes, _Entry] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, key: bytes, compute: Callable[[], T]) -> T:
        with self._lock:
            entry = self._entries.setdefault(key, _Entry())
            self._entries.move_to_end(key)
        if not entry.ready:
            try:
                with st.spinner("Working it out…"), entry.lock:
                    if not entry.ready:
                        entry.value = compute()
                        entry.weight, entry.ready = _weigh(entry.value), True
            finally:
                self._trim()
        return entry.value

    def _trim(self) -> None:
        with self._lock:
            total = sum(entry.weight for entry in self._entries.values())
            while total > self._capacity and len(self._entries) > 1:
                total -= self._entries.popitem(last=False)[1].weight


_shared = _Store(_SHARED_BYTES)


def cached(function: Callable[P, T]) -> Callable[P, T]:
    """Remembers results by the whole content of the arguments. Treat a result as read-only.

    Streamlit's own caches hash only a sample of a large array, and would serve stale results.
    """
    name = (function.__code__.co_filename, function.__qualname__)

    @wraps(function)
    def remembered(*args: P.args, **kwargs: P.kwargs) -> T:
        key = hashlib.sha256(pickle.dumps((name, args, kwargs))).digest()
        return st.session_state.get(_PRIVATE, _shared).get(key, lambda: function(*args, **kwargs))

    return remembered


def keep_private() -> None:
    """Call before using an upload: from then on this visitor's results stay in their session."""
    st.session_state.setdefault(_PRIVATE, _Store(_PRIVATE_BYTES))


def is_private() -> bool:
    return _PRIVATE in st.session_state


class _Scales(pickle.Pickler):
    def reducer_override(self, part: object) -> Any:
        """Leaves out what the whole process holds anyway."""
        is_local = isinstance(part, FunctionType) and "<" in part.__qualname__
        return (int, ()) if is_local or isinstance(part, Shared) else NotImplemented


def _weigh(value: object) -> int:
    """The pickled size, with arrays counted but not copied."""
    rest = io.BytesIO()
    arrays: list[pickle.PickleBuffer] = []
    _Scales(rest, protocol=5, buffer_callback=arrays.append).dump(value)
    return _LEAST_WEIGHT + rest.tell() + sum(memoryview(array).nbytes for array in arrays)
