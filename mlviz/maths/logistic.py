"""Logistic regression: the log loss, its gradient, our own descent and the optimum."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import expit as sigmoid

from mlviz.errors import InputError
from mlviz.maths import _newton, checks
from mlviz.maths.labels import binary

__all__ = ["Descent", "Fit", "Model", "descend", "fit", "gradient", "log_loss", "loss", "sigmoid"]

_BLOW_UP = 1e3  # times the starting loss
_SCORES_AT_ONCE = 16_000  # few enough to stay in the processor's cache


@dataclass(frozen=True)
class Model:
    weights: np.ndarray
    bias: float

    @property
    def theta(self) -> np.ndarray:
        """θ = (β, β₀): the bias comes last."""
        return np.append(self.weights, self.bias)

    def logits(self, X: ArrayLike) -> np.ndarray:
        return np.asarray(X, dtype=float).reshape(-1, len(self.weights)) @ self.weights + self.bias

    def probabilities(self, X: ArrayLike) -> np.ndarray:
        return sigmoid(self.logits(X))


@dataclass(frozen=True)
class Fit(Model):
    is_minimum: bool
    """False for separable data without a penalty: the line separates, but ‖β‖ could grow on."""


@dataclass(frozen=True)
class Descent:
    thetas: np.ndarray
    """One row (β, β₀) for the start and for each step taken."""
    losses: np.ndarray
    """The loss over all training points, penalty included, at each row of `thetas`."""
    diverged: bool

    @property
    def weights(self) -> np.ndarray:
        return self.thetas[-1, :-1]

    @property
    def bias(self) -> float:
        return float(self.thetas[-1, -1])


def log_loss(y: ArrayLike, logits: ArrayLike) -> float:
    """The mean negative log-likelihood; nan for no points."""
    labels, z = binary(y), checks.numbers(logits, "logits")
    checks.one_each(labels, z.shape, "logits")
    return float(_newton.point_losses(labels, z).mean()) if len(z) else float("nan")


def loss(theta: np.ndarray, X: np.ndarray, y: np.ndarray, l2: float = 0.0) -> np.ndarray:
    """The log loss plus l2/2 · ‖β‖², for one θ or a whole stack of them; y in {0, 1}."""
    if theta.ndim > 1 and len(theta) > 1 and theta[..., 0].size * len(y) > _SCORES_AT_ONCE:
        return np.concatenate([loss(half, X, y, l2) for half in np.array_split(theta, 2)])
    weights, bias = theta[..., :-1], theta[..., -1:]
    z = weights @ X.T + bias
    return _newton.point_losses(y, z).mean(axis=-1) + l2 / 2 * (weights**2).sum(axis=-1)


def gradient(theta: np.ndarray, X: np.ndarray, y: np.ndarray, l2: float = 0.0) -> np.ndarray:
    """The gradient of `loss`: each point pulls in proportion to its error."""
    weights, bias = theta[:-1], theta[-1]
    error = (sigmoid(X @ weights + bias) - y) / len(y)
    return np.concatenate([error @ X + l2 * weights, [error.sum()]])


def descend(
    X: ArrayLike,
    y: ArrayLike,
    rate: float,
    steps: int,
    l2: float = 0.0,
    *,
    batch_size: int | None = None,
    start: ArrayLike | None = None,
    seed: int = 0,
) -> Descent:
    """Gradient descent from `start` (zero by default). It stops early if the loss blows up."""
    X, y = _training_set(X, y, l2)
    theta = np.zeros(X.shape[1] + 1) if start is None else checks.numbers(start, "start values")
    if theta.shape != (X.shape[1] + 1,):
        raise InputError(f"The start needs {X.shape[1] + 1} numbers: the weights, then the bias.")
    path = [theta]
    with np.errstate(over="ignore", invalid="ignore"):
        for rows in _batches(len(y), batch_size, steps, seed):
            theta = theta - rate * gradient(theta, X[rows], y[rows], l2)
            path.append(theta)
        thetas = np.array(path)
        losses = loss(thetas, X, y, l2)
    blown = np.flatnonzero(~(losses < _BLOW_UP * max(1.0, losses[0])))
    kept = blown[0] if len(blown) else len(thetas)
    # Past rate · l2 = 2 the penalty alone multiplies ‖β‖ at every step, however few were taken.
    return Descent(thetas[:kept], losses[:kept], diverged=len(blown) > 0 or rate * l2 > 2)


def fit(X: ArrayLike, y: ArrayLike, l2: float = 0.0) -> Fit:
    """The minimum of `loss`, by Newton's method. scikit-learn's C is 1 / (rows · l2)."""
    X, y = _training_set(X, y, l2)
    theta = _newton.minimise(X[None], y, l2)[0]
    separates = np.all((X @ theta[:-1] + theta[-1]) * (2 * y - 1) > 0)
    return Fit(theta[:-1], float(theta[-1]), is_minimum=bool(l2 > 0 or not separates))


def _training_set(X: ArrayLike, y: ArrayLike, l2: float) -> tuple[np.ndarray, np.ndarray]:
    labels = binary(y)
    checks.both_classes(labels)
    if not 0 <= l2 < np.inf:
        raise InputError("The L2 penalty must be zero or a positive number.")
    return checks.features(X, labels), labels


def _batches(rows: int, size: int | None, steps: int, seed: int) -> list[slice | np.ndarray]:
    """The rows that each step sees: passes through the data, each in a fresh random order."""
    if size is None or size >= rows:
        return [slice(None)] * steps
    if size < 1:
        raise InputError("A batch needs at least one point.")
    rng = np.random.default_rng(seed)
    batches: list[slice | np.ndarray] = []
    while len(batches) < steps:
        batches += list(rng.permutation(rows)[: rows // size * size].reshape(-1, size))
    return batches[:steps]
