"""Words for what is wrong with a lecture: the line, the cause and the remedy."""

from collections.abc import Collection, Iterable
from difflib import get_close_matches

from mlviz.errors import InputError

_LONGEST_QUOTE, _MOST_LISTED = 60, 30


class Fault(InputError):
    def __init__(self, line: int, message: str) -> None:
        super().__init__(f"Line {line}: {message}")


def quoted(text: str) -> str:
    shown = "".join(c if c.isprintable() else " " for c in text[:_LONGEST_QUOTE])
    return f"“{shown}{'…' * (len(text) > _LONGEST_QUOTE)}”"


def listed(names: Iterable[str], last: str = "and") -> str:
    *others, final = names
    if len(others) >= _MOST_LISTED:
        others, final = others[:_MOST_LISTED], "others"
    return f"{', '.join(others)} {last} {final}" if others else final


def choose(wrong: str, names: Collection[str]) -> str:
    """The remedy for a name that does not exist."""
    if not names:
        return "It has none, so take this out."
    near = get_close_matches(wrong[:_LONGEST_QUOTE].lower(), names, 1)
    guess = f"Did you mean {quoted(near[0])}? " if near else ""
    return f"{guess}Choose from {listed(sorted(names))}."
