"""Labelled point clouds, and the recipes that generate them."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import ndtr

from mlviz.errors import InputError

__all__ = ["Cloud", "Recipe", "bayes_accuracy", "edit", "generate"]


@dataclass(frozen=True)
class Cloud:
    X: np.ndarray
    y: np.ndarray
    """Indices into `class_names`. With two classes, 1 is the positive one."""
    train: np.ndarray
    """True for a training point, false for a test point."""
    feature_names: tuple[str, ...] = ("x₁", "x₂")
    class_names: tuple[str, ...] = ("Class 0", "Class 1")

    @property
    def training(self) -> tuple[np.ndarray, np.ndarray]:
        return self.X[self.train], self.y[self.train]

    @property
    def test(self) -> tuple[np.ndarray, np.ndarray]:
        return self.X[~self.train], self.y[~self.train]


@dataclass(frozen=True)
class Recipe:
    shape: str = "gaussians"
    """gaussians, moons, circles, xor or spirals."""
    gap: float = 2.6
    size: int = 1000
    spread: float = 1.0
    correlation: float = 0.0
    balance: float = 0.5
    """The share of class 1."""
    noise: float = 0.0
    """The share of labels that are flipped."""
    seed: int = 0

    def __post_init__(self) -> None:
        if self.shape not in _SHAPES:
            raise InputError(f"The shape must be one of: {', '.join(_SHAPES)}.")
        if not (self.size >= 0 and self.spread > 0 and abs(self.correlation) < 1):
            raise InputError("A cloud needs size ≥ 0, spread > 0 and a correlation inside (−1, 1).")
        if not (0 <= self.balance <= 1 and 0 <= self.noise <= 0.5):
            raise InputError("Balance must lie between 0 and 1, and label noise between 0 and 0.5.")


# A shape is a skeleton that Gaussian noise blurs. `along` runs from 0 to 1 over a class's
# skeleton and `side` is −1 or 1 for the class. Every skeleton is linear in the gap.
_Skeleton = Callable[[np.ndarray, np.ndarray, float], np.ndarray]
_GAP_ANGLE = np.pi / 6


def _polar(radius: np.ndarray, angle: np.ndarray | float) -> np.ndarray:
    return np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])


def _gaussians(along: np.ndarray, side: np.ndarray, gap: float) -> np.ndarray:
    return _polar(side * gap / 2, _GAP_ANGLE)


def _moons(along: np.ndarray, side: np.ndarray, gap: float) -> np.ndarray:
    arc = _polar(np.full_like(along, 3), np.pi * along) + np.array([-1.5, gap / 3 - 1.5])
    return -side[:, None] * arc


def _circles(along: np.ndarray, side: np.ndarray, gap: float) -> np.ndarray:
    return _polar(2.6 - 0.4 * side * gap, 2 * np.pi * along)


def _xor(along: np.ndarray, side: np.ndarray, gap: float) -> np.ndarray:
    return _polar(np.where(along < 0.5, 0.85, -0.85) * gap, -side * np.pi / 4)


def _spirals(along: np.ndarray, side: np.ndarray, gap: float) -> np.ndarray:
    return _polar(side * 1.25 * gap * (0.1 + 0.9 * along), 3 * np.pi * along)


# With each skeleton, the deviation of its noise at spread 1.
_SHAPES: dict[str, tuple[_Skeleton, float]] = {
    "gaussians": (_gaussians, 1.0),
    "moons": (_moons, 0.45),
    "circles": (_circles, 0.45),
    "xor": (_xor, 0.7),
    "spirals": (_spirals, 0.15),
}


def generate(recipe: Recipe) -> Cloud:
    """The recipe's cloud, with half of each class for training."""
    rng = np.random.default_rng(recipe.seed)
    origin = (np.arange(recipe.size) >= round(recipe.size * (1 - recipe.balance))).astype(np.int8)
    skeleton, _ = _SHAPES[recipe.shape]
    X = skeleton(rng.random(recipe.size), 2.0 * origin - 1, recipe.gap)
    X += rng.standard_normal((recipe.size, 2)) @ _noise_factor(recipe).T

    y = origin.copy()
    y[rng.permutation(recipe.size)[: round(recipe.noise * recipe.size)]] ^= 1
    train = np.zeros(recipe.size, dtype=bool)
    for label in (0, 1):
        train[np.flatnonzero(y == label)[::2]] = True
    order = rng.permutation(recipe.size)
    return Cloud(X[order], y[order], train[order])


def edit(cloud: Cloud, added: ArrayLike = (), erased: Collection[int] = ()) -> Cloud:
    """Without the rows `erased`, and with the points `added`: (x₁, x₂, class, for training)."""
    kept = ~np.isin(np.arange(len(cloud.y)), list(erased))
    new = np.array(added, dtype=float).reshape(-1, 4)
    return replace(
        cloud,
        X=np.concatenate([cloud.X[kept], new[:, :2]]),
        y=np.concatenate([cloud.y[kept], new[:, 2].astype(np.int8)]),
        train=np.concatenate([cloud.train[kept], new[:, 3] == 1]),
    )


def bayes_accuracy(recipe: Recipe) -> float:
    """The best accuracy that any model can expect on fresh points from the recipe."""
    if recipe.balance in (0, 1):
        clean = 1.0
    elif recipe.shape == "gaussians":
        clean = _bayes_of_gaussians(recipe)
    else:
        clean = _bayes_by_integration(recipe)
    return recipe.noise + (1 - 2 * recipe.noise) * clean


def _noise_factor(recipe: Recipe) -> np.ndarray:
    """L with L Lᵀ the covariance of the noise."""
    rho = recipe.correlation
    return recipe.spread * _SHAPES[recipe.shape][1] * np.array([[1, 0], [rho, (1 - rho**2) ** 0.5]])


def _bayes_of_gaussians(recipe: Recipe) -> float:
    between = _polar(np.array([recipe.gap]), _GAP_ANGLE)[0]
    distance = np.linalg.norm(np.linalg.solve(_noise_factor(recipe), between))
    share = recipe.balance
    if distance == 0:
        return max(share, 1 - share)
    shift = np.log(share / (1 - share)) / distance
    return float(share * ndtr(distance / 2 + shift) + (1 - share) * ndtr(distance / 2 - shift))


def _bayes_by_integration(recipe: Recipe) -> float:
    """1 − ∫ min(p₀, p₁), on a grid in coordinates where the noise is a unit Gaussian."""
    skeleton, _ = _SHAPES[recipe.shape]
    whiten = np.linalg.inv(_noise_factor(recipe)).T

    def knots(side: int, count: int) -> np.ndarray:
        return skeleton((np.arange(count) + 0.5) / count, np.full(count, side), recipe.gap) @ whiten

    # Knots about one deviation apart blur into a smooth ridge.
    length = max(np.linalg.norm(np.diff(knots(s, 64), axis=0), axis=1).sum() for s in (-1, 1))
    count = 2 * int(np.clip(length / 2, 16, 200))
    centres = np.stack([knots(-1, count), knots(1, count)])
    low, high = centres.min(axis=(0, 1)) - 4, centres.max(axis=(0, 1)) + 4
    cells = np.clip((high - low) / 0.2, 64, 160).astype(int)

    bells = []
    for axis in (0, 1):
        grid = np.linspace(low[axis], high[axis], cells[axis])
        bell = np.exp(-0.5 * np.minimum((centres[..., axis, None] - grid) ** 2, 100))
        bells.append(bell / bell.sum(axis=-1, keepdims=True))
    mass = bells[0].mT @ bells[1] / count
    return float(1 - np.minimum((1 - recipe.balance) * mass[0], recipe.balance * mass[1]).sum())
