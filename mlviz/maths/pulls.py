"""Gradient descent taken apart into each point's pull, for a line through the origin.

With the bias held at 0 the gradient has two numbers, so a flat picture shows all of it.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from mlviz.maths import logistic


@dataclass(frozen=True)
class Walk:
    weights: np.ndarray
    """β at the start and after each step."""
    losses: np.ndarray
    """The loss over all points, at each row of `weights`."""
    asked: np.ndarray
    """(steps, points): which points each step listens to."""
    pulls: np.ndarray
    """(steps, points, 2). A step's pulls add up to minus the gradient of its points' loss."""


def walk(
    X: np.ndarray, y: np.ndarray, start: ArrayLike, rate: float, steps: int, stochastic: bool
) -> Walk:
    """A `stochastic` step listens to one point, and a pass takes each once, in random order."""
    asked = np.ones((steps, len(y)), dtype=bool)
    if stochastic:
        rng = np.random.default_rng(0)
        passes = [rng.permutation(len(y)) for _ in range(1 + steps // len(y))]
        asked = np.eye(len(y), dtype=bool)[np.concatenate(passes)[:steps]]
    path, pulls = [np.asarray(start, dtype=float)], []
    for rows in asked:
        errors = (y - logistic.sigmoid(X @ path[-1])) * rows
        pulls.append(errors[:, None] * X / rows.sum())
        path.append(path[-1] + rate * pulls[-1].sum(axis=0))
    thetas = np.column_stack([path, np.zeros(len(path))])
    return Walk(np.array(path), logistic.loss(thetas, X, y), asked, np.array(pulls))
