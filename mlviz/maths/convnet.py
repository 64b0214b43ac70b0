"""A small ConvNet's forward pass, in NumPy. `mlviz.data.image_sets` has trained weights.

| Layer    | Shape        | Made by                                       |
| -------- | ------------ | --------------------------------------------- |
| `pixels` | 1 x 28 x 28  | grey levels / 255                             |
| `block1` | 16 x 14 x 14 | 3 x 3 convolution, 2 x 2 max-pooling and ReLU |
| `block2` | 32 x 7 x 7   | the same                                      |
| `block3` | 64 x 3 x 3   | the same                                      |
| `hidden` | 64           | dense layer and ReLU                          |
| `logits` | 10           | dense layer                                   |
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from mlviz.errors import InputError

__all__ = ["LAYERS", "Network", "activations", "features"]

LAYERS = ("pixels", "block1", "block2", "block3", "hidden", "logits")
_BATCH = 32  # keeps the patch matrices to a few megabytes


@dataclass(frozen=True)
class Network:
    """Weights and biases of the three convolutions and two dense layers, in torch's layout."""

    weights: tuple[np.ndarray, ...]
    biases: tuple[np.ndarray, ...]


def activations(network: Network, images: np.ndarray) -> dict[str, np.ndarray]:
    """Every layer's output for images (n, 28, 28) of grey levels 0 to 255, ink being bright.

    Blocks are (n, channels, height, width). That is 25 kB an image: for thousands of images,
    ask `features` for the one layer that you need.
    """
    batches = [list(forward(network, batch)) for batch in _batches(images)]
    layers = zip(*batches, strict=True)
    return {name: np.concatenate(parts) for name, parts in zip(LAYERS, layers, strict=True)}


def features(network: Network, images: np.ndarray, layer: str = "hidden") -> np.ndarray:
    """One layer's output as a float32 matrix with a row for each image."""
    if layer not in LAYERS:
        raise InputError(f"The layer must be one of: {', '.join(LAYERS)}.")
    rows = []
    for batch in _batches(images):
        outputs = zip(LAYERS, forward(network, batch), strict=True)
        output = next(output for name, output in outputs if name == layer)
        rows.append(output.reshape(len(batch), -1))
    return np.concatenate(rows)


def forward(network: Network, images: np.ndarray) -> Iterator[np.ndarray]:
    *blocks, hidden, last = zip(network.weights, network.biases, strict=True)
    x = images[:, None].astype(np.float32) / 255
    yield x
    for filters, bias in blocks:
        x = np.maximum(max_pool(convolve(x, filters)) + bias[:, None, None], 0)
        yield x
    x = np.maximum(x.reshape(len(x), -1) @ hidden[0].T + hidden[1], 0)
    yield x
    yield x @ last[0].T + last[1]


def convolve(x: np.ndarray, filters: np.ndarray) -> np.ndarray:
    """The inner product of every filter with every 3 x 3 patch of the zero-padded image."""
    count, _, height, width = x.shape
    padded = np.pad(x, [(0, 0), (0, 0), (1, 1), (1, 1)])
    shifted = sliding_window_view(padded, (height, width), axis=(2, 3))
    patches = shifted.reshape(count, -1, height * width)
    return (filters.reshape(len(filters), -1) @ patches).reshape(count, -1, height, width)


def max_pool(x: np.ndarray) -> np.ndarray:
    """The largest value of each 2 x 2 square; an odd last row and column are dropped."""
    rows = np.maximum(x[:, :, :-1:2], x[:, :, 1::2])
    return np.maximum(rows[..., :-1:2], rows[..., 1::2])


def _batches(images: np.ndarray) -> list[np.ndarray]:
    images = np.asarray(images)
    if images.shape[1:] != (28, 28) or not len(images):
        raise InputError(f"Give one or more images, shaped (n, 28, 28), not {images.shape}.")
    if images.dtype.kind not in "uif" or not 0 <= images.min() <= images.max() <= 255:
        raise InputError("Grey levels must be numbers from 0 to 255.")
    return [images[start : start + _BATCH] for start in range(0, len(images), _BATCH)]
