"""One filter's way over one image, with all the numbers that it meets."""

from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from mlviz.maths.convnet import convolve, max_pool


@dataclass(frozen=True)
class Slide:
    pixels: np.ndarray
    weights: np.ndarray
    patches: np.ndarray
    """(height, width, 3, 3): the pixels round each place, with 0 outside the image."""
    sums: np.ndarray
    largest: np.ndarray
    """The largest sum of each 2 x 2 square."""
    kept: np.ndarray
    """What ReLU leaves of those."""


def slide(image: np.ndarray, weights: np.ndarray) -> Slide:
    """Brightnesses are rounded to tenths, so that a student can check each sum."""
    tenths = np.rint(image / 25.5).astype(int)
    sums = convolve(tenths[None, None], weights[None, None]) / 10
    largest = max_pool(sums)[0, 0]
    patches = sliding_window_view(np.pad(tenths, 1), (3, 3)) / 10
    return Slide(tenths / 10, weights, patches, sums[0, 0], largest, np.maximum(largest, 0))
