"""The digit denoiser's weights, all its training images, and what torch computed with it."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from mlviz.data import assets

_BATCH = 1000
_SHADE = 17  # grey levels from one of the 16 shades to the next


@dataclass(frozen=True)
class TrainingImages:
    """They stay packed, two pixels to a byte, which halves the memory that they take."""

    pairs: np.ndarray
    labels: np.ndarray

    def batches(self) -> Iterator[np.ndarray]:
        """Each (n, 28, 28) of grey levels, exactly as the network saw them."""
        for start in range(0, len(self.pairs), _BATCH):
            pairs = self.pairs[start : start + _BATCH]
            yield _SHADE * np.stack([pairs >> 4, pairs & 15], axis=-1).reshape(-1, 28, 28)


def load_parameters() -> dict[str, np.ndarray]:
    """For `mlviz.maths.digit_denoiser`. A large matrix is stored as bytes, with a step a row."""
    stored = assets.read_arrays("denoiser/weights.npz")
    names = [name for name in stored if not name.endswith(".step")]
    return {name: stored[name] * stored.get(f"{name}.step", 1) for name in names}


def load_training() -> TrainingImages:
    return TrainingImages(**assets.read_arrays("denoiser/training.npz"))


def load_reference() -> dict[str, np.ndarray]:
    """A few `noisy` images with their `times` and `labels`, and torch's `logits` for them."""
    return assets.read_arrays("denoiser/reference.npz")
