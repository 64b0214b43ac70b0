"""The data and the settings that the atlas's scenes have in common."""

from typing import Any

import numpy as np

from mlviz.course.cache import resident
from mlviz.course.inputs.image_sets import TITLES, image_set
from mlviz.course.settings import choice, choices, depending
from mlviz.data import atlas
from mlviz.data.image_sets import CLASS_NAMES
from mlviz.figures.atlas.inspector import Collection

COUNT = 10_000
UMAP_HELP = {
    "n_neighbors": "UMAP tries to keep each image close to this many of its nearest neighbours.",
    "min_dist": "A smaller value lets UMAP pack the dots more tightly.",
}


def _classes_of(others: Any) -> tuple[int, ...]:
    return choices("Classes", dict(enumerate(CLASS_NAMES[others.name])))


NAME = choice("Images", TITLES, style="buttons", key="data")
CLASSES = depending(_classes_of)


@resident
def spaces(name: str) -> atlas.Spaces:
    return atlas.spaces(name)


def collection(name: str) -> Collection:
    return Collection(**vars(image_set(name)), predictions=spaces(name).predictions)


def accuracy(name: str) -> float:
    return 1 - collection(name).wrong.mean()


def starkest(name: str, shown: np.ndarray) -> int:
    """Of the images shown, the one whose neighbours the network improves most."""
    labels = image_set(name).labels
    in_pixels, in_features = (labels[spaces(name).neighbours] == labels[:, None]).sum(axis=2)
    return int(np.argmax(np.where(shown, in_features - in_pixels, -np.inf)))
