"""Two-dimensional maps of a feature space, and measures of the space and of the map."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from mlviz.errors import InputError

__all__ = ["Separability", "align", "nearest", "place", "separability", "trustworthiness"]

_CHUNK = 250


@dataclass(frozen=True)
class Separability:
    """Accuracy of two simple classifiers: fitted on the even rows, scored on the odd rows."""

    linear: float
    knn: float


def separability(X: np.ndarray, labels: np.ndarray) -> Separability:
    """How well soft-max regression and a vote of the 10 nearest neighbours do in the space X."""
    from sklearn.linear_model import LogisticRegression
    from sklearn.neighbors import KNeighborsClassifier

    X = _unit_spread(X)
    # Fitted to the end, so that every processor arrives at the same model.
    regression = LogisticRegression(C=10, solver="newton-cg", tol=1e-6)
    linear, knn = (
        float(model.fit(X[::2], labels[::2]).score(X[1::2], labels[1::2]))
        for model in (regression, KNeighborsClassifier(10))
    )
    return Separability(linear, knn)


def _unit_spread(X: np.ndarray) -> np.ndarray:
    """Centred and shrunk by one factor: the geometry stays, and one penalty suits every space."""
    X = np.asarray(X, np.float32)
    spread = np.sqrt(X[::2].var(axis=0).sum())
    return (X - X[::2].mean(axis=0)) / (spread or 1)


def nearest(X: np.ndarray, k: int) -> np.ndarray:
    """(n, k): for each row, its k nearest other rows by Euclidean distance, nearest first."""
    from sklearn.neighbors import NearestNeighbors

    if not 0 < k < len(X):
        raise InputError(f"Finding {k} neighbours of a row needs at least {k + 1} rows.")
    return NearestNeighbors(n_neighbors=k).fit(X).kneighbors(return_distance=False)


def trustworthiness(X: np.ndarray, layouts: np.ndarray, k: int = 15) -> np.ndarray:
    """1 if each point's k neighbours on the map are its neighbours in X; about 0.5 by chance.

    A false neighbour costs its rank in X beyond k (Venna and Kaski). `layouts` is one map (n, 2)
    or a stack (..., n, 2), with a score for each. No n x n matrix is ever held.
    """
    n, layouts = len(X), np.asarray(layouts)
    if not 0 < 2 * k < n:
        raise InputError(f"Trustworthiness with {k} neighbours needs at least {2 * k + 1} rows.")
    seen = np.stack([nearest(layout, k) for layout in layouts.reshape(-1, n, 2)], axis=1)
    cost = np.zeros(seen.shape[1])
    for distances, neighbours in zip(_squared_distances(X), seen, strict=True):
        ranks = np.searchsorted(np.sort(distances), distances[neighbours]) + 1
        cost += np.maximum(ranks - k, 0).sum(axis=1)
    return (1 - 2 * cost / (n * k * (2 * n - 3 * k - 1))).reshape(layouts.shape[:-2])


def _squared_distances(X: np.ndarray) -> Iterator[np.ndarray]:
    """For each row, its distances to all rows, up to one factor; infinite to itself."""
    X = _unit_spread(X)
    lengths = np.einsum("ij,ij->i", X, X)
    for start in range(0, len(X), _CHUNK):
        rows = slice(start, start + _CHUNK)
        block = lengths[rows, None] + lengths - 2 * (X[rows] @ X.T)
        np.fill_diagonal(block[:, rows], np.inf)
        yield from block


def align(layouts: np.ndarray, reference: np.ndarray | None = None) -> np.ndarray:
    """Turns or mirrors a map to match `reference`, then fits it into the square [−1, 1]².

    Without a reference its longest direction is laid flat. Ratios of distances do not change.
    A stack (..., n, 2) is turned as its last map needs, and each map is fitted by itself.
    """
    layouts = np.asarray(layouts, np.float64)
    last = layouts.reshape(-1, *layouts.shape[-2:])[-1]
    centred = last - last.mean(axis=0)
    if reference is None:
        turn = np.linalg.svd(centred, full_matrices=False).Vh.T
    else:
        left, _, right = np.linalg.svd(centred.T @ reference)
        turn = left @ right
    turned = layouts @ turn
    low, high = turned.min(axis=-2, keepdims=True), turned.max(axis=-2, keepdims=True)
    size = (high - low).max(axis=-1, keepdims=True)
    return ((2 * turned - low - high) / np.where(size > 0, size, 1)).astype(np.float32)


def place(point: np.ndarray, X: np.ndarray, layout: np.ndarray, k: int = 15) -> np.ndarray:
    """Where a new point belongs on the map of X: the weighted medoid of its k nearest rows.

    Their mean could fall in the gap between two clusters, where no row lies.
    """
    distances = np.linalg.norm(X - point, axis=1)
    rows = np.argsort(distances, kind="stable")[:k]
    weights = 1 / np.maximum(distances[rows], 1e-12)
    spots = layout[rows]
    return spots[np.argmin(np.linalg.norm(spots[:, None] - spots, axis=2) @ weights)]
