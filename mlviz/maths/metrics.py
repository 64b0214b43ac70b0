"""Judging a classifier. A point is predicted positive when its score ≥ the threshold."""

from dataclasses import dataclass
from math import inf, nan

import numpy as np
from numpy.typing import ArrayLike

from mlviz.errors import InputError
from mlviz.maths import checks
from mlviz.maths.labels import binary

__all__ = ["Confusion", "Curve", "auc", "confusion", "confusion_matrix", "confusions", "curve"]


def _ratio(part: float, whole: float) -> float:
    return part / whole if whole else nan


@dataclass(frozen=True)
class Confusion:
    tp: int
    fp: int
    fn: int
    tn: int

    @property
    def matrix(self) -> np.ndarray:
        """Predicted in rows, actual in columns, positive first."""
        return np.array([[self.tp, self.fp], [self.fn, self.tn]])

    @property
    def recall(self) -> float:
        return _ratio(self.tp, self.tp + self.fn)

    @property
    def precision(self) -> float:
        return _ratio(self.tp, self.tp + self.fp)

    @property
    def accuracy(self) -> float:
        return _ratio(self.tp + self.tn, self.tp + self.fp + self.fn + self.tn)

    @property
    def specificity(self) -> float:
        return _ratio(self.tn, self.tn + self.fp)

    @property
    def balanced_accuracy(self) -> float:
        return (self.recall + self.specificity) / 2

    @property
    def false_positive_rate(self) -> float:
        return _ratio(self.fp, self.tn + self.fp)

    @property
    def false_negative_rate(self) -> float:
        return _ratio(self.fn, self.tp + self.fn)

    @property
    def f1(self) -> float:
        return _ratio(2 * self.tp, 2 * self.tp + self.fp + self.fn)


@dataclass(frozen=True)
class Curve:
    """The counts at every threshold that matters, from "never positive" down."""

    thresholds: np.ndarray
    tp: np.ndarray
    fp: np.ndarray

    @property
    def fn(self) -> np.ndarray:
        return self.tp[-1] - self.tp

    @property
    def recall(self) -> np.ndarray:
        return ratios(self.tp, self.tp[-1])

    @property
    def precision(self) -> np.ndarray:
        return ratios(self.tp, self.tp + self.fp)

    @property
    def false_positive_rate(self) -> np.ndarray:
        return ratios(self.fp, self.fp[-1])

    def best_f1(self) -> float:
        f1 = ratios(2 * self.tp, 2 * self.tp + self.fp + self.fn)
        return self._tidy(int(np.nan_to_num(f1).argmax()))

    def with_recall(self, required: float) -> float:
        """The strictest threshold whose recall is at least `required`."""
        enough = np.flatnonzero(~(self.recall < required))
        if len(enough) == 0:
            raise InputError("Recall cannot be more than 1.")
        return self._tidy(int(enough[0]))

    def least_cost(self, price_fp: float, price_fn: float) -> float:
        return self._tidy(int(np.argmin(price_fp * self.fp + price_fn * self.fn)))

    def _tidy(self, index: int) -> float:
        """The number with the fewest decimals that gives the counts at `index`."""
        high = float(self.thresholds[index])
        low = float(self.thresholds[index + 1]) if index + 1 < len(self.thresholds) else -inf
        for decimals in range(18):
            unit = 10.0**-decimals
            near = round(high if high < inf else low, decimals)
            for candidate in (near, round(near - unit, decimals), round(near + unit, decimals)):
                if low < candidate <= high:
                    return candidate
        return high


def confusion(y: ArrayLike, scores: ArrayLike, threshold: float) -> Confusion:
    """Counts the four outcomes at one threshold."""
    actual, scores = _scored(y, scores, threshold)
    predicted = scores >= threshold
    return Confusion(
        tp=int(np.sum(predicted & actual)),
        fp=int(np.sum(predicted & ~actual)),
        fn=int(np.sum(~predicted & actual)),
        tn=int(np.sum(~predicted & ~actual)),
    )


def confusions(y: ArrayLike, scores: ArrayLike, thresholds: ArrayLike) -> list[Confusion]:
    """`confusion` at each of many thresholds, for the price of one sort."""
    actual, scores = _scored(y, scores, thresholds)
    positives, negatives = np.sort(scores[actual]), np.sort(scores[~actual])
    misses = np.searchsorted(positives, thresholds).tolist()
    rejections = np.searchsorted(negatives, thresholds).tolist()
    return [
        Confusion(tp=len(positives) - fn, fp=len(negatives) - tn, fn=fn, tn=tn)
        for fn, tn in zip(misses, rejections, strict=True)
    ]


def curve(y: ArrayLike, scores: ArrayLike) -> Curve:
    """The points of the ROC and precision-recall curves. Tied scores move together."""
    actual, scores = _scored(y, scores)
    distinct, rank = np.unique(-scores, return_inverse=True)
    tp, fp = (np.bincount(rank[rows], minlength=len(distinct)) for rows in (actual, ~actual))
    return Curve(np.append(inf, -distinct), np.append(0, tp.cumsum()), np.append(0, fp.cumsum()))


def auc(y: ArrayLike, scores: ArrayLike) -> float:
    """The area under the ROC curve; nan unless both classes are present."""
    roc = curve(y, scores)
    return _ratio(float(np.trapezoid(roc.tp, roc.fp)), int(roc.tp[-1]) * int(roc.fp[-1]))


def confusion_matrix(y: ArrayLike, predicted: ArrayLike, classes: int) -> np.ndarray:
    """Counts for labels 0 to classes − 1: predicted in rows, actual in columns.

    `predicted` may be a stack of predictions, which gives a stack of matrices.
    """
    guesses = np.asarray(predicted, dtype=int)
    cells = (guesses * classes + np.asarray(y, dtype=int)).reshape(-1, guesses.shape[-1] or 1)
    if len(cells) == 0:
        return np.zeros((*guesses.shape[:-1], classes, classes), dtype=int)
    counts = [np.bincount(row, minlength=classes**2) for row in cells]
    return np.reshape(counts, (*guesses.shape[:-1], classes, classes))


def ratios(part: np.ndarray, whole: np.ndarray) -> np.ndarray:
    return part / np.where(whole > 0, whole, nan)


def _scored(
    y: ArrayLike, scores: ArrayLike, thresholds: ArrayLike = 0
) -> tuple[np.ndarray, np.ndarray]:
    labels, values = binary(y), checks.numbers(scores, "scores")
    checks.one_each(labels, values.shape, "scores")
    checks.numbers(thresholds, "thresholds")
    return labels == 1, values
