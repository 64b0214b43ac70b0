import numpy as np
import pytest
import scipy.special
from scipy.optimize import approx_fprime
from sklearn.linear_model import LogisticRegression

from mlviz.drawing.pieces.regions import polygons
from mlviz.maths import logistic, multiclass, softmax

RNG = np.random.default_rng(0)


def test_probabilities_are_scipys_even_at_a_thousand():
    for z in (RNG.normal(size=(5, 4)), np.array([[1000.0, 0, -1000], [-1000, -1000, -1000]])):
        assert softmax.probabilities(z, 2) == pytest.approx(scipy.special.softmax(z / 2, axis=1))
    assert softmax.cross_entropy(np.array([[1000.0, -1000]]), np.array([1]))[0] == 2000


def test_the_gradient_matches_finite_differences():
    z, y = RNG.normal(size=(6, 3)), np.arange(6) % 3
    slopes = approx_fprime(z.ravel(), lambda flat: softmax.cross_entropy(flat.reshape(6, 3), y)[0])
    assert softmax.cross_entropy(z, y)[1].ravel() == pytest.approx(slopes, abs=1e-6)


def test_descent_reaches_scikit_learns_model():
    X, y = multiclass.blobs(4, spread=2).training
    theta = softmax.descend(X, y, 4, rate=0.3, steps=2000, l2=0.05).thetas[-1]
    oracle = LogisticRegression(C=1 / (0.05 * len(y)), tol=1e-10).fit(X, y)
    assert theta == pytest.approx(np.column_stack([oracle.coef_, oracle.intercept_]), abs=1e-4)


def test_two_classes_are_logistic_regression():
    X, y = multiclass.blobs(2, spread=2).training
    thetas = softmax.descend(X, y, 2, rate=0.1, steps=50).thetas
    assert thetas[:, 1] - thetas[:, 0] == pytest.approx(logistic.descend(X, y, 0.2, 50).thetas)


def test_the_drawn_regions_tile_the_plane_and_hold_their_own_class():
    for theta in RNG.normal(size=(20, 5, 3)):
        corners = polygons(theta, (-1, 1, -1, 1))
        x, y = corners[..., 0], corners[..., 1]
        areas = np.abs((x[:, :-1] * y[:, 1:] - x[:, 1:] * y[:, :-1]).sum(axis=1)) / 2
        assert np.nansum(areas) == pytest.approx(18**2)
        drawn = np.flatnonzero(areas > 0)
        assert (softmax.scores(theta, corners.mean(axis=1)[drawn]).argmax(axis=1) == drawn).all()
