"""What the size of a column's numbers does to the distances between rows."""

import numpy as np
from scipy.spatial.distance import cdist


def stretches(X: np.ndarray, count: int) -> np.ndarray:
    """Factors for the second column, from 1 to the one that spreads it as wide as the first."""
    first, second = X.std(axis=0)
    return np.linspace(1, first / second, count)


def has_unlike_neighbour(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    """For each row, whether the nearest other row is of another class."""
    distances = cdist(X, X)
    np.fill_diagonal(distances, np.inf)
    return y[distances.argmin(axis=1)] != y
