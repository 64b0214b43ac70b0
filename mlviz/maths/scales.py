"""A wavelet transform taken apart scale by scale, to show where its coefficients lie."""

from dataclasses import dataclass

import numpy as np
import pywt

from mlviz.errors import InputError
from mlviz.maths import wavelets

__all__ = ["Pyramid", "Scale", "pyramid"]

SPLITS = 4
SMALL = 4  # grey levels: a step this small is hard to see
EDGE_SHARE = 0.2


@dataclass(frozen=True)
class Scale:
    """One split of an image's averages. Everything is in grey levels."""

    averages: np.ndarray
    strength: np.ndarray
    """The size of the three details together, at each place of `averages`."""
    small: float
    """The share of the details that are under SMALL."""
    on_edges: float
    """The share of the details' energy on the steepest EDGE_SHARE of the places."""


@dataclass(frozen=True)
class Pyramid:
    image: np.ndarray
    details: np.ndarray
    """The transform's mosaic in grey levels, with zeros beyond the last split."""
    scales: tuple[Scale, ...]


def pyramid(image: np.ndarray, wavelet: str) -> Pyramid:
    """The first SPLITS splits of a `wavelets.working_copy`."""
    coefficients = wavelets.transform(image, wavelet).coefficients
    if coefficients.shape != image.shape:
        raise InputError("Both sides must be multiples of 32. Use wavelets.working_copy first.")
    details, scales = np.zeros_like(coefficients), []
    slope = np.hypot(*np.gradient(image.astype(float)))
    for split in range(1, SPLITS + 1):
        # Each split doubles the coefficients of a given contrast.
        gain = 2**split
        height, width = (side // gain for side in image.shape)
        corner = coefficients[: 2 * height, : 2 * width] / gain
        rest = wavelets.Transform(corner[:height, :width], wavelet, (height, width))
        details[: 2 * height, : 2 * width] = corner
        details[:height, :width] = 0
        three = np.stack([corner[:height, width:], *np.hsplit(corner[height:], 2)])
        energy = np.square(three).sum(axis=0)
        steepness = slope.reshape(height, gain, width, gain).mean(axis=(1, 3))
        steepest = np.argsort(-steepness, axis=None)[: round(EDGE_SHARE * energy.size)]
        on_edges = energy.flat[steepest].sum() / energy.sum() if energy.max() > 1e-9 else np.nan
        small = float(np.mean(np.abs(three) < SMALL))
        scales.append(Scale(wavelets.inverse(rest), np.sqrt(energy), small, float(on_edges)))
    return Pyramid(image, details, tuple(scales))


def profile(wavelet: str) -> np.ndarray:
    """The graph of one wavelet in one dimension, without its vanishing tails."""
    shapes = pywt.Wavelet(wavelets.WAVELETS[wavelet]).wavefun(level=6)
    return np.pad(np.trim_zeros(shapes[-2].round(3)), 12)
