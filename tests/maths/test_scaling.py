import numpy as np
import pytest
from sklearn.neighbors import NearestNeighbors
from sklearn.preprocessing import StandardScaler

from mlviz.maths import scaling


def test_the_full_stretch_finds_the_neighbours_of_scikit_learns_scaled_columns():
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(80, 2)) * [300, 2], rng.integers(0, 3, 80)
    first, *_, last = scaling.stretches(X, 5)
    scaler = StandardScaler().fit(X)
    assert first == 1 and last == pytest.approx(scaler.scale_[0] / scaler.scale_[1])
    nearest = NearestNeighbors(n_neighbors=1).fit(scaler.transform(X)).kneighbors()[1][:, 0]
    assert (scaling.has_unlike_neighbour(X * [1, last], y) == (y[nearest] != y)).all()
