"""Turns pen strokes into a 28 x 28 digit, prepared as the digits of MNIST were."""

from collections.abc import Sequence

import numpy as np
from scipy import ndimage

from mlviz.errors import InputError
from mlviz.maths.strokes import Stroke, paint

__all__ = ["as_mnist"]

_SIDE, _BOX = 28, 20
_PEN = 2.5  # in MNIST's pixels
_FINE = 10  # ink is laid this many times finer, then averaged into grey levels
_SMALLEST = 0.04  # of the pad


def as_mnist(lines: Sequence[Sequence[tuple[float, float]]]) -> np.ndarray:
    """Crops, scales into a 20 x 20 box, and puts the centre of mass in the middle of 28 x 28.

    Points are (across, down) on a pad from 0 to 1. The lines are scaled before they are inked,
    so a small digit does not come out fat, nor a large one thin.
    """
    paths = [np.asarray(line, dtype=float) for line in lines if len(line)]
    if not paths:
        raise InputError("The pad is empty. Draw a digit on it, with the mouse or a finger.")
    if any(path.shape[1:] != (2,) or not np.isfinite(path).all() for path in paths):
        raise InputError("Each line must be a list of (across, down) pairs of finite numbers.")
    low, high = np.vstack(paths).min(axis=0), np.vstack(paths).max(axis=0)
    size = (high - low).max()
    if size < _SMALLEST:
        raise InputError("That is only a dot so far. Hold the button down and draw a digit.")
    scale = (_BOX - _PEN) / _SIDE / size
    # Without the rounding, dust would tip a symmetric digit one pixel either way.
    centred = [((path - (low + high) / 2) * scale + 0.5).round(6) for path in paths]
    image = _ink(centred, _PEN / _SIDE)
    shift = np.rint(_SIDE / 2 - np.array(ndimage.center_of_mass(image)))
    return ndimage.shift(image, shift, order=0)


def _ink(lines: Sequence[np.ndarray], width: float) -> np.ndarray:
    """The whole pad as 28 x 28 grey levels."""
    strokes = [Stroke(1, tuple(map(tuple, line)), width) for line in lines]
    inked = paint(strokes, (_SIDE * _FINE, _SIDE * _FINE)) == 1
    shares = inked.reshape(_SIDE, _FINE, _SIDE, _FINE).mean(axis=(1, 3))
    return np.rint(255 * shares).astype(np.uint8)
