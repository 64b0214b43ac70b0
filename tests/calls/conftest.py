import numpy as np
import pytest

from mlviz.maths import umap_layout


@pytest.fixture
def quick_umap(monkeypatch):
    """Skips UMAP's compilation, and lists the graphs that it was asked to lay out.

    The example notebook's test runs the real one.
    """
    graphs = []

    def lay_out(graph, n_neighbors, min_dist, seed):
        graphs.append(graph)
        return np.stack([graph.points[graph.point_of_row, :2]] * len(umap_layout.EPOCHS))

    monkeypatch.setattr(umap_layout, "lay_out", lay_out)
    return graphs
