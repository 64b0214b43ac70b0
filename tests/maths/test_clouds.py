from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import linprog
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import KNeighborsClassifier

from mlviz.maths import clouds, gap_sweep
from mlviz.maths.cloud_edits import MOST_ADDED, Edits
from mlviz.maths.clouds import Recipe
from mlviz.maths.separability import separable

SHAPES = ["gaussians", "moons", "circles", "xor", "spirals"]


def test_the_classic_clouds_have_500_a_class_and_half_for_training():
    cloud = clouds.generate(Recipe())
    assert (
        np.bincount(cloud.training[1]).tolist() == np.bincount(cloud.test[1]).tolist() == [250, 250]
    )


def test_the_settings_are_what_they_say():
    recipe = Recipe(gap=4, size=40_000, spread=2, correlation=-0.6, balance=0.25)
    cloud = clouds.generate(recipe)
    zero, one = cloud.X[cloud.y == 0], cloud.X[cloud.y == 1]
    assert len(one) == 10_000
    assert np.linalg.norm(one.mean(axis=0) - zero.mean(axis=0)) == pytest.approx(4, abs=0.1)
    np.testing.assert_allclose(np.cov(zero.T), [[4, -2.4], [-2.4, 4]], atol=0.15)
    assert (clouds.generate(replace(recipe, noise=0.1)).y != cloud.y).sum() == 4000


@pytest.mark.parametrize("shape", SHAPES)
def test_points_move_in_straight_lines_as_the_gap_opens(shape):
    closed, middle, opened = (clouds.generate(Recipe(shape, gap)) for gap in (0, 2, 6))
    np.testing.assert_allclose(middle.X, closed.X + (opened.X - closed.X) / 3, atol=1e-12)


@pytest.mark.parametrize("shape", SHAPES)
def test_bayes_accuracy_is_what_nearest_neighbours_reach_on_plenty_of_data(shape):
    recipe = Recipe(shape, 1.5, 60_000, spread=1.3, correlation=0.5, balance=0.35, noise=0.05)
    cloud = clouds.generate(recipe)
    reached = KNeighborsClassifier(101).fit(*cloud.training).score(*cloud.test)
    assert clouds.bayes_accuracy(recipe) == pytest.approx(reached, abs=0.01)


@given(st.floats(0, 6), st.floats(0.2, 2.5), st.floats(-0.95, 0.95), st.floats(0.01, 0.99))
def test_the_grid_agrees_with_the_closed_form(gap, spread, correlation, balance):
    recipe = Recipe(gap=gap, spread=spread, correlation=correlation, balance=balance)
    expected = clouds.bayes_accuracy(recipe)
    assert clouds._bayes_by_integration(recipe) == pytest.approx(expected, abs=1e-3)


@given(st.integers(0, 10_000), st.floats(0, 7), st.integers(2, 120))
def test_separability_agrees_with_one_plain_linear_program(seed, gap, size):
    cloud = clouds.generate(Recipe(gap=gap, size=size, seed=seed))
    signed = np.column_stack([cloud.X, np.ones(size)]) * (2 * cloud.y - 1)[:, None]
    plain = linprog(np.zeros(3), A_ub=-signed, b_ub=-np.ones(size), bounds=(None, None))
    assert separable(cloud.X, cloud.y) == plain.success


def test_separability_at_the_edge():
    square = [[0, 0], [1, 1], [0, 1], [1, 0]]
    assert not separable(square, [0, 0, 1, 1])
    assert not separable([[1, 1], [1, 1]], [0, 1])
    assert not separable([[0, 0], [2, 0], [1, 0]], [0, 0, 1])
    assert separable([[0, 0], [2, 0], [1, -1], [1, 1e-5]], [0, 0, 0, 1])
    assert separable(square, [1, 1, 1, 1]) and separable([], [])


def test_the_gap_sweep_fits_each_gap_as_scikit_learn_does():
    gaps = np.linspace(0, 6, 7)
    at = [clouds.generate(Recipe(gap=gap, seed=3)) for gap in gaps]
    sweep = gap_sweep.sweep(gaps, at[0], at[-1])
    assert sweep.lines.separable.tolist() == [separable(*cloud.training) for cloud in at]
    for index, cloud in enumerate(at[:5]):
        reference = LogisticRegression(C=np.inf, tol=1e-10).fit(*cloud.training)
        np.testing.assert_allclose(sweep.lines.thetas[index, :2], reference.coef_[0], atol=1e-3)
        assert sweep.accuracy(~cloud.train)[index] == pytest.approx(reference.score(*cloud.test))


def test_edits_add_and_erase_up_to_a_limit():
    cloud = clouds.generate(Recipe(size=10))
    edits = Edits().add(np.array([[9, 9], [20, 20]]), 1)
    edits = edits.erase(cloud, np.array([cloud.X[4], [20, 20]]), 1e-6)
    assert edits == Edits(((9, 9, 1, True),), frozenset({4}))
    np.testing.assert_array_equal(edits.apply(cloud).X, [*np.delete(cloud.X, 4, 0), [9, 9]])
    with pytest.raises(ValueError, match=str(MOST_ADDED)):
        edits.add(np.zeros((MOST_ADDED, 2)), 0).add(np.zeros((1, 2)), 0)
