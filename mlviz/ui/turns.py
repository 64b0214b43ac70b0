"""Makes visitors take turns, so that a full server slows down evenly for all of them.

Python runs one thread at a time. With dozens at work together, each is late, and so is the thread
that sends their answers.
"""

import math
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

_POLL_SECONDS = 0.5
_NEAR_THE_FRONT = 10  # those further back look up less often, since each look slows the work


@dataclass(eq=False)
class _Ticket:
    since: float
    thread: int = field(default_factory=threading.get_ident)
    called: threading.Event = field(default_factory=threading.Event)


class Turns:
    def __init__(self, seats: int, slice_seconds: float = math.inf) -> None:
        """After `slice_seconds` a slow computation goes on, but gives up its seat."""
        self.seats, self.slice_seconds = seats, slice_seconds
        self._lock = threading.Lock()
        self._waiting: list[_Ticket] = []
        self._seated: dict[_Ticket, float] = {}

    def __len__(self) -> int:
        return len(self._waiting) + len(self._seated)

    @contextmanager
    def taken(self, since: float, meanwhile: Callable[[int], None]) -> Iterator[None]:
        """Whoever has waited `since` the earliest time goes first.

        During the wait, `meanwhile` is told the place, from 1. If it raises, the place is given up.
        """
        ticket = _Ticket(since)
        try:
            with self._lock:
                self._waiting.append(ticket)
            self._fill_seats()
            place = 0
            while not ticket.called.wait(_POLL_SECONDS * (1 + min(place // _NEAR_THE_FRONT, 3))):
                self._fill_seats()
                with self._lock:
                    place = 0 if ticket.called.is_set() else self._waiting.index(ticket) + 1
                if place:
                    meanwhile(place)
            yield
        finally:
            with self._lock:
                self._seated.pop(ticket, None)
                if not ticket.called.is_set():
                    self._waiting.remove(ticket)
            self._fill_seats()

    def step_aside(self) -> None:
        """Gives up this thread's seat, if it has one, to wait in another queue."""
        with self._lock:
            for ticket in [t for t in self._seated if t.thread == threading.get_ident()]:
                del self._seated[ticket]
        self._fill_seats()

    def _fill_seats(self) -> None:
        with self._lock:
            now = time.monotonic()
            taken = sum(now - began < self.slice_seconds for began in self._seated.values())
            self._waiting.sort(key=lambda ticket: ticket.since)
            for ticket in self._waiting[: max(0, self.seats - taken)]:
                self._waiting.remove(ticket)
                self._seated[ticket] = now
                ticket.called.set()


shared = Turns(seats=4, slice_seconds=0.5)  # more than one, since some only wait for the helper
