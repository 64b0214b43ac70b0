"""What a page shows around its picture. A host knows how to draw each of these, and no lesson."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

from mlviz.course.kinds import Choice, Fold, Setting
from mlviz.course.links import Change

if TYPE_CHECKING:
    import numpy as np
    import pandas as pd

    from mlviz.course.inputs.table import Loaded


@dataclass(frozen=True)
class Control:
    """A widget that shows `value`. `store` says what a new value changes."""

    name: str
    setting: Setting
    value: Any
    store: Callable[[Any], Change]
    hides_label: bool = False


@dataclass(frozen=True)
class Text:
    """Markdown. Pass a student's own words through `text.plain` first."""

    markdown: str
    style: Literal["body", "caption", "info", "warning"] = "caption"
    icon: str | None = None


@dataclass(frozen=True)
class Button:
    label: str
    change: Change
    help: str | None = None
    icon: str | None = None
    disabled: bool = False
    is_wide: bool = False
    is_primary: bool = False
    needs_app: bool = False
    """Whether pictures that were made beforehand cannot honour it."""


@dataclass(frozen=True)
class Link:
    """Leads to another lesson. One that quotes the player's position must be a button."""

    label: str
    slug: str
    query: Mapping[str, str]
    icon: str | None = None
    is_button: bool = False
    needs_app: bool = False


@dataclass(frozen=True)
class Download:
    """`make` is called only on a click."""

    label: str
    file_name: str
    make: Callable[[], bytes | str]
    icon: str | None = "download"
    disabled: bool = False


@dataclass(frozen=True)
class Sheet:
    """A table to scroll through, `height` pixels high. `missing` stands in its empty cells."""

    frame: "pd.DataFrame"
    height: int
    missing: str | None = None


@dataclass(frozen=True)
class TableUpload:
    """Puts a table into the uploads, under `slot`. `accept` may refuse it with an InputError.

    The slot also names the table to the visitor, as in "your scores".
    """

    slot: str
    label: str
    accept: Callable[["Loaded"], Change]


@dataclass(frozen=True)
class PhotoUpload:
    """Puts a photo into the uploads, under `slot`, and then makes `change`."""

    slot: str
    label: str
    change: Change


@dataclass(frozen=True)
class RunUmap:
    """A button that queues `points()` for UMAP. The finished map comes back among the uploads."""

    request: Hashable
    """Says what is mapped, and comes back with the map."""
    points: Callable[[], "np.ndarray"]
    n_neighbors: int
    min_dist: float = 0.1
    seed: int = 0
    key: str | None = None
    """For public points: a query key that is 1 while the map is of these settings, so that a link
    runs it again. Visitors then share maps, and a map stays in view when a setting moves."""
    axis: str | None = None
    """The live axis to play when the map is done, unless the link gives a position on it."""
    disabled: bool = False
    caption: str = ""
    when_off: str = ""
    """What to add to the reason, on a server that runs no UMAP."""


@dataclass(frozen=True)
class Picture:
    """The place of the scene's player."""


@dataclass(frozen=True)
class Folded:
    fold: Fold
    items: Sequence["Item"]


@dataclass(frozen=True)
class Row:
    """Items side by side. A `is_tight` row has small gaps, and an `is_single` one never wraps."""

    items: Sequence["Item"]
    is_tight: bool = False
    is_single: bool = False


@dataclass(frozen=True)
class Columns:
    columns: Sequence[Sequence["Item"]]
    widths: Sequence[float] = field(kw_only=True)


Item: TypeAlias = (
    Control
    | Text
    | Button
    | Link
    | Download
    | Sheet
    | TableUpload
    | PhotoUpload
    | RunUmap
    | Picture
    | Folded
    | Row
    | Columns
)
PICTURE = Picture()


def menu(
    name: str,
    label: str,
    labels: Mapping[Any, str],
    value: Any,
    store: Callable[[Any], Change],
    help: str | None = None,
) -> Control:
    """A menu with no query key of its own: `store` turns its pick into other settings."""
    return Control(name, Choice(label, value, labels, help=help), value, store)


def walk(items: Iterable[Item]) -> Iterator[Item]:
    """Every item, those inside others included."""
    for item in items:
        yield item
        if isinstance(item, Folded | Row):
            yield from walk(item.items)
        elif isinstance(item, Columns):
            for column in item.columns:
                yield from walk(column)


def with_folds_joined(items: Iterable[Item]) -> list[Item]:
    """Neighbours in the same fold become one section."""
    joined: list[Item] = []
    for item in items:
        last = joined[-1] if joined else None
        if isinstance(item, Folded) and isinstance(last, Folded) and last.fold == item.fold:
            joined[-1] = Folded(item.fold, [*last.items, *item.items])
        else:
            joined.append(item)
    return joined


def name_of(item: Item) -> str | None:
    """What a tour calls an item that it wants to show."""
    if isinstance(item, Control):
        return item.name
    if isinstance(item, TableUpload | PhotoUpload):
        return f"upload {item.slot}"
    if isinstance(item, Button | Download | Link):
        return item.label
    return "Run UMAP" if isinstance(item, RunUmap) else None
