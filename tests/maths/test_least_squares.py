from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as some
from sklearn.datasets import load_diabetes
from sklearn.linear_model import LinearRegression, LogisticRegression

from mlviz.errors import InputError
from mlviz.figures.least_squares import pull_scene
from mlviz.maths import clouds, least_squares


@given(some.integers(2, 50), some.integers(0, 1000))
def test_the_line_is_scikit_learns(count, seed):
    x, y = least_squares.noisy_line(count, seed=seed)
    oracle = LinearRegression().fit(x[:, None], y)
    assert least_squares.fit_line(x, y).theta == pytest.approx([*oracle.coef_, oracle.intercept_])


def test_many_variables_and_collinear_columns():
    X, y = load_diabetes(return_X_y=True, scaled=False)
    expected = LinearRegression().fit(X, y).predict(X)
    for table in (X, np.column_stack([X, 2 * X[:, 0]])):
        assert least_squares.fit(table, y).logits(table) == pytest.approx(expected)


def test_a_singular_design_is_explained():
    with pytest.raises(InputError, match="singular"):
        least_squares.fit_line(np.full(3, 0.1), np.arange(3.0))


def test_both_boundaries_are_refitted_to_the_moved_points():
    cloud = clouds.generate(clouds.Recipe(size=200))
    pull = least_squares.pull_away(cloud, [0, 8])
    X, y = (cloud.X + 8 * pull.moves)[cloud.train], cloud.training[1]
    line, logistic = LinearRegression().fit(X, y), LogisticRegression(C=1e12, tol=1e-10).fit(X, y)
    assert pull.squares[1] == pytest.approx([*line.coef_, line.intercept_ - 0.5])
    assert pull.logistic[1] == pytest.approx([*logistic.coef_[0], *logistic.intercept_], abs=1e-4)


@pytest.mark.parametrize("gap", [0, 1, 3])
def test_a_class_too_rare_for_least_squares_is_still_pulled_away(gap):
    rng = np.random.default_rng(0)
    y = (np.arange(400) < 12).astype(np.int8)
    X = rng.standard_normal((400, 2)) + gap * y[:, None] * [1, 0]
    cloud = replace(clouds.generate(clouds.Recipe()), X=X, y=y, train=np.arange(400) % 2 == 0)
    assert LinearRegression().fit(*cloud.training).predict(cloud.training[0]).max() < 0.5

    pull = least_squares.pull_away(cloud, [0, 12], share=0.5)
    scores = LogisticRegression(C=1e12).fit(*cloud.training).decision_function(X)
    surest = sorted(range(0, 12, 2), key=lambda row: scores[row])[3:]
    assert set(np.flatnonzero(pull.moves.any(axis=1))) == set(surest)
    moved = (X + 12 * pull.moves)[cloud.train]
    line = LinearRegression().fit(moved, cloud.training[1])
    assert pull.squares[1] == pytest.approx([*line.coef_, line.intercept_ - 0.5])
    assert pull_scene(pull).readouts({})["rare_class"].startswith("Only 6 of the 200")


def test_the_explicit_inverse_loses_twice_the_digits():
    comparison = least_squares.compare_solvers([1e2, 1e6, 3e6, 1e7])
    assert np.linalg.cond(comparison.designs) == pytest.approx(comparison.conditions)
    assert comparison.errors("inverse")[1:].max() > 1e-5
    assert max(comparison.errors("qr").max(), comparison.errors("svd").max()) < 1e-7
