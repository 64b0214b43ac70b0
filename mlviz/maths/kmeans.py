"""k-means, one step at a time."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy.spatial.distance import cdist

from mlviz.errors import InputError
from mlviz.maths import checks

__all__ = ["Run", "best_run", "run", "start"]

_MOST_ROUNDS = 100


@dataclass(frozen=True)
class Run:
    centres: np.ndarray
    """(rounds, k, features): the start, and the centres after each update."""
    labels: np.ndarray
    """(rounds, points): each point's nearest centre in that round."""
    inertias: np.ndarray
    """After each step: assign, update, assign, ..., assign."""
    settled: bool

    @property
    def inertia(self) -> float:
        return float(self.inertias[-1])


def assign(X: np.ndarray, centres: np.ndarray) -> np.ndarray:
    """Gives each point to its nearest centre."""
    return cdist(X, centres, "sqeuclidean").argmin(axis=1)


def update(X: np.ndarray, labels: np.ndarray, centres: np.ndarray) -> np.ndarray:
    """Moves each centre to the mean of its points. A centre without points stays."""
    counts = np.bincount(labels, minlength=len(centres))[:, None]
    sums = np.eye(len(centres)).take(labels, axis=0).T @ X
    return np.where(counts > 0, sums / np.maximum(counts, 1), centres)


def inertia(X: np.ndarray, labels: np.ndarray, centres: np.ndarray) -> float:
    return float(((X - centres.take(labels, axis=0)) ** 2).sum())


def run(X: ArrayLike, centres: ArrayLike) -> Run:
    """Assigns and updates from `centres`, until no point changes its cluster."""
    path = [checks.numbers(centres, "centres")]
    X = _points(X, len(path[0]))
    labels = [assign(X, path[0])]
    inertias, settled = [inertia(X, labels[0], path[0])], False
    while not settled and len(path) < _MOST_ROUNDS:
        path.append(update(X, labels[-1], path[-1]))
        labels.append(assign(X, path[-1]))
        inertias += [inertia(X, labels[-2], path[-1]), inertia(X, labels[-1], path[-1])]
        settled = np.array_equal(labels[-1], labels[-2])
    return Run(np.array(path), np.array(labels), np.array(inertias), settled)


def start(X: ArrayLike, k: int, seed: int = 0, plus_plus: bool = True) -> np.ndarray:
    """k of the points. k-means++ favours those far from the centres chosen so far."""
    X, rng = _points(X, k), np.random.default_rng(seed)
    if not plus_plus:
        return X[rng.choice(len(X), k, replace=False)]
    chosen = [int(rng.integers(len(X)))]
    while len(chosen) < k:
        squares = cdist(X[chosen], X, "sqeuclidean").min(axis=0)
        chosen.append(rng.choice(len(X), p=squares / squares.sum() if squares.any() else None))
    return X[chosen]


def best_run(X: ArrayLike, k: int, tries: int = 5) -> Run:
    """The lowest inertia from several k-means++ starts."""
    return min((run(X, start(X, k, seed)) for seed in range(tries)), key=lambda r: r.inertia)


def _points(X: ArrayLike, k: int) -> np.ndarray:
    points = checks.numbers(X, "features")
    points = checks.features(points, np.empty(len(points)))
    if len(points) == 0:
        raise InputError("There are no points, so there is nothing to group.")
    if not 1 <= k <= len(points):
        raise InputError(f"{len(points):,} points can make 1 to {len(points):,} clusters, not {k}.")
    return points
