"""The one cache of every lesson's results. It saves time, and never changes what is shown.

A lesson marks what is worth keeping. Its host says, through `hosted`, where results are kept
and where slow work runs.
"""

import hashlib
import io
import math
import pickle
import threading
import time
from collections.abc import Callable, Hashable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar
from dataclasses import dataclass, field, replace
from functools import partial, wraps
from types import FunctionType
from typing import Any, ParamSpec, TypeVar
from weakref import WeakSet

from mlviz.data import room
from mlviz.drawing.marks import Shared
from mlviz.figures.animation import Animation

P = ParamSpec("P")
T = TypeVar("T")

SHARED_BYTES, PRIVATE_BYTES = 24_000_000, 8_000_000
ALL_PRIVATE_BYTES = 40_000_000
_LEAST_WEIGHT = 50_000  # which also bounds the number of entries


@dataclass
class _Entry:
    lock: threading.Lock = field(default_factory=threading.Lock)
    weight: int = _LEAST_WEIGHT
    seconds: float = 0.0
    credit: float = math.inf
    ready: bool = False
    value: Any = None


class Store:
    """Visitors who ask together share one computation.

    Entries go in the order of their last use, except that one stays the longer, the more time
    it saves for its size (Cao and Irani's GreedyDual-Size). So a class's stream of seeded scenes
    does not flush out the slow results that everybody needs.
    """

    def __init__(self, capacity: int) -> None:
        self._capacity = capacity
        self._entries: dict[Hashable, _Entry] = {}
        self._resident: dict[Hashable, _Entry] = {}
        self._floor = 0.0  # the credit of the entry that went last
        self._lock = threading.Lock()

    def get(self, key: Hashable, compute: Callable[[], T], seconds: float = 0.0) -> T:
        """`seconds` is time that the result has cost already."""
        with self._lock:
            entry = self._entries.setdefault(key, _Entry(seconds=seconds))
        try:
            if _fill(entry, compute):
                entry.weight = _weigh(entry.value)
        finally:
            self._make_room_for(entry)
        return entry.value

    def get_for_good(self, key: Hashable, compute: Callable[[], T]) -> T:
        entry = self._resident.setdefault(key, _Entry())
        _fill(entry, compute)
        return entry.value

    def find(self, key: Hashable) -> Any:
        """The result if it is at hand, or else None."""
        entry = self._entries.get(key)
        return entry.value if entry else None

    def _make_room_for(self, used: _Entry) -> None:
        with self._lock:
            used.credit = math.inf
            self._shrink_to(self._capacity)
            used.credit = self._floor + used.seconds / used.weight

    def _shrink_to(self, capacity: int) -> None:
        total = sum(entry.weight for entry in self._entries.values())
        while total > capacity:
            key, entry = min(self._entries.items(), key=lambda item: item[1].credit)
            if entry.credit == math.inf:
                break
            del self._entries[key]
            total, self._floor = total - entry.weight, entry.credit


shared = Store(SHARED_BYTES)
_private: WeakSet[Store] = WeakSet()
_joining = threading.Lock()


def private_store() -> Store:
    """One visitor's. Each newcomer divides ALL_PRIVATE_BYTES afresh among those who are there."""
    with _joining:
        _private.add(new := Store(PRIVATE_BYTES))
        share = min(PRIVATE_BYTES, ALL_PRIVATE_BYTES // len(_private))
        for store in _private:
            with store._lock:
                store._capacity = share
                store._shrink_to(share)
    return new


@dataclass(frozen=True)
class Host:
    private: Store | None = None
    """Takes the results of a visitor who has uploaded something."""
    run: Callable[[Callable[[], Any]], Any] = lambda task: task()
    """Runs slow work, perhaps in another process."""
    waiting: Callable[[], AbstractContextManager[Any]] = nullcontext
    """Surrounds each wait for a result."""
    turn: Callable[[], AbstractContextManager[Any]] = nullcontext
    """Surrounds heavy work on an upload."""


_NO_HOST = Host()
_host = ContextVar("host", default=_NO_HOST)


@contextmanager
def hosted(host: Host) -> Iterator[None]:
    token = _host.set(host)
    try:
        yield
    finally:
        _host.reset(token)


def cached(function: Callable[P, T]) -> Callable[P, T]:
    """Remembers results by the whole content of the arguments. Treat a result as read-only."""

    @wraps(function)
    def remembered(*args: P.args, **kwargs: P.kwargs) -> T:
        compute = partial(_packed_result, remembered, args, kwargs)
        return _store().get(_key(function, args, kwargs), compute)

    return remembered


def heavy(function: Callable[P, T]) -> Callable[P, T]:
    """`cached`, for a slow function that `elsewhere` can take."""

    @wraps(function)
    def remembered(*args: P.args, **kwargs: P.kwargs) -> T:
        compute = partial(elsewhere, _packed_result, remembered, args, kwargs)
        return _store().get(_key(function, args, kwargs), compute)

    return remembered


def resident(function: Callable[P, T]) -> Callable[P, T]:
    """Keeps results for good and for everybody. Only for bundled data, which is limited."""

    @wraps(function)
    def remembered(*args: P.args, **kwargs: P.kwargs) -> T:
        return shared.get_for_good(_key(function, args, kwargs), partial(function, *args, **kwargs))

    return remembered


def elsewhere(function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Lets the host run a call in another process.

    The call must not take a `Loaded`, and may use the cache only for bundled data.
    """
    return _host.get().run(partial(function, *args, **kwargs))


@contextmanager
def in_turn(size: int = 0) -> Iterator[None]:
    """For heavy work on an upload, which takes `size` bytes. It must not use the cache.

    Raises NoRoomError if the host cannot spare them.
    """
    with _host.get().turn():
        if size:
            room.take(size)
        yield


def _store() -> Store:
    return _host.get().private or shared


def _key(function: Callable[..., Any], *arguments: object) -> bytes:
    name = function.__code__.co_filename, function.__qualname__
    return hashlib.sha256(pickle.dumps((name, arguments))).digest()


def _fill(entry: _Entry, compute: Callable[[], Any]) -> bool:
    """True if this call has computed the value."""
    if entry.ready:
        return False
    host = _host.get()
    # A result that is made from others is still one wait.
    with host.waiting(), hosted(replace(host, waiting=nullcontext)), entry.lock:
        if entry.ready:
            return False
        began = time.perf_counter()
        entry.value = compute()
        entry.seconds += time.perf_counter() - began
        entry.ready = True
        return True


def _packed_result(remembered: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
    """Packs the scene that a function gives, alone or in a tuple, for keeping.

    It takes the decorated function, since only that one can travel to another process by name.
    """

    def packed(part: Any) -> Any:
        return part.packed() if isinstance(part, Animation) else part

    result = remembered.__wrapped__(*args, **kwargs)
    return tuple(map(packed, result)) if type(result) is tuple else packed(result)


class _SizePickler(pickle.Pickler):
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
    _SizePickler(rest, protocol=5, buffer_callback=arrays.append).dump(value)
    return _LEAST_WEIGHT + rest.tell() + sum(memoryview(array).nbytes for array in arrays)
