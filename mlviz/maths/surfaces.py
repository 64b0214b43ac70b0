"""Functions of two variables to go downhill on, each with its gradient and Hessian."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

from mlviz.errors import InputError
from mlviz.maths import logistic
from mlviz.maths.clouds import Cloud

__all__ = ["Surface", "log_loss", "named", "stationary_points"]

LOG_LOSS_L2 = 0.01  # so that separable clouds have a minimum too
LOG_LOSS_RATE = 0.5

_Function = Callable[[np.ndarray], np.ndarray]


@dataclass(frozen=True)
class Surface:
    value: _Function
    """Takes one point, or any stack (..., 2) of them."""
    gradient: _Function
    hessian: _Function
    box: tuple[float, float, float, float]
    """The part worth showing: (x0, x1, y0, y1)."""
    start: tuple[float, float]
    rate: float
    """A learning rate at which plain gradient descent is stable there."""
    names: tuple[str, str] = ("θ₁", "θ₂")


@dataclass(frozen=True)
class Stationary:
    point: np.ndarray
    value: float
    eigenvalues: np.ndarray

    @property
    def kind(self) -> str:
        low, high = self.eigenvalues
        if min(abs(low), abs(high)) < 1e-9:
            return "undecided"
        return "minimum" if low > 0 else "maximum" if high < 0 else "saddle"


def named(name: str) -> Surface:
    """bowl, valley, saddle, rosenbrock or minima (Himmelblau's function)."""
    if name not in _NAMED:
        raise InputError(f"The surface must be one of: {', '.join(_NAMED)}.")
    return _NAMED[name]


def log_loss(cloud: Cloud) -> Surface:
    """The cloud's penalised log loss over (β₁, β₂), with the bias held at its best value."""
    X, y = cloud.training
    best = logistic.fit(X, y, LOG_LOSS_L2)

    def theta(weights: np.ndarray) -> np.ndarray:
        return np.concatenate([weights, np.full((*weights.shape[:-1], 1), best.bias)], axis=-1)

    def hessian(weights: np.ndarray) -> np.ndarray:
        p = logistic.sigmoid(X @ weights + best.bias)
        return (X.T * (p * (1 - p))) @ X / len(y) + LOG_LOSS_L2 * np.eye(2)

    b1, b2 = best.weights.round(1).tolist()
    return Surface(
        lambda weights: logistic.loss(theta(weights), X, y, LOG_LOSS_L2),
        lambda weights: logistic.gradient(theta(weights), X, y, LOG_LOSS_L2)[:2],
        hessian,
        (b1 - 3.5, b1 + 2.5, b2 - 2.5, b2 + 3),
        (round(b1 - 2.2, 1), round(b2 + 2.4, 1)),
        LOG_LOSS_RATE,
        ("β₁", "β₂"),
    )


def stationary_points(surface: Surface, starts: int = 5) -> list[Stationary]:
    """The places in the box where Newton's method, begun all over it, finds ∇f = 0."""
    x0, x1, y0, y1 = surface.box
    found: list[Stationary] = []
    for x in np.linspace(x0, x1, starts + 2)[1:-1]:
        for y in np.linspace(y0, y1, starts + 2)[1:-1]:
            point = _settle(surface, np.array([x, y]))
            if point is not None and all(np.abs(point - s.point).max() > 1e-4 for s in found):
                eigenvalues = np.linalg.eigvalsh(surface.hessian(point))
                found.append(Stationary(point, float(surface.value(point)), eigenvalues))
    return sorted(found, key=lambda stationary: round(stationary.value, 9))


def _settle(surface: Surface, point: np.ndarray) -> np.ndarray | None:
    x0, x1, y0, y1 = surface.box
    for _ in range(25):
        gradient = surface.gradient(point)
        if np.abs(gradient).max() < 1e-10:
            return point if x0 <= point[0] <= x1 and y0 <= point[1] <= y1 else None
        step = np.linalg.lstsq(surface.hessian(point), gradient)[0]
        point = point - step / max(1.0, float(np.linalg.norm(step)))
    return None


def _quadratic_value(H: np.ndarray, points: np.ndarray) -> np.ndarray:
    return (points @ H * points).sum(axis=-1) / 2


def _quadratic(
    curvatures: tuple[float, float], turn: float, start: tuple[float, float], rate: float
) -> Surface:
    """½ θᵀHθ, where H has the eigenvalues `curvatures` along axes turned by `turn` degrees."""
    cos, sin = np.cos(np.radians(turn)), np.sin(np.radians(turn))
    axes = np.array([[cos, -sin], [sin, cos]])
    H = axes @ np.diag(curvatures) @ axes.T
    box = (-3.3, 3.3, -3.0, 3.0)
    return Surface(partial(_quadratic_value, H), H.dot, lambda _: H, box, start, rate)


def _of_xy(formula: Callable[..., object]) -> _Function:
    return lambda points: np.asarray(formula(points[..., 0], points[..., 1]), dtype=float)


_NAMED = {
    "bowl": _quadratic((1, 2), 0, (-2.8, 2.0), 0.05),
    "valley": _quadratic((0.5, 20), 20, (-2.9, 0.6), 0.08),
    "saddle": _quadratic((1, -1), 0, (-2.8, 0.1), 0.05),
    "rosenbrock": Surface(
        _of_xy(lambda x, y: (1 - x) ** 2 + 100 * (y - x**2) ** 2),
        _of_xy(lambda x, y: [2 * (x - 1) - 400 * x * (y - x**2), 200 * (y - x**2)]),
        _of_xy(lambda x, y: [[2 - 400 * y + 1200 * x**2, -400 * x], [-400 * x, 200]]),
        (-2.0, 2.0, -1.0, 2.6),
        (-1.2, 2.0),
        0.001,
    ),
    "minima": Surface(
        _of_xy(lambda x, y: (x**2 + y - 11) ** 2 + (x + y**2 - 7) ** 2),
        _of_xy(
            lambda x, y: [
                4 * x * (x**2 + y - 11) + 2 * (x + y**2 - 7),
                2 * (x**2 + y - 11) + 4 * y * (x + y**2 - 7),
            ]
        ),
        _of_xy(
            lambda x, y: [
                [12 * x**2 + 4 * y - 42, 4 * (x + y)],
                [4 * (x + y), 12 * y**2 + 4 * x - 26],
            ]
        ),
        (-5.0, 5.0, -4.6, 4.6),
        (-0.6, 0.4),
        0.003,
    ),
}
