"""A model's scores on labelled points, and what every threshold makes of them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from mlviz.errors import InputError
from mlviz.maths import logistic, metrics
from mlviz.maths.clouds import Cloud
from mlviz.maths.logistic import Model
from mlviz.maths.metrics import Confusion, Curve

__all__ = ["Plane", "Scored", "Sweep", "score_cloud", "score_linear", "sweep"]

_RARE = 0.02
_LARGEST_SCORE = 1e12
_SMALL_THRESHOLDS = [float(f"{m}e{e}") for e in range(-6, -2) for m in (1, 1.5, 2, 3, 4, 5, 7)]


@dataclass(frozen=True)
class Plane:
    """Where the points lie, and how the score varies there: by a linear model or on a grid."""

    xy: np.ndarray
    names: tuple[str, ...]
    model: Model | None = None
    grid: np.ndarray | None = None
    """Scores (rows, columns) at the centres of equal cells that fill `extent`."""
    extent: tuple[float, float, float, float] | None = None


@dataclass(frozen=True)
class Scored:
    y: np.ndarray
    """1 for positive and 0 for negative."""
    scores: np.ndarray
    class_names: tuple[str, ...] = ("Class 0", "Class 1")
    plane: Plane | None = None

    @property
    def are_probabilities(self) -> bool:
        return bool(np.all((self.scores >= 0) & (self.scores <= 1)))

    @property
    def is_rare(self) -> bool:
        return bool(0 < self.y.mean() < _RARE)


@dataclass(frozen=True)
class Sweep:
    scored: Scored
    thresholds: np.ndarray
    counts: list[Confusion]
    curve: Curve
    auc: float
    prices: tuple[float, float]
    goals: dict[str, float]
    """The threshold that meets each goal exactly."""


def score_cloud(cloud: Cloud, l2: float = 0.0) -> Scored:
    """Fits logistic regression to the training points, and scores the test points."""
    model = logistic.fit(*cloud.training, l2)
    return score_linear(model, *cloud.test, cloud.feature_names, cloud.class_names)


def score_linear(
    model: Model,
    X: np.ndarray,
    y: np.ndarray,
    feature_names: tuple[str, ...],
    class_names: tuple[str, ...],
) -> Scored:
    """With other than two features, the plane is seen along the boundary, so it stays exact."""
    plane = Plane(X, feature_names, model)
    if X.shape[1] != 2 and len(y):
        normal = model.weights / (np.linalg.norm(model.weights) or 1)
        rest = X - X.mean(axis=0)
        rest -= np.outer(rest @ normal, normal)
        widest = np.linalg.eigh(rest.T @ rest).eigenvectors[:, -1]
        xy = np.column_stack([model.logits(X), rest @ widest * np.sign(widest.sum() or 1)])
        names = (f"Score z from all {X.shape[1]} features", "Widest other direction")
        plane = Plane(xy, names, Model(np.array([1.0, 0.0]), 0.0))
    return Scored(y, model.probabilities(X), class_names, plane)


def drawable(scores: np.ndarray, what: str = "The scores") -> np.ndarray:
    """Puts infinite scores a little beyond the others, so that they keep their rank."""
    finite = scores[np.isfinite(scores)]
    low, high = (finite.min(), finite.max()) if len(finite) else (0, 0)
    if max(-low, high) > _LARGEST_SCORE:
        raise InputError(f"{what} are too large to draw. Scale them down.")
    margin = (high - low) / 10 or 1
    return scores.clip(low - margin, high + margin)


def sweep(
    scored: Scored,
    required_recall: float = 0.95,
    price_fp: float = 1,
    price_fn: float = 5,
    also: Sequence[float] = (),
) -> Sweep:
    """Counts every point at a ladder of round thresholds, at the goals, and `also` at these."""
    if len(scored.y) == 0:
        raise InputError("There are no test points to judge the model on. Add more points.")
    if not np.isfinite(scored.scores).all():
        raise InputError("Every score must be a finite number.")
    curve = metrics.curve(scored.y, scored.scores)
    goals = {
        "Best F1": curve.best_f1(),
        f"Recall ≥ {required_recall:.0%}": curve.with_recall(required_recall),
        "Least cost": curve.least_cost(price_fp, price_fn),
    }
    thresholds = np.unique([*_ladder(scored), *goals.values(), *also])
    counts = metrics.confusions(scored.y, scored.scores, thresholds)
    area = metrics.auc(scored.y, scored.scores)
    return Sweep(scored, thresholds, counts, curve, area, (price_fp, price_fn), goals)


def _ladder(scored: Scored) -> list[float]:
    if scored.are_probabilities:
        return [i / 100 for i in range(101)] + (_SMALL_THRESHOLDS if scored.is_rare else [])
    low, high = scored.scores.min(), scored.scores.max()
    step = (high - low or 1) / 100
    return (
        np.linspace(low - step, high + step, 103).round(1 - int(np.floor(np.log10(step)))).tolist()
    )


def thinned(scored: Scored, negatives: int, positives: int) -> Scored:
    """At most so many of each class, at even ranks from its lowest score to its highest."""
    kept = []
    for label, most in enumerate((negatives, positives)):
        rows = np.flatnonzero(scored.y == label)
        ranks = np.linspace(0, len(rows) - 1, min(most, len(rows))).round().astype(int)
        kept.append(rows[np.argsort(scored.scores[rows])][ranks])
    rows = np.concatenate(kept)
    return Scored(scored.y[rows], scored.scores[rows], scored.class_names)
