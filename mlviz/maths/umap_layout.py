"""The UMAP recipe, in steps. Only builders and the worker process may call `lay_out`:
importing umap compiles for minutes and takes hundreds of megabytes."""

import warnings
from dataclasses import dataclass

import numpy as np

# Epochs after which the layout is kept: dense at first, when it changes fastest.
EPOCHS = (1, 2, 3, 4, 6, 8, 11, 15, 20, 26, 33, 41, 50, 60, 75, 90, 110, 130, 150, 175, 200)
DIMENSIONS = 50


@dataclass(frozen=True)
class Graph:
    """The distinct rows of a matrix, after PCA, with their exact nearest neighbours."""

    points: np.ndarray
    neighbours: np.ndarray
    distances: np.ndarray
    first_row: np.ndarray  # of each point
    point_of_row: np.ndarray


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
