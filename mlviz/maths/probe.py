"""Measures how well a network's layer has arranged the classes, after Ben-Shaul and Dekel."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from mlviz.errors import InputError
from mlviz.maths import forest_wavelets

__all__ = [
    "Probe",
    "class_centres",
    "layer_smoothness",
    "ncc_mismatch",
    "nearest_centre",
    "svsl_penalty",
]


@dataclass(frozen=True)
class Probe:
    """Measures of some networks, each repeated with several seeds."""

    alpha: np.ndarray  # (networks, seeds, layers)
    mismatch: np.ndarray  # (networks, seeds, layers)
    accuracy: np.ndarray  # (networks, seeds), on test images
    shuffled: np.ndarray  # (seeds,), α of the last layer with its labels shuffled
    labels: np.ndarray  # (images,)
    layouts: np.ndarray  # (networks, layers, images, 2), UMAP maps for the first seed
    mismatched: np.ndarray  # (networks, layers, images), for the first seed


def layer_smoothness(activations: np.ndarray, labels: np.ndarray, seed: int = 0) -> float:
    """The Sparsity-Probe: α of the labels, as a function of one layer's activations."""
    features = _rows(activations, labels)
    wavelets = forest_wavelets.decompose(features, labels, seed=seed, max_features="sqrt")
    return forest_wavelets.smoothness(wavelets, features, labels).alpha


def class_centres(activations: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """Row c is the mean of class c. The labels are 0, 1, ... with none left out."""
    features, labels = _rows(activations, labels), np.asarray(labels)
    classes = np.unique(labels)
    if not np.array_equal(classes, np.arange(len(classes))):
        raise InputError("Number the classes 0, 1, 2, ... and give an example of each.")
    return np.stack([features[labels == c].mean(axis=0, dtype=float) for c in classes])


def nearest_centre(activations: np.ndarray, centres: np.ndarray) -> np.ndarray:
    """For each sample, the class whose centre is closest."""
    features = np.reshape(activations, (len(activations), centres.shape[1]))
    # ‖x − m‖² less ‖x‖², which is the same for every centre.
    return np.argmin(np.square(centres).sum(axis=1) - 2 * features @ centres.T, axis=1)


def ncc_mismatch(activations: np.ndarray, centres: np.ndarray, predictions: np.ndarray) -> float:
    """The share of samples whose nearest class centre is not the class the network predicts."""
    return float(np.mean(nearest_centre(_rows(activations, predictions), centres) != predictions))


def svsl_penalty(layers: Sequence[np.ndarray], labels: np.ndarray, classes: int) -> float:
    """What SVSL adds to one batch's cross-entropy, before it is multiplied by a."""
    labels, spread = np.asarray(labels), 0.0
    for activations in layers:
        features = _rows(activations, labels)
        for c in np.unique(labels):
            members = features[labels == c]
            spread += np.square(members - members.mean(axis=0)).sum() / len(members)
    return float(spread / (len(layers) * classes))


def _rows(activations: np.ndarray, labels: np.ndarray) -> np.ndarray:
    if len(activations) != len(labels) or len(labels) == 0:
        raise InputError("Give one label for each sample's activations.")
    return np.reshape(activations, (len(labels), -1))
