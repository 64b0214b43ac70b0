"""Declares settings. One declaration gives a widget, a query key, a check and a documented row.

    @dataclass(frozen=True)
    class Settings:
        rate: float = ladder("Learning rate", (0.1, 0.3, 1.0), 0.3)

A field's name is its query key, unless `key` gives another. Like `dataclasses.field`, these
functions are typed as the value that the field will hold; `Form` turns them into it.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, TypedDict, TypeVar, Unpack, cast

from mlviz.course import kinds
from mlviz.course.kinds import Fold as Fold

if TYPE_CHECKING:
    from mlviz.course.form import Form

T = TypeVar("T")
N = TypeVar("N", int, float)

_LARGEST_SEED = 999_999
_MOST_COORDINATES = 200


class Placing(TypedDict, total=False):
    """See `kinds.Declaration`."""

    key: str
    when: Callable[[Any], object]
    fold: Fold | None


class Options(Placing, total=False):
    help: str
    disabled: bool


def number(
    label: str, low: N, high: N, default: N, step: N, format: str = "", **options: Unpack[Options]
) -> N:
    """A slider. `format` is "percent", or like "%.1f"."""
    return cast(N, kinds.Slider(label, default, low, high, step, format, **options))


def ladder(
    label: str, rungs: Sequence[N], default: N, width: int | None = None, **options: Unpack[Options]
) -> N:
    """A slider over uneven values, such as learning rates. A link may give one between two."""
    return cast(N, kinds.Ladder(label, default, tuple(rungs), width, **options))


def integer(label: str, low: int, high: int, default: int, **options: Unpack[Options]) -> int:
    """A box to type a whole number in."""
    return cast(int, kinds.WholeNumber(label, default, low, high, **options))


def random_seed(label: str = "Seed", **placing: Unpack[Placing]) -> int:
    remark = "Each number gives other random choices. The same number gives the same picture."
    return integer(label, 0, _LARGEST_SEED, 0, help=remark, **placing)


def choice(
    label: str,
    labels: Mapping[T, str],
    default: T | None = None,
    style: Literal["menu", "buttons", "radio"] = "menu",
    **options: Unpack[Options],
) -> T:
    """One key of `labels`, the first by default. Links hold the key, so labels may be reworded."""
    usual = next(iter(labels)) if default is None else default
    return cast(T, kinds.Choice(label, usual, labels, style, **options))


def choices(label: str, labels: Mapping[T, str], **options: Unpack[Options]) -> tuple[T, ...]:
    """Any number of the keys of `labels`, in their order there, and all of them by default."""
    return cast(tuple[T, ...], kinds.Choices(label, tuple(labels), labels, **options))


def flag(label: str, default: bool = False, **options: Unpack[Options]) -> bool:
    return cast(bool, kinds.Toggle(label, default, **options))


def words(label: str, default: str, most: int, **options: Unpack[Options]) -> str:
    """A box to type a line of text in, of at most `most` characters. It may be left empty."""
    return cast(str, kinds.Words(label, default, most, **options))


def stored(
    label: str,
    values: str,
    parse: Callable[[str], T],
    default: T,
    is_work: bool = False,
    **placing: Unpack[Placing],
) -> T:
    """A setting with no widget, such as one that a gesture stores.

    `values` says in words what it may hold, and `parse` raises ValueError for anything else.
    No experiment resets one that `is_work`, such as a drawing.
    """
    return cast(T, kinds.Stored(label, default, values, parse, is_work, **placing))


def switch(label: str, **placing: Unpack[Placing]) -> bool:
    """A flag with no widget, off by default."""
    return stored(label, "`0`, `1`", kinds.parse_flag, False, **placing)


def row_number(label: str, count: int, **placing: Unpack[Placing]) -> int | None:
    """One of `count` things, which a click has picked. None if there is none."""
    values = f"0 to {count - 1:,}"
    return stored(label, values, lambda text: range(count).index(int(text)), None, **placing)


def coordinates(
    label: str,
    count: int | None,
    reach: float,
    default: tuple[float, ...] = (),
    **placing: Unpack[Placing],
) -> tuple[float, ...]:
    """`count` numbers that a gesture has stored, or up to 200, each within ±`reach`."""

    def parse(text: str) -> tuple[float, ...]:
        values = tuple(kinds.within(float(part), -reach, reach) for part in text.split(","))
        kinds.within(len(values), count or 1, count or _MOST_COORDINATES)
        return values

    values = f"{count or f'Up to {_MOST_COORDINATES}'} numbers within ±{reach:,.10g}"
    return stored(label, values, parse, default, **placing)


def group(settings: type[T], **placing: Unpack[Placing]) -> T:
    """Another dataclass of settings, as one field."""
    return composite(lambda form: form.fill(settings), **placing)


def composite(read: Callable[["Form"], T], **placing: Unpack[Placing]) -> T:
    """A value that `read` makes of several settings, uploads and buttons."""
    return cast(T, kinds.Composite(read, **placing))


def depending(declare: Callable[[Any], T], **placing: Unpack[Placing]) -> T:
    """A setting whose declaration depends on the other fields, which `declare` is given.

    It may also give a plain value, which the field then holds.
    """
    return cast(T, kinds.Depending(declare, **placing))
