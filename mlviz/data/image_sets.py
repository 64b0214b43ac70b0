"""MNIST (`"mnist"`) and Fashion-MNIST (`"fashion"`): the test images and a ConvNet for each.

Nothing here is cached; each call reads its file and checks it against the manifest.
"""

from dataclasses import dataclass

import numpy as np

from mlviz.data import assets
from mlviz.errors import InputError
from mlviz.maths.convnet import Network

__all__ = ["CLASS_NAMES", "ImageSet", "images_seen", "load", "network"]

CLASS_NAMES = {
    "mnist": tuple("0123456789"),
    "fashion": (
        *("T-shirt", "Trouser", "Pullover", "Dress", "Coat"),
        *("Sandal", "Shirt", "Sneaker", "Bag", "Ankle boot"),
    ),
}


@dataclass(frozen=True)
class ImageSet:
    """The 10,000 test images, which the networks never saw. uint8, with 0 the background."""

    images: np.ndarray  # (10000, 28, 28)
    labels: np.ndarray  # (10000,)
    class_names: tuple[str, ...]


def load(name: str = "mnist") -> ImageSet:
    return ImageSet(**_read(name, "test"), class_names=CLASS_NAMES[name])


def images_seen(name: str = "mnist") -> tuple[int, ...]:
    """For each checkpoint, how many training images had been shown, repeats counted."""
    return tuple(_read(name, "network", "images_seen")["images_seen"].tolist())


def network(name: str = "mnist", checkpoint: int = -1) -> Network:
    """The ConvNet at a checkpoint: 0 has random weights, and −1 is fully trained."""
    index = _checkpoint_index(name, checkpoint)
    keys = [f"{index}.{kind}{layer}" for kind in ("weight", "bias") for layer in range(5)]
    arrays = tuple(_read(name, "network", *keys).values())
    return Network(weights=arrays[:5], biases=arrays[5:])


def _checkpoint_index(name: str, checkpoint: int) -> int:
    count = len(images_seen(name))
    if checkpoint not in range(-count, count):
        raise InputError(f"The checkpoint must be a whole number from 0 to {count - 1}.")
    return int(checkpoint) % count


def _read(name: str, asset: str, *keys: str) -> dict[str, np.ndarray]:
    if name not in CLASS_NAMES:
        raise InputError(f"The image set must be one of: {', '.join(CLASS_NAMES)}.")
    return assets.read_arrays(f"{name}/{asset}.npz", *keys)
