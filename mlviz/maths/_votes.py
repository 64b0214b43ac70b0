"""Counts the votes of many nearest neighbours at once."""

from collections.abc import Sequence

import numpy as np
from scipy.spatial.distance import cdist
from sklearn.neighbors import NearestNeighbors

# Up to this size, sorting all the distances is quicker than a search for 151 neighbours.
_MOST_ROWS, _MOST_FEATURES = 1500, 15
_BLOCK = 128  # queries at a time, so that their distances stay in the processor's cache
_TIE = 1e-9


def count_votes(
    search: NearestNeighbors, X: np.ndarray, y: np.ndarray, ks: Sequence[int], queries: np.ndarray
) -> np.ndarray:
    """(ks, queries): how many of the k nearest are of class 1. `search` is fitted to X."""
    counts = np.array(ks)
    votes = np.empty((len(queries), len(counts)), dtype=int)
    unsure = np.ones(len(queries), dtype=bool)
    if counts.max() < len(X) <= _MOST_ROWS and X.shape[1] <= _MOST_FEATURES:
        for start in range(0, len(queries), _BLOCK):
            block = slice(start, start + _BLOCK)
            votes[block], unsure[block] = _by_sorting(X, y, counts, queries[block])
    # The search settles ties, so that the vote is that of the neighbours which it names.
    if unsure.any():
        nearest = search.kneighbors(queries[unsure], return_distance=False)
        votes[unsure] = y[nearest].cumsum(axis=1)[:, counts - 1]
    return votes.T


def _by_sorting(
    X: np.ndarray, y: np.ndarray, counts: np.ndarray, queries: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The votes, and the queries for which some k-th neighbour ties with the next."""
    squares = cdist(queries, X, "sqeuclidean")
    # Each label rides in its distance's last bit, since sorting is far quicker than ranking.
    bits = squares.view(np.int64)
    bits &= -2
    bits |= y.astype(np.int64)
    squares.sort(axis=1)
    votes = (bits[:, : counts.max()] & 1).cumsum(axis=1)[:, counts - 1]
    is_clear = squares[:, counts] > (1 + _TIE) * squares[:, counts - 1] + _TIE**2
    return votes, ~is_clear.all(axis=1)
