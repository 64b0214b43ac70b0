"""How many clusters there are, and methods that follow the data's shape."""

from dataclasses import dataclass

import numpy as np
from scipy.linalg import eigh
from scipy.sparse.csgraph import minimum_spanning_tree
from scipy.spatial.distance import cdist
from sklearn.cluster import DBSCAN
from sklearn.mixture import GaussianMixture

from mlviz.errors import InputError
from mlviz.maths import kmeans

__all__ = ["Choice", "Comparison", "choose_k", "compare"]

MOST_CLUSTERS = 10
CORE_POINTS = 5
_MOST_PAIRED = 400  # points, for the methods that look at every pair


@dataclass(frozen=True)
class Choice:
    runs: tuple[kmeans.Run, ...]
    """The best run for k = 1, 2, ..."""
    silhouettes: np.ndarray
    """nan where there is one cluster, or one for each point."""
    sampled: int
    """How many points the silhouettes were measured on."""


@dataclass(frozen=True)
class Comparison:
    rows: np.ndarray
    """The points used. Every other array refers to these."""
    centres: np.ndarray
    mixture: GaussianMixture
    labels: dict[str, np.ndarray]
    """By "kmeans", "mixture" and "spectral"."""
    graph: np.ndarray
    """Pairs (links, 2) in which one point is among the other's nearest neighbours."""
    radii: np.ndarray
    dbscan: np.ndarray
    """(radii, points), with −1 for noise."""
    links: np.ndarray
    """Short pairs, enough to show what any radius joins."""


def choose_k(X: np.ndarray) -> Choice:
    runs = [kmeans.best_run(X, k) for k in range(1, max(1, min(MOST_CLUSTERS, len(X))) + 1)]
    rows = _sample(len(X))
    distances = cdist(X[rows], X[rows])
    silhouettes = [
        _silhouette(distances, labels) for labels in (run.labels[-1, rows] for run in runs)
    ]
    return Choice(tuple(runs), np.array(silhouettes), len(rows))


def _silhouette(distances: np.ndarray, labels: np.ndarray) -> float:
    """The mean of (b − a) / max(a, b). A point that is alone in its cluster counts as 0."""
    _, labels, sizes = np.unique(labels, return_inverse=True, return_counts=True)
    if not 1 < len(sizes) < len(labels):
        return np.nan
    is_own = labels[:, None] == np.arange(len(sizes))
    sums, mates = distances @ is_own.astype(float), sizes[labels] - 1
    a = sums[is_own] / np.maximum(mates, 1)
    b = np.where(is_own, np.inf, sums / sizes).min(axis=1)
    counts = (mates > 0) & (a != b)
    return float(np.sum((b - a)[counts] / np.maximum(a, b)[counts]) / len(labels))


def compare(X: np.ndarray, k: int = 2, neighbours: int = 8) -> Comparison:
    """k-means, a Gaussian mixture, spectral clustering, and DBSCAN at a range of radii."""
    rows = _sample(len(X))
    X = X[rows]
    best = kmeans.best_run(X, k)
    if neighbours >= len(X):
        raise InputError(f"{neighbours} neighbours need more than the {len(X)} points there are.")
    if (distinct := len(np.unique(X, axis=0))) < max(k, 2):
        raise InputError(f"The points lie at only {distinct} places, too few for {k} clusters.")
    distances = cdist(X, X)
    linked = neighbour_graph(distances, neighbours)
    mixture = GaussianMixture(k, max_iter=500, random_state=0).fit(X)
    labels = {
        "kmeans": best.labels[-1],
        "mixture": mixture.predict(X),
        "spectral": spectral(linked, k),
    }
    # The spanning tree's longest link is the radius at which everything is joined.
    tree = minimum_spanning_tree(distances).toarray()
    ladder = np.geomspace(np.median(tree[tree > 0]) / 2, 2 * tree.max(), 32)
    radii = np.unique([float(f"{radius:.2g}") for radius in ladder])
    dbscan = [
        DBSCAN(radius, min_samples=CORE_POINTS, metric="precomputed").fit_predict(distances)
        for radius in radii
    ]
    short = neighbour_graph(distances, min(CORE_POINTS, len(X) - 1)) | (tree + tree.T > 0)
    graph, links = np.argwhere(np.triu(linked)), np.argwhere(np.triu(short))
    return Comparison(
        rows, best.centres[-1], mixture, labels, graph, radii, np.array(dbscan), links
    )


def neighbour_graph(distances: np.ndarray, neighbours: int) -> np.ndarray:
    """Links two points if either is among the other's nearest neighbours."""
    others = distances + np.diag(np.full(len(distances), np.inf))
    linked = np.zeros(distances.shape, dtype=bool)
    np.put_along_axis(linked, others.argsort(axis=1)[:, :neighbours], True, axis=1)
    return linked | linked.T


def spectral(linked: np.ndarray, k: int) -> np.ndarray:
    """k-means on the k functions that vary least along the graph's links."""
    roots = np.sqrt(linked.sum(axis=1, keepdims=True))
    laplacian = np.eye(len(linked)) - linked / roots / roots.T
    _, smoothest = eigh(laplacian, subset_by_index=(0, k - 1))
    return kmeans.best_run(smoothest / roots, k).labels[-1]


def _sample(points: int) -> np.ndarray:
    return np.sort(np.random.default_rng(0).permutation(points)[:_MOST_PAIRED])
