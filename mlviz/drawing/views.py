"""The parts of a scene and how they are arranged. All text is shown as plain text."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from mlviz.drawing.handles import Handle
from mlviz.drawing.marks import Mark, Moving, Numbers, Part, Words
from mlviz.drawing.palette import INK, PURPLE

Range: TypeAlias = tuple[float, float]


@dataclass(frozen=True)
class Key(Part):
    """A legend entry. `symbol` is a point's symbol, "line", "dashes" or "ring"."""

    label: str
    color: str = INK
    symbol: str = "line"
    hollow: bool = False


@dataclass(frozen=True)
class Panel(Part):
    """A plot: `traces`, in Plotly's format, stand still. `marks` are painted over them in order.

    `x` and `y` are the ranges in view; a reversed `y` puts an image's first row on top.
    `aspect` "grow" keeps equal scales by showing more of the plane, "box" by shrinking the plot.
    """

    title: Words
    x: Range
    y: Range
    marks: Sequence[Mark] = ()
    traces: Sequence[Mapping[str, Any]] = ()
    handles: Sequence[Handle] = ()
    legend: Sequence[Key] = ()
    x_label: str = ""
    y_label: str = ""
    aspect: Literal["free", "grow", "box"] = "free"
    axes: bool = True
    log_x: bool = False
    log_y: bool = False
    x_ticks: Sequence[tuple[float, str]] | None = None
    y_ticks: Sequence[tuple[float, str]] | None = None
    zoom: bool = False
    """Zoom buttons, the plain wheel and pinching. Any "grow" panel zooms with Ctrl + wheel."""


@dataclass(frozen=True)
class Space(Part):
    """A 3-D plot that the pointer turns. The angles are in degrees."""

    title: Words
    x: Range
    y: Range
    z: Range
    marks: Sequence[Mark] = ()
    labels: tuple[str, str, str] = ("", "", "")
    legend: Sequence[Key] = ()
    azimuth: float = -30
    elevation: float = 24


@dataclass(frozen=True)
class Readout:
    """One number. `name` becomes its data-readout attribute; `detail` is a smaller line."""

    name: str
    label: str
    value: Words
    detail: Words | None = None
    color: str | None = None
    lead: bool = False


@dataclass(frozen=True)
class Stats(Part):
    """Readouts in one row, or in a grid of `columns`."""

    readouts: Sequence[Readout]
    columns: int | None = None


@dataclass(frozen=True)
class Caption:
    """A line of text: a formula with its numbers, a remark, or a warning."""

    name: str
    text: Words
    style: Literal["formula", "note", "warning"] = "note"


@dataclass(frozen=True)
class Table(Part):
    """`cells` (rows, columns) of text or integers, each tinted by its `shade` from 0 to 1.

    `names` are the cells' data-readout attributes and `tags` small fixed captions. With `click`,
    choosing a cell reports a gesture of that name whose one point is (row, column).
    """

    title: Words
    rows: Sequence[str]
    columns: Sequence[str]
    cells: Any
    row_title: str = ""
    column_title: str = ""
    shade: Numbers | None = None
    colors: str | Sequence[Sequence[str]] = PURPLE
    names: Sequence[Sequence[str]] | None = None
    tags: Sequence[Sequence[str]] | None = None
    click: str | None = None
    chosen: tuple[int, int] | Moving | None = None
    compact: bool = False
    """Small text, which a table of more than six rows or columns has anyway."""
    units: Sequence[Sequence[str]] | Moving | None = None
    """What each cell counts, in words that follow its number. The tag then comes last."""
    lights: bool = False
    """Pointing at a cell dims the scene's `Points` whose `cells` name another one."""


@dataclass(frozen=True)
class Passage(Part):
    """Running text in `pieces` (n,), each tinted by its `shade` from 0 to 1.

    Only the first `upto` pieces show, and the one at index `chosen` has a frame. Both are integers.
    """

    title: Words
    pieces: Sequence[str] | Moving
    upto: int | Moving | None = None
    chosen: int | Moving | None = None
    shade: Numbers = 0.0
    color: str = PURPLE
    boxed: bool = False
    """Sets each piece apart in a box."""
    lines: int = 1
    """The least room that it takes."""
    size: float = 1.25
    """Relative to the player's text."""


@dataclass(frozen=True)
class Row(Part):
    """Views side by side, sharing the width by `sizes`; 0 means "as much as it needs".

    On a phone a row stacks, `phone_columns` views abreast.
    """

    views: Sequence["View"]
    sizes: Sequence[float] | None = None
    phone_columns: int = 1


@dataclass(frozen=True)
class Column(Part):
    """Views above each other. By default text takes what it needs and plots share the rest."""

    views: Sequence["View"]
    sizes: Sequence[float] | None = None


View: TypeAlias = Panel | Space | Stats | Caption | Table | Passage | Row | Column


def span(*values: ArrayLike, margin: float = 0.06) -> Range:
    """A range that holds all finite `values` with some room to spare, and is never empty."""
    flat = np.concatenate([np.ravel(np.asarray(part, dtype=float)) for part in values])
    finite = flat[np.isfinite(flat)]
    low, high = (float(finite.min()), float(finite.max())) if len(finite) else (0.0, 0.0)
    room = margin * (high - low) if high > low else max(1.0, abs(high) * margin)
    return low - room, high + room
