"""A grey image as a sum of wavelets, and what is left when only the largest are kept."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

import numpy as np
import pywt
from PIL import Image, ImageOps

from mlviz.errors import InputError
from mlviz.maths.decay import Decay, fit_decay

__all__ = [
    "WAVELETS",
    "Smoothness",
    "Transform",
    "approximate",
    "inverse",
    "psnr",
    "rmse",
    "smoothness",
    "transform",
    "working_copy",
]

# Our names, and PyWavelets'. The codec stores a position in this table: only append to it.
WAVELETS = {"haar": "haar", "daubechies": "db4", "cdf97": "bior4.4"}

# Sides that are multiples of this can be halved five times.
_BLOCK = 32


@dataclass(frozen=True)
class Transform:
    """`coefficients` is a mosaic: the coarsest scale at the top left, finer ones around it."""

    coefficients: np.ndarray
    wavelet: str
    shape: tuple[int, int]

    @cached_property
    def ranking(self) -> np.ndarray:
        """Flat positions in the mosaic, largest coefficient first."""
        sizes = -np.abs(self.coefficients).ravel()
        # Equal sizes go in order of position. Two quick sorts do that sooner than a stable one.
        order = np.argsort(sizes)
        places = np.cumsum(np.diff(sizes[order], prepend=0) != 0)
        return np.sort(places << 32 | order) & 0xFFFFFFFF

    @property
    def scales(self) -> list[tuple[int, int]]:
        """The height and width of the corner that each step splits in four, finest first."""
        return _scales(self.coefficients.shape)


@dataclass(frozen=True)
class Smoothness:
    """The error, and the picture at half size, with each of SHARES of the terms."""

    SHARES: ClassVar[np.ndarray] = np.geomspace(0.001, 0.1, 13)

    decay: Decay
    thumbnails: np.ndarray

    @property
    def alpha(self) -> float:
        return self.decay.alpha


def working_copy(photo: np.ndarray, pixels: int = 256 * 256) -> np.ndarray:
    """A uint8 photo in grey, reduced to about `pixels` and trimmed to multiples of 32.

    A small photo is never enlarged, which would make it look smoother than it is.
    """
    height, width = photo.shape[:2]
    if min(height, width) < _BLOCK:
        raise InputError(
            f"This picture is {width} × {height} pixels. "
            f"Wavelets need at least {_BLOCK} on each side: choose a larger one."
        )
    shrink = min(1.0, math.sqrt(pixels / (height * width)))
    short = min(height, width) // _BLOCK
    short = min(short, max(1, round(min(height, width) * shrink / _BLOCK)))
    long = max(short, min(max(height, width) // _BLOCK, pixels // _BLOCK**2 // short))
    across, down = (long, short) if width >= height else (short, long)
    grey = Image.fromarray(photo).convert("L")
    return np.asarray(
        ImageOps.fit(grey, (across * _BLOCK, down * _BLOCK), Image.Resampling.LANCZOS)
    )


def transform(image: np.ndarray, wavelet: str = "haar") -> Transform:
    """Split the image into averages and three kinds of detail; split the averages again."""
    image = _checked(image, wavelet)
    mosaic = np.pad(image, [(0, -side % _BLOCK) for side in image.shape], mode="symmetric")
    for height, width in _scales(mosaic.shape):
        corner = mosaic[:height, :width]
        averages, (flat, upright, diagonal) = pywt.dwt2(corner, WAVELETS[wavelet], "periodization")
        corner[:] = np.block([[averages, upright], [flat, diagonal]])
    return Transform(mosaic, wavelet, (image.shape[0], image.shape[1]))


def inverse(transformed: Transform) -> np.ndarray:
    """The sum of all the wavelets, each times its coefficient."""
    mosaic = transformed.coefficients.astype(float)
    for height, width in reversed(transformed.scales):
        corner, down, across = mosaic[:height, :width], height // 2, width // 2
        details = corner[down:, :across], corner[:down, across:], corner[down:, across:]
        parts = corner[:down, :across], details
        corner[:] = pywt.idwt2(parts, WAVELETS[transformed.wavelet], "periodization")
    return mosaic[: transformed.shape[0], : transformed.shape[1]]


def approximate(transformed: Transform, terms: int) -> np.ndarray:
    """The image made from its `terms` largest coefficients, neither rounded nor clipped."""
    if terms < 0:
        raise InputError("The number of terms cannot be negative.")
    largest = transformed.ranking[:terms]
    kept = np.zeros_like(transformed.coefficients)
    kept.flat[largest] = transformed.coefficients.flat[largest]
    return inverse(Transform(kept, transformed.wavelet, transformed.shape))


def rmse(image: np.ndarray, approximation: np.ndarray) -> float:
    """The root of the mean squared error, in grey levels."""
    return math.sqrt(np.mean(np.square(np.subtract(image, approximation, dtype=float))))


def psnr(error: float) -> float:
    """The peak signal-to-noise ratio, in decibels, of an 8-bit image with this RMSE."""
    return 20 * math.log10(255 / error) if error else math.inf


def smoothness(image: np.ndarray, wavelet: str = "haar") -> Smoothness:
    """The decay of the RMSE as the terms kept grow from 0.1% to 10% of the pixels."""
    transformed = transform(image, wavelet)
    terms = np.ceil(Smoothness.SHARES * np.size(image)).astype(int)
    errors, thumbnails = [], []
    for count in terms:
        kept = approximate(transformed, count)
        errors.append(rmse(image, kept))
        thumbnails.append(Image.fromarray(np.clip(kept.round(), 0, 255).astype(np.uint8)).reduce(2))
    return Smoothness(fit_decay(terms, np.array(errors)), np.array(thumbnails))


def _scales(shape: tuple[int, ...]) -> list[tuple[int, int]]:
    height, width = shape
    scales = []
    while height % 2 == 0 and width % 2 == 0:
        scales.append((height, width))
        height, width = height // 2, width // 2
    return scales


def _checked(image: np.ndarray, wavelet: str) -> np.ndarray:
    if wavelet not in WAVELETS:
        raise InputError(f"Choose one of these wavelets: {', '.join(WAVELETS)}.")
    image = np.asarray(image, float)
    if image.ndim != 2 or image.size == 0 or not np.isfinite(image).all():
        raise InputError("The image must be a height × width array of finite grey levels.")
    return image
