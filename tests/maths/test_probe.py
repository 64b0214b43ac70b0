import numpy as np
import pytest
from sklearn.datasets import make_blobs
from sklearn.neighbors import NearestCentroid

from mlviz.data import assets
from mlviz.errors import InputError
from mlviz.maths import probe


def test_the_nearest_centre_is_scikit_learns():
    X, y = make_blobs(300, 12, centers=4, cluster_std=9, random_state=0)
    centres = probe.class_centres(X.reshape(-1, 3, 2, 2), y)
    expected = NearestCentroid().fit(X, y).predict(X)
    assert 0 < np.mean(expected != y) < 0.5
    np.testing.assert_array_equal(probe.nearest_centre(X.reshape(-1, 3, 2, 2), centres), expected)


def test_mismatch_is_against_the_prediction_and_not_the_label():
    X, labels = np.array([[0.0], [1], [9], [10]]), np.array([0, 0, 1, 1])
    centres = probe.class_centres(X, labels)
    assert probe.ncc_mismatch(X, centres, labels) == 0
    assert probe.ncc_mismatch(X, centres, np.array([0, 1, 1, 1])) == 0.25


def test_the_penalty_by_hand():
    layer, labels = np.array([[0.0, 0], [2, 0], [5, 5]]), np.array([0, 0, 1])
    assert probe.svsl_penalty([layer, 3 * layer], labels, classes=4) == (1 + 9) / (2 * 4)


def test_the_penalty_is_the_one_that_torch_trained_with():
    stored = assets.read_arrays("svsl/torch_penalty.npz")
    ours = probe.svsl_penalty([stored["block3"], stored["hidden"]], stored["labels"], 10)
    assert ours == pytest.approx(stored["penalty"], rel=1e-5)


def test_tighter_classes_are_smoother():
    blobs = [make_blobs(600, 9, centers=4, cluster_std=s, random_state=0) for s in (30, 8, 4)]
    assert np.all(np.diff([probe.layer_smoothness(X, y) for X, y in blobs]) > 0)


@pytest.mark.parametrize("labels", [[0, 2, 2], [0, 1], []])
def test_labels_that_do_not_fit_are_refused(labels):
    with pytest.raises(InputError):
        probe.class_centres(np.eye(3), labels)
