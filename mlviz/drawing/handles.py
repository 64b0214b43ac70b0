"""What the pointer can do in a panel. `name` is how the page hears of a gesture."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from numpy.typing import ArrayLike

from mlviz.drawing.marks import Numbers, Part
from mlviz.drawing.palette import INK, PURPLE


@dataclass(frozen=True)
class Scrub(Part):
    """Dragging moves a live axis to the frame whose place on `track` is nearest.

    `track` is (frames, 2), shown as a knob, or (frames,) of x values, shown as a vertical line.
    Of several in a panel, the one nearest to the press is dragged.
    """

    track: Numbers
    axis: int = 0
    color: str = PURPLE
    label: str | None = None
    bold: bool = True
    """False draws a thin cursor without a knob."""


@dataclass(frozen=True)
class Grips:
    """Draggable points (n, 2), all reported on release.

    "line" joins two grips by a whole line. "normal" takes a foot and a tip, and shows the
    arrow between them and the line across its foot.
    """

    name: str
    xy: ArrayLike
    shape: Literal["points", "line", "normal"] = "points"
    color: str = PURPLE
    label: str | None = None


@dataclass(frozen=True)
class Pen:
    """Reports a click, a brush stroke or a lasso on release. `radius` is in data units.

    With a `tool` name the pen works only while that button in the panel's header is chosen.
    """

    name: str
    mode: Literal["click", "brush", "lasso"] = "click"
    tool: str | None = None
    radius: float = 0.0
    color: str = INK
    opacity: float = 0.5


Handle: TypeAlias = Scrub | Grips | Pen
