"""Panels and marks that the attention scenes share: a digit as a 4 × 4 grid of patches."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from mlviz.drawing.handles import Scrub
from mlviz.drawing.marks import Field, Labels, Mark, Moving, Numbers, Paths, Words
from mlviz.drawing.palette import GREEN, INK, MUTED, PAPER, PURPLE, faded
from mlviz.drawing.pieces.pictures import picture
from mlviz.drawing.views import Panel
from mlviz.figures.animation import Axis

SIDE = 4
TOKENS = SIDE * SIDE
NUMBERS = np.arange(1, TOKENS + 1)
CORNERS = np.column_stack(np.divmod(np.arange(TOKENS), SIDE)[::-1]).astype(float)
CENTRES = CORNERS + 0.5
WHOLE = (0, SIDE, 0, SIDE)
FIRST_PATCH = 7


def patch_axis() -> Axis:
    return Axis("patch", "Patch", NUMBERS, start=FIRST_PATCH, seconds=12, smooth=False)


def boxes(left: ArrayLike, top: ArrayLike, width: ArrayLike, height: ArrayLike) -> np.ndarray:
    """Closed rectangles (..., 5, 2); the arguments broadcast."""
    x0, y0, w, h = (np.asarray(part, float)[..., None] for part in (left, top, width, height))
    return np.stack(np.broadcast_arrays(x0 + w * [0, 1, 1, 0, 0], y0 + h * [0, 0, 1, 1, 0]), -1)


def ink(image: np.ndarray, extent: tuple[float, float, float, float] = WHOLE) -> Field:
    """A digit in the theme's own ink, so that shading shows on it in both themes."""
    return Field(image, extent, (faded(INK, 0), faded(INK, 0.8)), (0, 255), smooth=False)


def shading(weights: np.ndarray, along: tuple[int, ...] | None, **options: Any) -> Field:
    """By the root of the weight, so that an even 1/16 still shows."""
    roots = np.sqrt(weights)
    values = roots if along is None else Moving(roots, along, bits=8)
    colors = (faded(PURPLE, 0), faded(PURPLE, 0.9))
    return Field(values, colors=colors, smooth=False, name="looks", **options)


def grid(
    title: Words, marks: Sequence[Mark], axis: int, over: Sequence[Mark] = (), name: str = "digit"
) -> Panel:
    """The patches' outlines between `marks` and `over`. Dragging moves the patch axis."""
    cells = boxes(CORNERS[:, 0], CORNERS[:, 1], 1, 1)
    lines = [Paths(cells, MUTED, width=1), Paths(Moving(cells, (axis,)), GREEN, width=4)]
    handles = [Scrub(CENTRES, axis, GREEN, name="patch")]
    return picture(title, (SIDE, SIDE), [*marks, *lines, *over], handles=handles, name=name)


def patch_numbers() -> Labels:
    return Labels(CORNERS, [str(n) for n in NUMBERS], MUTED, align="left", shift=(5, -12))


def rows(title: Words, marks: Sequence[Mark], axis: int) -> Panel:
    """A square with one row for each token, the chosen one outlined."""
    chosen = Paths(Moving(boxes(0, NUMBERS - 1, TOKENS, 1), (axis,)), GREEN, width=2.5)
    frame = Paths(boxes(0, 0, TOKENS, TOKENS), MUTED, width=1)
    track = np.column_stack([np.zeros(TOKENS), NUMBERS - 0.5])
    handles = [Scrub(track, axis, GREEN, bold=False)]
    return picture(title, (TOKENS, TOKENS), [frame, *marks, chosen], handles=handles)


def bars(heights: np.ndarray, along: tuple[int, ...] | None, color: str, first: int = 1) -> Paths:
    shapes = boxes(np.arange(heights.shape[-1]) + first - 0.4, 0, 0.8, heights)
    return Paths(shapes if along is None else Moving(shapes, along), color, width=0, fill=0.85)


def class_panel(title: str, probabilities: np.ndarray, over: Sequence[Mark] = ()) -> Panel:
    """One row of probabilities, or one for each frame of the first axis."""
    return Panel(
        title,
        (-0.6, 9.6),
        (0, 1.05),
        [bars(probabilities, (0,) if probabilities.ndim > 1 else None, INK, first=0), *over],
        x_label="Digit",
        x_ticks=[(digit, str(digit)) for digit in range(10)],
        y_ticks=[(0, "0"), (0.5, "½"), (1, "1")],
        name="classes",
    )


def veil(opacity: Numbers, reach: float = 2 * TOKENS) -> Paths:
    """Fades everything that was painted before it."""
    return Paths(boxes(-reach, -reach, 2 * reach, 2 * reach), PAPER, width=0, fill=opacity)
