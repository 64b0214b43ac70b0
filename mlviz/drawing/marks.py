"""What the player paints. Any attribute of a mark may be `Moving`."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from mlviz.drawing import wire
from mlviz.drawing.palette import CLASSES, GREYS, INK, PROBABILITY, SYMBOLS


@dataclass(frozen=True)
class Moving:
    """Numbers or text with one leading dimension for each live axis named in `along`.

    A dimension shorter than its axis holds key frames, spread evenly from the first frame to
    the last. Floats are interpolated unless `jump`; integers and text take the nearest frame.
    `bits` rounds floats to that many bits over their range, to send less.
    """

    values: Any
    along: tuple[int, ...] = (0,)
    bits: Literal[8, 10, 16] | None = None
    jump: bool = False

    def encode(self, packer: wire.Packer) -> Any:
        values = packer.array(np.asarray(self.values), self.bits)
        return {"moving": values, "along": self.along, "jump": self.jump}


@dataclass(frozen=True, eq=False)
class Shared:
    """A large still array that reaches a browser once. Keep one instance for the process."""

    values: np.ndarray

    @cached_property
    def parcel(self) -> wire.Parcel:
        return wire.pack(self.values, effort=6)[0]

    def encode(self, packer: wire.Packer) -> Any:
        return packer.share(self.parcel)

    def stand_in(self) -> "Shared":
        """Only its name, for a scene that another process packs. See `Animation.holding`."""
        empty = type(self)(np.empty(0))
        vars(empty)["parcel"] = replace(self.parcel, content=b"")
        return empty


@dataclass(frozen=True)
class Product:
    """The matrix product (n, k) @ (k, m): many points under a moving linear map, sent cheaply."""

    left: ArrayLike | Moving
    right: ArrayLike | Moving


Numbers: TypeAlias = ArrayLike | Moving | Product
Words: TypeAlias = str | Moving
Extent: TypeAlias = tuple[float, float, float, float]


@dataclass(frozen=True)
class Part:
    """A tour shows or hides a part by its `name`, which several parts may share."""

    name: str = field(default="", kw_only=True)


@dataclass(frozen=True)
class Points(Part):
    """Markers at `xy` (n, 2), or (n, 3) in a `Space`.

    `classes` (n,) indexes `colors` and `symbols`; a negative class hides the point. `hollow`,
    `ringed` and `dimmed` are masks (n,). `size` is a radius in pixels, for all or for each.
    With `sprites` (n, h, w) of uint8, hovering shows a point's image under the caption
    `notes[note_index[i]]`, and zooming in turns the markers into the images.
    """

    xy: Numbers
    classes: Numbers = 0
    colors: Sequence[str] = CLASSES
    symbols: Sequence[str] = SYMBOLS
    size: Numbers = 4.0
    opacity: Numbers = 0.85
    hollow: Numbers | None = None
    ringed: Numbers | None = None
    ring_color: str = INK
    dimmed: Numbers | None = None
    sprites: Shared | np.ndarray | None = None
    notes: Sequence[str] | None = None
    note_index: Numbers | None = None
    pickable: bool = False
    """A click or lasso on the panel reports which of these points it picked."""
    cells: Numbers | None = None
    """The cell (n,) that counts each point, numbered row by row, in the `Table` that `lights`."""


@dataclass(frozen=True)
class Paths(Part):
    """One polyline (k, 2) or many (m, k, 2); 3 columns in a `Space`. A nan breaks a line.

    `classes` (m,) indexes `color` when that is a list; a negative class hides the path.
    `width` and `opacity` are for all or for each. `fill` is the opacity of the closed shape.
    `upto` draws as far as that vertex, fractions included, and ends in a dot.
    """

    xy: Numbers
    color: str | Sequence[str] = INK
    classes: Numbers = 0
    width: Numbers = 3.0
    opacity: Numbers = 1.0
    fill: Numbers = 0.0
    dashed: bool = False
    arrow: bool = False
    upto: Numbers | None = None
    label: Words | None = None
    """Written at the end of the last path."""


@dataclass(frozen=True)
class Line(Part):
    """The whole line a·x + b·y + c = 0 for `theta` = (a, b, c); nothing when a = b = 0."""

    theta: Numbers
    color: str = INK
    width: float = 3.5
    opacity: float = 1.0
    dashed: bool = False
    label: Words | None = None


@dataclass(frozen=True)
class Ramp(Part):
    """Shades the plane by z = a·x + b·y + c: `colors` at `values`, sampled evenly over `span`."""

    theta: Numbers
    span: tuple[float, float]
    values: ArrayLike
    colors: Sequence[str] = PROBABILITY


@dataclass(frozen=True)
class Field(Part):
    """A grid (h, w) over `extent` = (x0, x1, y0, y1), the cells' outer edges; row 0 is at y0.

    Values from `domain`[0] to `domain`[1] run through `colors`; nan is clear. With `domain`
    None, values index `colors`. `level` draws the contour at that value.
    """

    values: Numbers
    extent: Extent | Moving | None = None
    """By default (0, w, 0, h)."""
    colors: Sequence[str] = GREYS
    domain: Numbers | None = (0.0, 1.0)
    opacity: Numbers = 1.0
    smooth: bool = True
    level: Numbers | None = None
    level_color: str = INK


@dataclass(frozen=True)
class Image(Part):
    """uint8 pixels (h, w), (h, w, 3) or (h, w, 4), placed like a `Field`."""

    pixels: Numbers | Shared
    extent: Extent | Moving | None = None
    opacity: Numbers = 1.0
    smooth: bool = False


@dataclass(frozen=True)
class Surface(Part):
    """Heights (h, w) at the corners of an even grid over `extent`, in a `Space`; nan is a hole."""

    heights: Numbers
    extent: Extent
    colors: Sequence[str]
    domain: Numbers = (0.0, 1.0)
    opacity: Numbers = 0.6


@dataclass(frozen=True)
class Labels(Part):
    """Plain text at `xy` (n, 2), or (n, 3) in a `Space`, moved by `shift` pixels right and up."""

    xy: Numbers
    texts: Sequence[str] | Moving
    color: str | Sequence[str] = INK
    size: float = 1.0
    """Relative to the player's text."""
    align: Literal["left", "center", "right"] = "center"
    shift: tuple[float, float] = (0, 0)
    opacity: Numbers = 1.0
    optional: bool = False
    """Leaves out a text that would cover an earlier one, rather than move it."""


Mark: TypeAlias = Points | Paths | Line | Ramp | Field | Image | Surface | Labels
