import numpy as np
import pytest
from scipy.special import expit
from scipy.stats import bernoulli
from sklearn.metrics import log_loss

from mlviz.maths import dozen, likelihood


def test_a_stack_of_lines_agrees_with_scipy_and_scikit_learn():
    X, y = dozen.cloud().training
    thetas = np.random.default_rng(0).normal(size=(2, 3, 3))
    shares = likelihood.shares(thetas, X, y)
    for index in np.ndindex(2, 3):
        chances = expit(X @ thetas[index][:2] + thetas[index][2])
        assert shares.probabilities[index] == pytest.approx(bernoulli.pmf(y, chances))
        assert np.log(shares.likelihood[index]) == pytest.approx(bernoulli.logpmf(y, chances).sum())
        assert shares.loss[index] == pytest.approx(log_loss(y, chances))
