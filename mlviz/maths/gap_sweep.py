"""Fits and judges a line at every gap between two clouds."""

from dataclasses import dataclass

import numpy as np

from mlviz.maths import _newton
from mlviz.maths.clouds import Cloud
from mlviz.maths.separability import _separable_each


@dataclass(frozen=True)
class Lines:
    """One row for each gap."""

    thetas: np.ndarray
    wrong: np.ndarray
    separable: np.ndarray


@dataclass(frozen=True)
class GapSweep:
    gaps: np.ndarray
    closed: Cloud
    opened: Cloud
    lines: Lines | None
    """None unless the training points hold both classes."""

    def accuracy(self, rows: np.ndarray) -> np.ndarray:
        if self.lines is None or not rows.any():
            return np.full(len(self.gaps), np.nan)
        return 1 - self.lines.wrong[:, rows].mean(axis=1)


def sweep(gaps: np.ndarray, closed: Cloud, opened: Cloud) -> GapSweep:
    """`closed` and `opened` are the same points at the first gap and at the last."""
    _, y = closed.training
    if len(np.unique(y)) < 2:
        return GapSweep(gaps, closed, opened, None)
    share = (gaps - gaps[0]) / (gaps[-1] - gaps[0])
    stack = closed.X + share[:, None, None] * (opened.X - closed.X)
    training = stack[:, closed.train]
    thetas = _newton.minimise(training, y, l2=0.0)
    logits = np.matvec(stack, thetas[:, :2]) + thetas[:, 2:]
    # A fitted line with room on both sides is proof enough. The linear program decides the rest.
    separable = (logits[:, closed.train] * (2 * y - 1) > 1).all(axis=1)
    separable[~separable] = _separable_each(training[~separable], y)
    return GapSweep(gaps, closed, opened, Lines(thetas, (logits >= 0) != closed.y, separable))
