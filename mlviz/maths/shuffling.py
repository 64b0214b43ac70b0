"""What one fixed shuffle of the pixels does to distances, and to a trained ConvNet."""

from dataclasses import dataclass

import numpy as np

from mlviz.errors import InputError
from mlviz.maths import convnet

__all__ = ["Shuffled", "measure", "permutation"]

_PIXELS, _VOTERS = 784, 10


@dataclass(frozen=True)
class Shuffled:
    """Measures of a set of images whose pixels have all been moved in the same way."""

    predictions: np.ndarray
    convnet: float
    knn: float
    """The accuracy of a vote among each image's 10 nearest others, by their pixels."""
    distance_change: float
    """The most that the distance between any two images has changed, in grey levels."""


def permutation(share: float = 1.0, seed: int = 0) -> np.ndarray:
    """Swaps that share of the 784 pixels in random pairs. A larger share only adds swaps."""
    if not 0 <= share <= 1:
        raise InputError("The share of pixels to shuffle must be from 0 to 1.")
    pairs = np.random.default_rng(seed).permutation(_PIXELS).reshape(-1, 2)
    swapped = pairs[: round(share * len(pairs))]
    order = np.arange(_PIXELS)
    order[swapped] = swapped[:, ::-1]
    return order


def measure(
    network: convnet.Network, images: np.ndarray, labels: np.ndarray, order: np.ndarray
) -> Shuffled:
    """Holds two n x n matrices, so give it about a thousand images."""
    if not _VOTERS < len(images) == len(labels):
        raise InputError(f"Give more than {_VOTERS} images, and one label for each.")
    pixels = images.reshape(len(images), -1)
    shuffled = pixels[:, order]
    predictions = convnet.features(network, shuffled.reshape(images.shape), "logits").argmax(axis=1)

    distances = _distances(shuffled)
    change = np.abs(distances - _distances(pixels)).max()
    np.fill_diagonal(distances, np.inf)
    voters = labels[np.argpartition(distances, _VOTERS)[:, :_VOTERS]]
    votes = np.array([np.bincount(row).argmax() for row in voters])
    own, knn = (float(np.mean(answers == labels)) for answers in (predictions, votes))
    return Shuffled(predictions, own, knn, float(change))


def _distances(pixels: np.ndarray) -> np.ndarray:
    """Grey levels are whole numbers, so in 64 bits no sum here is rounded."""
    X = pixels.astype(float)
    squares = X @ X.T
    lengths = squares.diagonal().copy()
    squares *= -2
    squares += lengths
    squares += lengths[:, None]
    return np.sqrt(squares.clip(0, out=squares), out=squares)
