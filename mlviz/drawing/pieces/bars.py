"""Rectangles, for bar charts that move."""

import numpy as np
from numpy.typing import ArrayLike


def rectangles(x0: ArrayLike, x1: ArrayLike, y0: ArrayLike, y1: ArrayLike) -> np.ndarray:
    """Corners (..., 4, 2) for `Paths`, from edges that broadcast together."""
    x0, x1, y0, y1 = np.broadcast_arrays(x0, x1, y0, y1)
    xs, ys = np.stack([x0, x1, x1, x0], axis=-1), np.stack([y0, y0, y1, y1], axis=-1)
    return np.stack([xs, ys], axis=-1).astype(float)
