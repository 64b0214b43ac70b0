"""The UMAP recipe, in steps. The server's own process must not call `lay_out`:
importing umap compiles for minutes and takes hundreds of megabytes."""

import warnings
from dataclasses import dataclass

import numpy as np

from mlviz.errors import InputError

# Epochs after which the layout is kept: dense at first, when it changes fastest.
EPOCHS = (1, 2, 3, 4, 6, 8, 11, 15, 20, 26, 33, 41, 50, 60, 75, 90, 110, 130, 150, 175, 200)
DIMENSIONS = 50
LEAST_ROWS, MOST_NEIGHBORS = 10, 100


@dataclass(frozen=True)
class Graph:
    """The distinct rows of a matrix, after PCA, with their exact nearest neighbours."""

    points: np.ndarray
    neighbours: np.ndarray
    distances: np.ndarray
    first_row: np.ndarray  # of each point
    point_of_row: np.ndarray


def check_settings(n_neighbors: int, min_dist: float, seed: int) -> None:
    if n_neighbors not in range(2, MOST_NEIGHBORS + 1):
        raise InputError(f"n_neighbors must be a whole number from 2 to {MOST_NEIGHBORS}.")
    if not 0 <= min_dist <= 1:
        raise InputError("min_dist must be from 0 to 1.")
    if not 0 <= seed < 2**32:
        raise InputError(f"The seed must be from 0 to {2**32 - 1:,}.")


def prepared(X: np.ndarray) -> np.ndarray:
    """Bytes as they are, and all other numbers as float32 of a safe size."""
    if len(X) and X.dtype != np.uint8:
        if not np.isfinite(X).all():
            raise InputError("UMAP cannot use missing or infinite values. Fill or drop them first.")
        # A shift and one common factor change no neighbour, and keep squares within float32.
        X = np.divide(X, 2, dtype=np.float64)
        X -= X[0].copy()
        X /= max(X.max(), -X.min()) or 1
        X = X.astype(np.float32)
    if not _has_distinct_rows(X, LEAST_ROWS):
        raise InputError(f"UMAP needs at least {LEAST_ROWS} different rows.")
    return X


def _has_distinct_rows(X: np.ndarray, count: int) -> bool:
    seen = set()
    for row in X:
        seen.add((row + 0).tobytes())
        if len(seen) == count:
            return True
    return False


def connect(X: np.ndarray, n_neighbors: int) -> Graph:
    """Duplicate rows become one point, so that they land together."""
    from sklearn.decomposition import PCA
    from sklearn.neighbors import NearestNeighbors

    first_row, point_of_row = distinct_rows(X)
    points = X[first_row].astype(np.float32)
    if min(points.shape) > DIMENSIONS:
        points = PCA(DIMENSIONS, random_state=0).fit_transform(points)
    elif points.shape[1] == 1:
        points = np.pad(points, [(0, 0), (0, 1)])  # the starting layout needs two components
    search = NearestNeighbors(n_neighbors=min(n_neighbors, len(points) - 1)).fit(points)
    distances, neighbours = search.kneighbors(points)
    return Graph(points, neighbours, distances, first_row, point_of_row)


def distinct_rows(X: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each distinct row's first position, and for every row which distinct row it is."""
    rows = np.ascontiguousarray(X + 0)  # adding 0 turns −0.0 into 0.0
    as_bytes = rows.view(f"V{rows[0].nbytes}").ravel()
    _, first_row, point_of_row = np.unique(as_bytes, return_index=True, return_inverse=True)
    return first_row, point_of_row


def lay_out(
    graph: Graph, n_neighbors: int, min_dist: float, seed: int, start: np.ndarray | None = None
) -> np.ndarray:
    """The layout after each of EPOCHS: (epochs, rows, 2). It grows from PCA, or from `start`."""
    from umap import UMAP

    k = min(n_neighbors, graph.neighbours.shape[1])
    model = UMAP(
        n_neighbors=k,
        min_dist=min_dist,
        precomputed_knn=(graph.neighbours[:, :k].copy(), graph.distances[:, :k].copy()),
        init="pca" if start is None else 20 * start[graph.first_row],
        n_epochs=[epoch - 1 for epoch in EPOCHS[:-1]] + [EPOCHS[-1]],  # umap counts from 0
        compatibility_layout=False,
        random_state=seed,
        n_jobs=1,
    )
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", message=r"precomputed_knn\[2\]")
        model.fit(graph.points)
    return np.stack(model.embedding_list_)[:, graph.point_of_row]


def warm_up() -> None:
    """Compiles or loads `lay_out` by fitting noise. umap changes code at 1,024 and 4,096 rows."""
    for rows in (50, 1100, 4200):
        noise = np.random.default_rng(0).random((rows, 2))
        lay_out(connect(noise, 5), 5, 0.1, 0)
