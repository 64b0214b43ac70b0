"""Precomputed maps and measures of the test images of `mlviz.data.image_sets`.

Every map has a row for each of the 10,000 images, fills the square [−1, 1]², and is turned to
match the other maps of its image set. Accuracies follow `mlviz.maths.maps.separability`: fitted
on the even-numbered test images and scored on the odd-numbered ones. Nothing here is cached.
"""

from dataclasses import dataclass

import numpy as np

from mlviz.data.image_sets import _checkpoint_index, _read
from mlviz.errors import InputError
from mlviz.maths.convnet import LAYERS
from mlviz.maths.maps import place

__all__ = [
    "CLASSIFIERS",
    "METHODS",
    "MIN_DISTS",
    "N_NEIGHBORS",
    "SPACES",
    "LayerMaps",
    "MapPair",
    "Spaces",
    "classic_accuracies",
    "layer_maps",
    "locate",
    "map_pair",
    "spaces",
]

SPACES = ("pixels", "hidden")
METHODS = ("umap", "tsne", "pca")
N_NEIGHBORS = (5, 15, 50)
MIN_DISTS = (0.0, 0.1, 0.5)
CLASSIFIERS = ("Logistic regression", "SVM", "Random forest", "Gradient boosting")

_FULL_SCALE = 32767  # coordinates are stored as int16


@dataclass(frozen=True)
class MapPair:
    """One method's maps of the two SPACES."""

    layouts: np.ndarray  # (2, 10000, 2)
    trustworthiness: np.ndarray  # (2,), with 15 neighbours, each against its own full space


@dataclass(frozen=True)
class Spaces:
    """What holds in the two full SPACES of the trained network, whichever map is drawn."""

    hidden: np.ndarray  # (10000, 64) float16, the last hidden layer
    predictions: np.ndarray  # (10000,)
    neighbours: np.ndarray  # (2, 10000, 10), nearest first
    linear: np.ndarray  # (2,)
    knn: np.ndarray  # (2,)


@dataclass(frozen=True)
class LayerMaps:
    """One checkpoint's UMAP maps (15 neighbours, min_dist 0.1), in the order of `LAYERS`.

    Each layer's map grew from the one before it, so that clusters stay put where they can.
    """

    layouts: np.ndarray  # (6, 10000, 2)
    linear: np.ndarray  # (6,)
    knn: np.ndarray  # (6,)
    predictions: np.ndarray  # (10000,), the network's own answers at this checkpoint


def map_pair(
    name: str = "mnist", method: str = "umap", n_neighbors: int = 15, min_dist: float = 0.1
) -> MapPair:
    """The last two settings apply to UMAP alone, and come from N_NEIGHBORS and MIN_DISTS."""
    key = map_key(method, n_neighbors, min_dist)
    layouts, trustworthiness = _read(name, "maps", key, f"{key}.trustworthiness").values()
    return MapPair(_coordinates(layouts), trustworthiness)


def spaces(name: str = "mnist") -> Spaces:
    return Spaces(**_read(name, "spaces"))


def layer_maps(name: str = "mnist", checkpoint: int = -1) -> LayerMaps:
    """Checkpoints are those of `image_sets.images_seen`: 0 is random and −1 fully trained."""
    arrays = _read(name, f"layers{_checkpoint_index(name, checkpoint)}")
    return LayerMaps(**arrays | {"layouts": _coordinates(arrays["layouts"])})


def locate(activations: dict[str, np.ndarray], checkpoint: int = -1) -> np.ndarray:
    """Where new digits land on each of MNIST's `layer_maps`: (6, digits, 2).

    `activations` come from `convnet.activations` with the same checkpoint's network. Neighbours
    are sought among a few thousand test digits, in each layer's leading principal components.
    """
    layouts = layer_maps("mnist", checkpoint).layouts
    anchors = _read("mnist", f"anchors{_checkpoint_index('mnist', checkpoint)}")
    spots = []
    for layer, layout in zip(LAYERS, layouts, strict=True):
        mean, basis, points, step = (
            anchors[f"{layer}.{part}"] for part in ("mean", "basis", "points", "step")
        )
        new = (activations[layer].reshape(-1, len(mean)) - mean) @ basis / step
        spots.append([place(point, points, layout[anchors["rows"]]) for point in new])
    return np.array(spots)


def classic_accuracies(name: str = "mnist") -> np.ndarray:
    """(4, 2): each of CLASSIFIERS in each of SPACES, all fitted on the same 5,000 images.

    The hidden layer itself was learnt from the 60,000 training images and their labels.
    """
    return _read(name, "classic")["accuracies"]


def map_key(method: str, n_neighbors: int, min_dist: float) -> str:
    if method not in METHODS:
        raise InputError(f"The method must be one of: {', '.join(METHODS)}.")
    if method != "umap":
        return method
    if n_neighbors not in N_NEIGHBORS or min_dist not in MIN_DISTS:
        raise InputError(f"Ready-made maps have n_neighbors {N_NEIGHBORS}, min_dist {MIN_DISTS}.")
    return f"umap-{n_neighbors:g}-{abs(min_dist):g}"


def _coordinates(stored: np.ndarray) -> np.ndarray:
    return stored.astype(np.float32) / _FULL_SCALE


def as_stored(coordinates: np.ndarray) -> np.ndarray:
    return np.round(coordinates * _FULL_SCALE).astype(np.int16)
