"""The kinds of setting: what each may hold, and how it reads a link's text.

Lessons declare them through `settings`, and a host has one widget for each.
"""

import math
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, TypeVar

from mlviz.course.links import as_text

N = TypeVar("N", int, float)


@dataclass(frozen=True)
class Fold:
    """A section that opens on a click. `icon` is the name of a Material symbol."""

    label: str
    icon: str | None = None
    key: str | None = None
    """Keeps it open when its label changes."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Declaration:
    key: str | None = None
    when: Callable[[Any], object] | None = None
    """Is given the other fields. While it is false, the setting is absent and at its default."""
    fold: Fold | None = None


@dataclass(frozen=True, eq=False)
class Composite(Declaration):
    read: Callable[[Any], Any]


@dataclass(frozen=True, eq=False)
class Depending(Declaration):
    declare: Callable[[Any], Any]


@dataclass(frozen=True, eq=False)
class Setting(Declaration):
    """One value under one query key."""

    label: str
    default: Any
    help: str | None = field(default=None, kw_only=True)
    disabled: bool = field(default=False, kw_only=True)

    def parse(self, text: str) -> Any:
        """Raises ValueError for nonsense."""
        raise NotImplementedError

    def describe(self) -> str:
        """The values that a link may give, as Markdown."""
        raise NotImplementedError

    def offers(self, value: Any) -> bool:
        """Whether its widget could have given this value."""
        return True


@dataclass(frozen=True, eq=False)
class Slider(Setting):
    low: float
    high: float
    step: float
    format: str

    def parse(self, text: str) -> float:
        notch = round((within(float(text), self.low, self.high) - self.low) / self.step)
        return type(self.step)(round(min(self.high, self.low + notch * self.step), 10))

    def describe(self) -> str:
        return f"{self.low:,g} to {self.high:,g}, in steps of {self.step:g}"


@dataclass(frozen=True, eq=False)
class Ladder(Setting):
    rungs: tuple[float, ...]
    width: int | None

    def parse(self, text: str) -> float:
        value = within(float(text), min(self.rungs), max(self.rungs))
        return round(value) if all(isinstance(rung, int) for rung in self.rungs) else value

    def describe(self) -> str:
        return f"{min(self.rungs):,g} to {max(self.rungs):,g}"


@dataclass(frozen=True, eq=False)
class WholeNumber(Setting):
    low: int
    high: int

    def parse(self, text: str) -> int:
        return within(int(text), self.low, self.high)

    def describe(self) -> str:
        return f"{self.low:,} to {self.high:,}"


@dataclass(frozen=True, eq=False)
class Choice(Setting):
    labels: Mapping[Any, str]
    style: Literal["menu", "buttons", "radio", "pills"] = "menu"

    def parse(self, text: str) -> Any:
        return _one_of(self.labels, text)

    def describe(self) -> str:
        return _listed(self.labels)

    def offers(self, value: Any) -> bool:
        return value in self.labels


@dataclass(frozen=True, eq=False)
class Choices(Setting):
    labels: Mapping[Any, str]
    style: Literal["pills", "menu"] = "pills"

    def parse(self, text: str) -> tuple[Any, ...]:
        chosen = [_one_of(self.labels, part) for part in text.split(",") if part]
        return tuple(option for option in self.labels if option in chosen)

    def describe(self) -> str:
        return f"Any of {_listed(self.labels)}, with commas between"


@dataclass(frozen=True, eq=False)
class Toggle(Setting):
    def parse(self, text: str) -> bool:
        return parse_flag(text)

    def describe(self) -> str:
        return _listed([False, True])


@dataclass(frozen=True, eq=False)
class Words(Setting):
    """One line of free text. A link gives no more than its box could hold."""

    most: int

    def parse(self, text: str) -> str:
        return re.sub(r"[\x00-\x1f\x7f]", " ", text[: self.most])

    def describe(self) -> str:
        return f"Text of up to {self.most:,} characters"


@dataclass(frozen=True, eq=False)
class Stored(Setting):
    values: str
    reader: Callable[[str], Any]
    is_work: bool = False

    def parse(self, text: str) -> Any:
        return self.reader(text)

    def describe(self) -> str:
        return self.values


def within(value: N, low: float, high: float) -> N:
    if not (math.isfinite(value) and low <= value <= high):
        raise ValueError("out of range")
    return value


def parse_flag(text: str) -> bool:
    return _one_of([False, True], text)


def _one_of(options: Iterable[Any], text: str) -> Any:
    for option in options:
        if as_text(option) == text:
            return option
    raise ValueError("not one of the options")


def _listed(options: Iterable[Any]) -> str:
    return ", ".join(f"`{as_text(option)}`" for option in options)
