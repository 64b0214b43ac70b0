"""Soft-max regression for any number of classes. θ has one row (W_k, b_k) for each class."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from mlviz.errors import InputError
from mlviz.maths import checks

__all__ = ["Descent", "descend", "probabilities"]


@dataclass(frozen=True)
class Descent:
    thetas: np.ndarray
    """(steps + 1, classes, features + 1), from the start at zero."""
    losses: np.ndarray
    diverged: bool


def probabilities(scores: ArrayLike, temperature: ArrayLike = 1.0) -> np.ndarray:
    """Along the last axis. Taking off the largest score changes nothing, and stops overflow."""
    z = np.asarray(scores, dtype=float) / temperature
    z = np.moveaxis(z, -1, 0).copy()  # sums over a few long rows are far quicker than short ones
    exponentials = np.exp(z - z.max(axis=0))
    return np.moveaxis(exponentials / exponentials.sum(axis=0), 0, -1)


def scores(theta: np.ndarray, X: np.ndarray) -> np.ndarray:
    """z = Wx + b, as (points, classes), for one θ or a stack of them."""
    return (theta[..., :-1] @ X.T + theta[..., -1:]).mT


def cross_entropy(z: np.ndarray, y: np.ndarray) -> tuple[float, np.ndarray]:
    """The mean of −log Pr(yᵢ | xᵢ), and its gradient with respect to the scores z."""
    z = np.array(z, float, order="F")  # sums over long columns are far quicker than over short rows
    z -= z.max(axis=1, keepdims=True)
    errors = np.exp(z)
    totals = errors.sum(axis=1)
    errors /= totals[:, None]
    right = len(y) * y.astype(int) + np.arange(len(y))  # each point's own class, column by column
    errors.ravel("F")[right] -= 1
    errors /= len(y)
    return float((np.log(totals) - z.ravel("F")[right]).sum()) / len(y), errors


def descend(
    X: ArrayLike, y: ArrayLike, classes: int, rate: float, steps: int, l2: float = 0.0
) -> Descent:
    """Gradient descent on the cross-entropy plus l2/2 · ‖W‖², for labels 0 to classes − 1."""
    y = np.asarray(y)
    X = checks.features(X, y)
    if len(y) == 0 or y.dtype.kind not in "iu" or y.min() < 0 or y.max() >= classes:
        raise InputError(f"Soft-max needs points, with whole labels from 0 to {classes - 1}.")
    theta = np.zeros((classes, X.shape[1] + 1))
    thetas, losses = [], []
    for _ in range(steps + 1):
        W = theta[:, :-1]
        loss, errors = cross_entropy(scores(theta, X), y)
        thetas.append(theta)
        losses.append(loss + l2 / 2 * (W**2).sum())
        if losses[-1] > 1e3 * max(1, losses[0]):
            return Descent(np.array(thetas), np.array(losses), diverged=True)
        theta = theta - rate * np.column_stack([errors.T @ X + l2 * W, errors.sum(axis=0)])
    return Descent(np.array(thetas), np.array(losses), diverged=rate * l2 > 2)
