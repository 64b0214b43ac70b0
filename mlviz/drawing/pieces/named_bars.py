"""A bar for each of a few classes, with its number on top."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from mlviz.drawing import numerals
from mlviz.drawing.marks import Labels, Mark, Moving, Paths
from mlviz.drawing.palette import CLASSES, MUTED
from mlviz.drawing.pieces.bars import rectangles
from mlviz.drawing.views import Panel, Range


def named_bars(
    title: str,
    names: Sequence[str],
    values: np.ndarray,
    along: tuple[int, ...],
    y: Range,
    decimals: int,
    **options: Any,
) -> Panel:
    """`values` has a leading dimension for each live axis in `along`. `options` go to `Panel`."""
    places, x = np.arange(len(names)), (-0.5, len(names) - 0.5)
    bars = rectangles(places - 0.33, places + 0.33, 0, values)
    tips = np.stack(np.broadcast_arrays(places, np.maximum(values, 0)), axis=-1)
    texts = np.reshape(numerals.numbers(values.flat, decimals), values.shape)
    marks: list[Mark] = [
        Paths([(x[0], 0), (x[1], 0)], MUTED, width=1.5),
        Paths(Moving(bars, along, 16), CLASSES, places, width=1, fill=0.75),
        Labels(Moving(tips, along, 16), Moving(texts, along), size=1.2, shift=(0, 21)),
    ]
    return Panel(title, x, y, marks, x_ticks=list(enumerate(names)), **options)
