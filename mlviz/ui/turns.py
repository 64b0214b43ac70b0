"""Makes visitors take turns, so that a full server slows down evenly for all of them.

Python runs one thread at a time. With dozens at work together, each is late, and so is the thread
that sends their answers.
"""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

SEATS = 4  # more than one, since some only wait for the helper process
SLICE_SECONDS = 0.5  # after that a slow computation goes on, but gives up its seat
_POLL_SECONDS = 0.5


@dataclass(eq=False)
class _Ticket:
    since: float
    called: threading.Event = field(default_factory=threading.Event)


class Turns:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._waiting: list[_Ticket] = []
        self._seated: dict[_Ticket, float] = {}

    @contextmanager
    def taken(self, since: float, meanwhile: Callable[[], None]) -> Iterator[None]:
        """Whoever has waited `since` the earliest time goes first.

        `meanwhile` is called now and then during the wait. If it raises, the place is given up.
        """
        ticket = _Ticket(since)
        try:
            with self._lock:
                self._waiting.append(ticket)
            self._fill_seats()
            while not ticket.called.wait(_POLL_SECONDS):
                self._fill_seats()
                meanwhile()
            yield
        finally:
            with self._lock:
                self._seated.pop(ticket, None)
                if not ticket.called.is_set():
                    self._waiting.remove(ticket)
            self._fill_seats()

    def _fill_seats(self) -> None:
        with self._lock:
            now = time.monotonic()
            taken = sum(now - began < SLICE_SECONDS for began in self._seated.values())
            self._waiting.sort(key=lambda ticket: ticket.since)
            for ticket in self._waiting[: max(0, SEATS - taken)]:
                self._waiting.remove(ticket)
                self._seated[ticket] = now
                ticket.called.set()


shared = Turns()
