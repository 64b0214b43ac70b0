"""One image at many file sizes. Every picture here is decoded from its file."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from mlviz.maths import codec, wavelets

__all__ = ["Ladder", "by_planes", "by_terms", "file_of"]

_SHARES = (
    *(0.0001, 0.0002, 0.0005, 0.001, 0.0015, 0.002, 0.003, 0.005, 0.007),
    *(0.01, 0.015, 0.02, 0.03, 0.05, 0.07, 0.1, 0.15, 0.25, 0.5),
)
_FINEST_STEP = 1.0


@dataclass(frozen=True)
class Ladder:
    """The arrays have one row per file, smallest file first."""

    image: np.ndarray
    files: tuple[bytes, ...]
    pictures: np.ndarray
    signs: np.ndarray
    """Each file's mosaic: −1 or 1 where it holds a coefficient, otherwise 0."""
    steps: np.ndarray
    rmse: np.ndarray

    @property
    def terms(self) -> np.ndarray:
        return np.count_nonzero(self.signs, axis=(1, 2))

    @property
    def sizes(self) -> np.ndarray:
        return np.array([len(content) for content in self.files])

    @property
    def ratios(self) -> np.ndarray:
        """Against one byte for each pixel."""
        return self.image.size / self.sizes


def file_of(transformed: wavelets.Transform, terms: int) -> bytes:
    """The `terms` largest coefficients, in steps of half the smallest of them, or of 1 at least."""
    smallest = transformed.coefficients.flat[transformed.ranking[:terms]][-1:]
    step = np.max(np.abs(smallest) / 2, initial=_FINEST_STEP)
    return codec.encode(transformed, step, terms).content


def by_terms(image: np.ndarray, wavelet: str = "haar") -> Ladder:
    """From one term to half of them, or to all that reach the finest step if they are fewer."""
    transformed = wavelets.transform(image, wavelet)
    useful = max(1, int((np.abs(transformed.coefficients) >= _FINEST_STEP).sum()))
    counts = np.unique(np.clip(np.ceil(np.multiply([0, *_SHARES], image.size)), 1, useful))
    return _ladder(image, (file_of(transformed, int(count)) for count in counts))


def by_planes(image: np.ndarray, wavelet: str = "haar") -> Ladder:
    """One file, cut after each of its bit planes."""
    stream = codec.encode(wavelets.transform(image, wavelet), _FINEST_STEP)
    return _ladder(image, (stream.content[:end] for end in stream.ends))


def _ladder(image: np.ndarray, contents: Iterable[bytes]) -> Ladder:
    files, pictures, signs, steps = tuple(contents), [], [], []
    for decoded in map(codec.decode, files):
        pictures.append(decoded.picture)
        signs.append(np.sign(decoded.transform.coefficients).astype(np.int8))
        steps.append(decoded.step)
    errors = np.array([wavelets.rmse(image, picture) for picture in pictures])
    return Ladder(image, files, np.array(pictures), np.array(signs), np.array(steps), errors)
