"""A zoomable map with a dot for each image, and each class named on its cluster."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy.spatial.distance import cdist

from mlviz.drawing.marks import Labels, Mark, Moving, Points, Shared, Words
from mlviz.drawing.views import Panel

_EDGE = (-1.04, 1.04)
_CLUSTER_SAMPLE = 200
_CLUSTER_RADIUS = 0.15
_NAME_HEIGHT, _LETTER_WIDTH = 0.1, 0.04


def image_map(title: Words, marks: Sequence[Mark], **options: Any) -> Panel:
    """A bare panel for layouts that fill [−1, 1]². `options` go to `Panel`."""
    look: dict[str, Any] = {"x": _EDGE, "y": _EDGE, "aspect": "grow", "axes": False, "zoom": True}
    return Panel(title, marks=marks, **look | options)


def dots(
    layouts: np.ndarray,
    labels: np.ndarray,
    class_names: Sequence[str],
    sprites: Shared | np.ndarray | None,
    predictions: np.ndarray | None = None,
    **options: Any,
) -> Points:
    """`layouts` is one map (n, 2) or key frames (frames, n, 2). `options` go to `Points`."""
    guesses = labels if predictions is None else predictions
    notes = [describe(actual, guess) for actual in class_names for guess in class_names]
    look: dict[str, Any] = {"classes": labels, "size": 1.7, "opacity": 0.75, "symbols": ["circle"]}
    return Points(
        Moving(layouts, bits=16) if layouts.ndim > 2 else layouts,
        sprites=sprites,
        notes=notes,
        note_index=labels.astype(int) * len(class_names) + guesses,
        **look | options,
    )


def describe(actual: str, predicted: str) -> str:
    return actual if actual == predicted else f"{actual}, predicted {predicted}"


def cluster_names(layouts: np.ndarray, classes: np.ndarray, class_names: Sequence[str]) -> Labels:
    """Each class's name where its dots are thickest. A negative class is left out."""
    present = np.unique(classes[classes >= 0])
    names = [class_names[label] for label in present]
    frames = layouts.reshape(-1, *layouts.shape[-2:])
    spots = np.zeros((len(frames), len(names), 2))
    for index, label in enumerate(present):
        rows = np.flatnonzero(classes == label)[:_CLUSTER_SAMPLE]
        spots[:, index] = [_thickest(frame[rows]) for frame in frames]
    for frame in spots:
        _keep_apart(frame, names)
    size = 1.9 if all(len(name) == 1 for name in names) else 1.15
    return Labels(Moving(spots) if layouts.ndim > 2 else spots[0], names, size=size)


def _thickest(points: np.ndarray) -> np.ndarray:
    """The mean of a split or bent cluster may lie outside it; this cannot lie far outside."""
    near = cdist(points, points) < _CLUSTER_RADIUS
    return points[near[near.sum(axis=1).argmax()]].mean(axis=0)


def _keep_apart(spots: np.ndarray, names: Sequence[str]) -> None:
    """From the lowest name upwards, lifts each one clear of those below it."""
    order = np.argsort(spots[:, 1])
    for rank, upper in enumerate(order):
        for lower in sorted(order[:rank], key=lambda index: spots[index, 1]):
            reach = _LETTER_WIDTH * (len(names[upper]) + len(names[lower]) + 2) / 2
            across, up = np.abs(spots[upper] - spots[lower])
            if across < reach and up < _NAME_HEIGHT:
                spots[upper, 1] = spots[lower, 1] + _NAME_HEIGHT
