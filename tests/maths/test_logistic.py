import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import approx_fprime
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss as reference_loss

from mlviz.maths import clouds, logistic
from mlviz.maths.labels import binary

seeds = st.integers(0, 10_000)
LINE = [-2, -1, 1, 2], [0, 0, 1, 1]


def noisy(seed, features=3, rows=80):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(rows, features))
    return X, (rng.random(rows) < logistic.sigmoid(X[:, 0] - 0.3)).astype(int)


def test_the_loss_keeps_its_precision_at_both_extremes():
    assert logistic.log_loss([0, 1], [-40, 40]) == pytest.approx(4.248354255e-18, rel=1e-9, abs=0)
    assert logistic.log_loss([1, 0], [-40, 40]) == pytest.approx(40.0)
    assert logistic.log_loss([1, 0], [-1e4, -1e4]) == 5000


@given(seeds)
def test_the_loss_matches_scikit_learn(seed):
    X, y = noisy(seed)
    expected = reference_loss(y, logistic.sigmoid(X[:, 0]))
    assert logistic.log_loss(y, X[:, 0]) == pytest.approx(expected)


@given(seeds, st.sampled_from([0, 0.1, 4]))
def test_the_gradient_matches_finite_differences(seed, l2):
    X, y = noisy(seed)
    theta = np.random.default_rng(seed).normal(size=4)
    expected = approx_fprime(theta, logistic.loss, 1e-7, X, y, l2)
    np.testing.assert_allclose(logistic.gradient(theta, X, y, l2), expected, atol=1e-5)


@given(seeds, st.sampled_from([0, 0.01, 1]))
def test_the_fit_matches_scikit_learn(seed, l2):
    X, y = noisy(seed)
    X = X * [1, 30, 0.1] + [0, 100, 0]
    strength = 1 / (len(y) * l2) if l2 else np.inf
    reference = LogisticRegression(C=strength, solver="newton-cholesky", tol=1e-12).fit(X, y)
    model = logistic.fit(X, y, l2)
    np.testing.assert_allclose(model.theta, [*reference.coef_[0], *reference.intercept_], atol=1e-5)
    assert model.is_minimum


@pytest.mark.parametrize("batch_size", [None, 16, 1])
def test_every_kind_of_descent_approaches_the_optimum(batch_size):
    X, y = clouds.generate(clouds.Recipe(gap=1.4)).training
    descent = logistic.descend(X, y, 0.02, 3000, batch_size=batch_size)
    least = logistic.loss(logistic.fit(X, y).theta, X, y)
    assert least <= descent.losses[-1] < least + (1e-5 if batch_size is None else 0.02)


def test_a_diverging_descent_stops_and_says_so():
    descent = logistic.descend(*LINE, rate=1, steps=1000, l2=4)
    assert descent.diverged and len(descent.losses) < 20 and np.isfinite(descent.thetas).all()
    calm = logistic.descend(*LINE, rate=0.1, steps=200, l2=4)
    assert not calm.diverged and calm.weights[0] == pytest.approx(0.162324, abs=1e-6)


def test_a_slow_divergence_is_reported_too():
    assert logistic.descend(*LINE, rate=0.52, steps=10, l2=4).diverged


@pytest.mark.parametrize("codes", [(-1, 1), (2, 4), ("no", "yes"), (False, True)])
def test_any_two_codes_fit_like_zero_and_one(codes):
    X, y = noisy(0)
    coded = np.array(codes)[y]
    np.testing.assert_array_equal(logistic.fit(X, coded).theta, logistic.fit(X, y).theta)
    np.testing.assert_array_equal(binary(coded, positive=codes[0]), 1 - y)


def test_separable_data_gives_its_line_but_no_minimum():
    model = logistic.fit([[1, 1], [1, -1], [3, 1], [3, -1]], [0, 0, 1, 1])
    assert -model.bias / model.weights[0] == pytest.approx(2)
    assert model.weights[1] == pytest.approx(0, abs=1e-9)
    assert not model.is_minimum


def test_collinear_and_constant_columns_change_no_score():
    X, y = noisy(1, features=1)
    padded = np.column_stack([X, 2 * X, np.full(len(y), 0.1)])
    model = logistic.fit(padded, y)
    np.testing.assert_allclose(model.logits(padded), logistic.fit(X, y).logits(X), atol=1e-7)
    assert model.weights[2] == pytest.approx(0, abs=1e-12)


@pytest.mark.parametrize(
    ("X", "y", "l2", "message"),
    [
        ([], [], 0, "no training points"),
        ([1, 2], [1, 1], 0, "one class"),
        ([1, 2, 3], [0, 1, 2], 0, "found 3"),
        ([1, 2, 3], [0, 1], 0, "2 labels but 3"),
        ([1, np.nan], [0, 1], 0, "missing"),
        ([1, np.inf], [0, 1], 0, "finite"),
        (["a", "b"], [0, 1], 0, "must be numbers"),
        ([1, 2], [0, np.nan], 0, "labels are missing"),
        ([1, 2], [0, 1], -1, "penalty"),
    ],
)
def test_bad_input_names_its_cause(X, y, l2, message):
    with pytest.raises(ValueError, match=message):
        logistic.fit(X, y, l2)
