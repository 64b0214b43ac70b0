"""Heavy work waits its turn here. A light change never does.

Work on uploads has a queue of its own, so a class's tables hold up nobody's slider. It stays in the
server's process, one job at a time, where `memory` can vouch for it.
"""

import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import TypeVar

from mlviz.data import room
from mlviz.ui import memory, sessions, turns
from mlviz.ui.turns import Turns
from mlviz.ui.workers import helper

T = TypeVar("T")

_HEAD_START_SECONDS = 60
_PAUSE_SHARE, _LONGEST_PAUSE = 4, 1.0  # so that even a full server spends some time on uploads
_LOOK_SECONDS = 0.02

uploads = Turns(seats=1)
lessons = Turns(seats=4)  # three for the helper, and one for the server itself


def run(task: Callable[[], T], shown: bool) -> T:
    """Runs a lesson's slow work, such as training a network."""
    with _turn(lessons, shown):
        if memory.holds_uploads() and sessions.is_shared() and memory.spare() < 0:
            helper.stop()
        return helper.run(task)


@contextmanager
def for_upload(shown: bool, brought: float | None = None) -> Iterator[None]:
    """Inside, `room` is the server's. `brought` is the time at which a file to read came in."""
    # Reading goes before fitting: it is quick, and a file that waits takes up memory.
    since = None if brought is None else brought - _HEAD_START_SECONDS
    turns.shared.step_aside()
    with _turn(uploads, shown, since), room.within(job := _Job()):
        try:
            job.give_way()
            yield
        finally:
            memory.release(job)


class _Job(room.Room):
    def __init__(self) -> None:
        # As if the job before had been part of this one, so that there is a pause between them.
        self._resumed = time.monotonic() - _LONGEST_PAUSE

    def take(self, least: int, most: int) -> int:
        return memory.promise(self, least, most, helper.stop) if sessions.is_shared() else most

    def give_way(self) -> None:
        """Python shares its time among threads so that a busy one slows all others many times."""
        now = time.monotonic()
        until = now + min(_PAUSE_SHARE * (now - self._resumed), _LONGEST_PAUSE)
        while sessions.running() > len(uploads) and time.monotonic() < until:
            time.sleep(_LOOK_SECONDS)
        self._resumed = time.monotonic()


def place_in_words(place: int) -> str:
    where = "next" if place == 1 else f"number {place:,}"
    return f"The server is busy, and you are {where} in the queue. You need only wait."


@contextmanager
def _turn(queue: Turns, shown: bool, since: float | None = None) -> Iterator[None]:
    with ExitStack() as held:
        with sessions.passing_note() as say:

            def tell(place: int) -> None:
                if shown:
                    say(place_in_words(place))

            held.enter_context(queue.taken(since or time.monotonic(), tell))
        yield
