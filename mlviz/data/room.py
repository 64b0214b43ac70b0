"""Heavy work says here what memory it needs, and where it can pause.

Only a server that several people share ever refuses, or makes it wait.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from mlviz.errors import InputError


class NoRoomError(InputError):
    """Says nothing about the data, so it must never be kept as a result."""

    def __init__(self) -> None:
        super().__init__(
            "The server does not have enough free memory for this just now, because other people "
            "are using it too. Try again in a few minutes, or use a smaller file."
        )


class Room:
    """That of somebody who has the machine to themselves."""

    def take(self, least: int, most: int) -> int:
        return most

    def give_way(self) -> None:
        return


_OWN = Room()
_room = ContextVar("room", default=_OWN)


def take(least: int, most: int = 0) -> int:
    """The bytes that may be taken on top of those in use. Each call replaces the one before."""
    return _room.get().take(least, max(least, most))


def give_way() -> None:
    _room.get().give_way()


@contextmanager
def within(room: Room) -> Iterator[None]:
    token = _room.set(room)
    try:
        yield
    finally:
        _room.reset(token)
