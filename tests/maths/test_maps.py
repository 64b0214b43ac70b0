import numpy as np
import pytest
from scipy.spatial.distance import cdist, pdist
from scipy.stats import ortho_group
from sklearn.datasets import make_blobs, make_circles
from sklearn.manifold import trustworthiness

from mlviz.errors import InputError
from mlviz.maths import maps


@pytest.mark.parametrize(("rows", "k"), [(31, 15), (100, 3), (600, 15)])
def test_trustworthiness_equals_scikit_learns(rows, k):
    X = np.random.default_rng(rows).normal(size=(rows, 6))
    layouts = np.stack([X[:, :2], X[::-1, :2]])
    expected = [trustworthiness(X, layout, n_neighbors=k) for layout in layouts]
    assert maps.trustworthiness(X, layouts, k) == pytest.approx(expected, abs=1e-5)


def test_too_few_rows_name_the_least_number():
    X = np.random.default_rng(0).normal(size=(30, 2))
    with pytest.raises(InputError, match="at least 31 rows"):
        maps.trustworthiness(X, X)


def test_nearest_leaves_out_the_row_itself():
    X = np.random.default_rng(0).normal(size=(50, 4))
    assert np.array_equal(maps.nearest(X, 5), cdist(X, X).argsort(axis=1)[:, 1:6])


@pytest.mark.parametrize("seed", range(5))
def test_align_undoes_a_turn_and_keeps_ratios_of_distances(seed):
    layout = np.random.default_rng(seed).normal(size=(40, 2))
    reference = maps.align(layout)
    moved = 7 * layout @ ortho_group.rvs(2, random_state=seed) + 3
    np.testing.assert_allclose(maps.align(moved, reference), reference, atol=1e-5)
    ratios = pdist(reference) / pdist(layout)
    np.testing.assert_allclose(ratios, ratios[0], rtol=1e-4)
    assert np.abs(reference).max() == pytest.approx(1)


def test_a_point_between_clusters_is_placed_in_one_of_them():
    X = np.array([[0.0], [0.1], [0.2], [1.0], [1.1]])
    layout = np.array([[-1, 0], [-1, 0.1], [-1, 0.2], [1, 0], [1, 0.1]])
    assert maps.place(np.array([0.55]), X, layout)[0] == -1
    assert np.array_equal(maps.place(X[4], X, layout), layout[4])


def test_separability_tells_a_line_from_neighbours_at_any_scale():
    rings = maps.separability(*make_circles(400, noise=0.03, factor=0.4, random_state=0))
    assert rings.linear < 0.7 < 0.99 < rings.knn
    X, y = make_blobs(400, cluster_std=3, random_state=0)
    assert maps.separability(X / 1024, y) == maps.separability(X, y)
