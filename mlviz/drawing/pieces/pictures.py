"""Panels that show images."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from mlviz.drawing.marks import Mark, Words
from mlviz.drawing.views import Panel


def picture(title: Words, shape: Sequence[int], marks: Sequence[Mark], **options: Any) -> Panel:
    """A bare panel in pixel coordinates for an image of `shape`, first row on top."""
    return Panel(title, (0, shape[1]), (shape[0], 0), marks, aspect="box", axes=False, **options)


def mosaic(images: np.ndarray, columns: int, gap: int = 1, blank: float = 0) -> np.ndarray:
    """Tiles images (n, h, w) in rows, with `gap` pixels of `blank` between them."""
    rows = max(1, -(-len(images) // columns))
    padding = ((0, rows * columns - len(images)), (0, gap), (0, gap))
    tiles = np.pad(images, padding, constant_values=blank)
    _, height, width = tiles.shape
    sheet = tiles.reshape(rows, columns, height, width).swapaxes(1, 2).reshape(rows * height, -1)
    return sheet[: len(sheet) - gap, : sheet.shape[1] - gap]
