import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as some
from sklearn.cluster import KMeans, SpectralClustering
from sklearn.metrics import adjusted_rand_score, silhouette_score
from sklearn.neighbors import kneighbors_graph

from mlviz.errors import InputError
from mlviz.maths import clouds, clustering, kmeans, multiclass

DUPLICATES = np.array([[0.0, 0]] * 3 + [[4, 4]] * 2)


@given(some.integers(1, 6), some.integers(0, 1000), some.booleans())
def test_kmeans_is_scikit_learns_from_the_same_start(k, seed, plus_plus):
    X = multiclass.blobs(4, 1.5, seed, each=30).X
    start = kmeans.start(X, k, seed, plus_plus)
    run = kmeans.run(X, start)
    assert (np.diff(run.inertias) <= 1e-9).all()
    # scikit-learn moves a centre that has lost all its points; ours stays.
    if all(len(np.unique(labels)) == k for labels in run.labels):
        oracle = KMeans(k, init=start, tol=0).fit(X)
        assert run.centres[-1] == pytest.approx(oracle.cluster_centers_)
        assert run.inertia == pytest.approx(oracle.inertia_)


@pytest.mark.parametrize("seed", range(5))
def test_duplicates_leave_a_centre_empty_but_never_nan(seed):
    run = kmeans.run(DUPLICATES, kmeans.start(DUPLICATES, 3, seed))
    assert sorted(np.unique_counts(run.labels[-1]).counts) == [2, 3]
    assert run.inertia == 0 and np.isfinite(run.centres).all()


def test_too_few_points_are_explained():
    with pytest.raises(InputError, match="1 to 5 clusters, not 6"):
        kmeans.start(DUPLICATES, 6)
    with pytest.raises(InputError, match="8 neighbours"):
        clustering.compare(DUPLICATES)
    with pytest.raises(InputError, match="only 2 places"):
        clustering.compare(DUPLICATES, 3, neighbours=2)


def test_collinear_columns_and_duplicates_still_cluster():
    x = np.r_[np.linspace(0, 1, 20), np.linspace(5, 6, 20)]
    for X in (np.column_stack([x, 2 * x]), np.repeat(DUPLICATES, 8, axis=0)):
        found = clustering.compare(X, neighbours=5)
        for labels in found.labels.values():
            assert adjusted_rand_score(X[:, 0] > 3, labels) == 1


def test_the_silhouette_peaks_at_the_number_of_blobs():
    X = multiclass.blobs(4, 0.6, each=50).X
    choice = clustering.choose_k(X)
    assert np.nanargmax(choice.silhouettes) + 1 == 4
    assert choice.silhouettes[2] == pytest.approx(silhouette_score(X, choice.runs[2].labels[-1]))


def test_spectral_clustering_is_scikit_learns_on_the_same_graph():
    X = clouds.generate(clouds.Recipe(gap=4, size=200)).X
    found = clustering.compare(X, neighbours=10)
    graph = kneighbors_graph(X, 10).toarray()
    graph = np.maximum(graph, graph.T)
    assert np.array_equal(found.graph, np.argwhere(np.triu(graph)))
    oracle = SpectralClustering(2, affinity="precomputed", random_state=0).fit_predict(graph)
    assert adjusted_rand_score(oracle, found.labels["spectral"]) == 1


def test_silhouettes_are_scikit_learns_with_lone_and_repeated_points():
    X = np.array([[0, 0], [0, 0], [0, 0], [1, 0], [1, 1], [5, 5], [5, 6], [20, 0]], dtype=float)
    choice = clustering.choose_k(X)
    expected = [silhouette_score(X, run.labels[-1]) for run in choice.runs[1:6]]
    assert choice.silhouettes[1:6] == pytest.approx(expected)
