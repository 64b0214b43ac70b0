"""Haar's averages and details for a short row of pixels, in plain grey levels."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from mlviz.errors import InputError


@dataclass(frozen=True)
class Split:
    """The left one of each pair is its average plus its detail, and the right one minus it."""

    averages: np.ndarray
    details: np.ndarray


def splits(pixels: ArrayLike) -> list[Split]:
    """Splits the pixels in pairs, and then their averages, until one average is left."""
    row = np.asarray(pixels, float)
    if row.ndim != 1 or row.size < 2 or row.size.bit_count() != 1:
        raise InputError("Give a row of 2, 4, 8, 16, ... pixels.")
    found = []
    while len(row) > 1:
        left, right = row[0::2], row[1::2]
        row = (left + right) / 2
        found.append(Split(row, (left - right) / 2))
    return found


def terms(pixels: ArrayLike) -> np.ndarray:
    """Rows that add up to the pixels: their average, and then the wavelets, largest first."""
    count, found = np.size(pixels), splits(pixels)
    scales = []
    for split in found:
        half = count // len(split.details) // 2
        scales.append(np.kron(np.diag(split.details), np.repeat([1, -1], half)))
    wavelets = np.concatenate(scales)
    order = np.argsort(-np.square(wavelets).sum(axis=1), kind="stable")
    return np.vstack([np.full(count, found[-1].averages[0]), wavelets[order]])
