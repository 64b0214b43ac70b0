import numpy as np
import pytest
from scipy.optimize import approx_fprime
from scipy.special import expit
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss

from mlviz.maths import dozen, pulls

X, Y = dozen.cloud().training


def loss(beta, rows=slice(None)):
    return log_loss(Y[rows], expit(X[rows] @ beta), labels=[0, 1])


@pytest.mark.parametrize("stochastic", [False, True])
def test_a_step_is_the_rate_times_the_pulls_which_add_up_to_minus_the_gradient(stochastic):
    walk = pulls.walk(X, Y, (-1, 1), 0.3, 3, stochastic)
    for step, rows in enumerate(walk.asked):
        downhill = -approx_fprime(walk.weights[step], loss, 1e-7, rows)
        assert walk.pulls[step].sum(axis=0) == pytest.approx(downhill, abs=1e-5)
        assert walk.weights[step + 1] == pytest.approx(
            walk.weights[step] + 0.3 * downhill, abs=1e-5
        )
    assert walk.losses == pytest.approx([loss(beta) for beta in walk.weights])


def test_the_walk_ends_at_the_optimum_of_scikit_learn():
    best = LogisticRegression(C=1e9, fit_intercept=False, tol=1e-8).fit(X, Y)
    walk = pulls.walk(X, Y, (-1, 1), 1, 200, stochastic=False)
    assert walk.weights[-1] == pytest.approx(best.coef_[0], abs=1e-3)


def test_a_stochastic_pass_asks_each_point_once():
    asked = pulls.walk(X, Y, (-1, 1), 0.1, 24, stochastic=True).asked
    assert np.all(asked.sum(axis=1) == 1) and np.all(asked.reshape(2, 12, 12).sum(axis=1) == 1)
