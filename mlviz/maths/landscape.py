"""Puts a descent in the plane in context: the optimum, the loss around it, and test results."""

from dataclasses import dataclass

import numpy as np
from sklearn.linear_model import LogisticRegression

from mlviz.errors import InputError
from mlviz.maths import logistic
from mlviz.maths.clouds import Cloud
from mlviz.maths.logistic import Descent, Model
from mlviz.maths.separability import separable

__all__ = ["Survey", "survey"]

_GRID = 25


@dataclass(frozen=True)
class Slice:
    """The training loss over (β₁, β₂), with β₀ held at `bias`."""

    first: np.ndarray
    second: np.ndarray
    bias: float
    losses: np.ndarray


@dataclass(frozen=True)
class Survey:
    cloud: Cloud
    descent: Descent
    l2: float
    optimum: Model | None
    """scikit-learn's answer; None when there is no minimum to find."""
    least_loss: float
    test_losses: np.ndarray
    test_accuracies: np.ndarray
    slice: Slice


def survey(cloud: Cloud, descent: Descent, l2: float = 0.0) -> Survey:
    """`descent` is a run on the cloud's training points with the same `l2`."""
    X, y = cloud.training
    if X.shape[1] != 2:
        raise InputError("A descent can be drawn only for points with two features.")
    optimum = None
    if l2 > 0 or not separable(X, y):
        strength = 1 / (len(y) * l2) if l2 > 0 else np.inf
        reference = LogisticRegression(C=strength, tol=1e-8, max_iter=1000).fit(X, y)
        optimum = Model(reference.coef_[0], float(reference.intercept_[0]))
    return survey_around(cloud, descent, l2, optimum)


def survey_around(cloud: Cloud, descent: Descent, l2: float, optimum: Model | None) -> Survey:
    """`survey`, for an optimum that is known already."""
    X, y = cloud.training
    least_loss = np.nan if optimum is None else float(logistic.loss(optimum.theta, X, y, l2))
    test_losses, test_accuracies = _on_test_points(descent.thetas, *cloud.test)
    loss_slice = _slice(X, y, l2, descent.thetas, optimum)
    return Survey(cloud, descent, l2, optimum, least_loss, test_losses, test_accuracies, loss_slice)


def _on_test_points(thetas: np.ndarray, X: np.ndarray, y: np.ndarray) -> np.ndarray:
    if len(y) == 0:
        return np.full((2, len(thetas)), np.nan)
    right = (thetas[:, :2] @ X.T + thetas[:, 2:] >= 0) == y
    return np.stack([logistic.loss(thetas, X, y), right.mean(axis=1)])


def _slice(
    X: np.ndarray, y: np.ndarray, l2: float, thetas: np.ndarray, best: Model | None
) -> Slice:
    visited = thetas if best is None else np.vstack([thetas, best.theta])
    low, high = visited[:, :2].min(axis=0), visited[:, :2].max(axis=0)
    reach = 0.5 + 0.62 * (high - low).max()
    first, second = (np.linspace(c - reach, c + reach, _GRID) for c in (low + high) / 2)
    bias = float(visited[-1, 2])
    grid = np.stack([*np.meshgrid(first, second), np.full((_GRID, _GRID), bias)], axis=-1)
    return Slice(first, second, bias, logistic.loss(grid, X, y, l2))
