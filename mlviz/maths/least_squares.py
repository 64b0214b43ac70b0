"""Least squares: as a line fit, as a classifier, and as a numerical problem."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy.linalg import solve_triangular

from mlviz.errors import InputError
from mlviz.maths import _newton, checks, logistic
from mlviz.maths.clouds import Cloud
from mlviz.maths.logistic import Model

__all__ = ["compare_solvers", "fit", "fit_line", "mean_square", "noisy_line", "pull_away"]

TRUE_WEIGHTS = np.array([1.0, 2.0])


def fit_line(x: np.ndarray, y: np.ndarray) -> Model:
    """β₁ = Cov(X, Y) / Var(X), with both divided by n, and β₀ = ȳ − β₁x̄."""
    if len(x) == 0 or np.ptp(x) == 0:
        raise InputError(
            "All the points have the same x, so every line through their average fits equally "
            "well. Such a problem is called singular. Add a point at another x."
        )
    slope = np.mean((x - x.mean()) * (y - y.mean())) / np.mean((x - x.mean()) ** 2)
    return Model(np.array([slope]), float(y.mean() - slope * x.mean()))


def fit(X: ArrayLike, y: ArrayLike) -> Model:
    """The least mean square in any number of variables. Collinear columns share their weight."""
    targets = checks.numbers(y, "targets")
    rows = checks.features(X, targets)
    centre = rows.mean(axis=0)
    weights = np.linalg.lstsq(rows - centre, targets - targets.mean())[0]
    return Model(weights, float(targets.mean() - centre @ weights))


def mean_square(model: Model, X: ArrayLike, y: np.ndarray) -> float:
    return float(np.mean((model.logits(X) - y) ** 2))


def noisy_line(
    count: int = 20, scatter: float = 0.8, outlier: bool = False, seed: int = 0
) -> tuple[np.ndarray, np.ndarray]:
    """Points round y = 0.6x + 1. An outlier is the rightmost point, moved far down."""
    rng = np.random.default_rng(seed)
    x = np.sort(rng.uniform(0, 10, count))
    y = 0.6 * x + 1 + scatter * rng.standard_normal(count)
    y[-1:] -= 8 * outlier
    return x, y


@dataclass(frozen=True)
class Pull:
    cloud: Cloud
    distances: np.ndarray
    moves: np.ndarray
    """Each point's displacement for a distance of 1; zero outside the group."""
    squares: np.ndarray
    """θ of the least-squares boundary, z = 0.5, at each distance."""
    logistic: np.ndarray

    def accuracies(self, thetas: np.ndarray) -> np.ndarray:
        """On the test points, which never move."""
        X, y = self.cloud.test
        right = (thetas[:, :2] @ X.T + thetas[:, 2:] >= 0) == y
        return right.mean(axis=1) if len(y) else np.full(len(thetas), np.nan)


def pull_away(cloud: Cloud, distances: ArrayLike, share: float = 0.3) -> Pull:
    """Moves the surest `share` of class 1's training points further onto their own side.

    It takes only points that both models get right, if there are any. A rare class may have none.
    """
    X, y = cloud.training
    start = logistic.fit(X, y)
    z = start.logits(cloud.X)
    positive = cloud.train & (cloud.y == 1)
    right = positive & (z > 0) & (fit(X, y).logits(cloud.X) >= 0.5)
    movable = np.flatnonzero(right if right.any() else positive)
    group = movable[np.argsort(-z[movable])][: max(1, round(share * y.sum()))]
    angle = np.arctan2(*start.weights[::-1])
    moves = np.zeros_like(cloud.X)
    moves[group] = np.cos(angle), np.sin(angle)
    steps = np.asarray(distances, dtype=float)
    stack = X + steps[:, None, None] * moves[cloud.train]
    squares = np.array([fit(moved, y - 0.5).theta for moved in stack])
    return Pull(cloud, steps, moves, squares, _newton.minimise(stack, y, 0.0))


def by_inverse(A: np.ndarray, y: np.ndarray) -> np.ndarray:
    return np.linalg.inv(A.T @ A) @ (A.T @ y)


def by_qr(A: np.ndarray, y: np.ndarray) -> np.ndarray:
    Q, R = np.linalg.qr(A)
    return solve_triangular(R, Q.T @ y)


def by_svd(A: np.ndarray, y: np.ndarray) -> np.ndarray:
    U, s, Vt = np.linalg.svd(A, full_matrices=False)
    kept = s > s[0] * len(A) * np.finfo(float).eps  # smaller values are rounding noise
    return Vt[kept].T @ (U[:, kept].T @ y / s[kept])


SOLVERS = {"inverse": by_inverse, "qr": by_qr, "svd": by_svd}


@dataclass(frozen=True)
class Comparison:
    conditions: np.ndarray
    designs: np.ndarray
    weights: dict[str, np.ndarray]
    """Each solver's answer for each design; nan where it found the matrix singular."""

    def errors(self, solver: str) -> np.ndarray:
        distances = np.linalg.norm(self.weights[solver] - TRUE_WEIGHTS, axis=1)
        return distances / np.linalg.norm(TRUE_WEIGHTS)


def compare_solvers(conditions: ArrayLike, rows: int = 50, seed: int = 0) -> Comparison:
    """Solves Aβ = y, with an exact answer, for two columns that lean ever closer together."""
    kappas = np.asarray(conditions, dtype=float)
    common, own = np.linalg.qr(np.random.default_rng(seed).standard_normal((rows, 2))).Q.T
    designs = np.stack([np.column_stack([common + own / k, common - own / k]) for k in kappas])
    designs *= np.sqrt(rows / 2)
    weights = {name: np.full((len(kappas), 2), np.nan) for name in SOLVERS}
    for name, solve in SOLVERS.items():
        for index, A in enumerate(designs):
            try:
                weights[name][index] = solve(A, A @ TRUE_WEIGHTS)
            except np.linalg.LinAlgError:
                continue
    return Comparison(kappas, designs, weights)
