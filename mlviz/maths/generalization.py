"""Judging a model on points that it has not learnt from."""

from dataclasses import dataclass, replace

import numpy as np
from scipy.special import logit
from sklearn.model_selection import StratifiedKFold, StratifiedShuffleSplit

from mlviz.errors import InputError
from mlviz.maths import _models, classifiers
from mlviz.maths._chart import Chart, chart
from mlviz.maths.classifiers import Study
from mlviz.maths.clouds import Cloud
from mlviz.maths.logistic import log_loss

__all__ = ["Folds", "Split", "Stopping", "complexity", "cross_validate", "split", "stop_early"]

TRAINING, VALIDATION, TEST = range(3)
_MOST_TREES = 150
_RANDOM_SHARE = 0.2


@dataclass(frozen=True)
class Split:
    cloud: Cloud
    """Its `train` marks the training part."""
    parts: np.ndarray
    """0 for training, 1 for validation and 2 for test."""

    @property
    def validation(self) -> np.ndarray:
        return self.parts == VALIDATION

    @property
    def test(self) -> np.ndarray:
        return self.parts == TEST


@dataclass(frozen=True)
class Stopping:
    """Gradient boosting after each tree. `best` and `stop` count trees."""

    split: Split
    study: Study
    training_losses: np.ndarray
    validation_losses: np.ndarray
    best: int
    stop: int | None
    """None if the patience never ran out."""


@dataclass(frozen=True)
class Folds:
    split: Split
    chart: Chart
    held_out: np.ndarray
    """(folds, points)"""
    scores: np.ndarray
    fields: np.ndarray
    accuracies: np.ndarray

    @property
    def mean(self) -> float:
        return float(self.accuracies.mean())

    @property
    def variance(self) -> float:
        return float(self.accuracies.var(ddof=1))


def split(cloud: Cloud, validation: float = 0.1, test: float = 0.2, seed: int = 0) -> Split:
    """Deals each class into the three parts, so that every part has every class."""
    if not (validation > 0 and test > 0 and validation + test < 1):
        raise InputError("The training, validation and test shares must each be above 0.")
    _require(cloud, cloud.y, 3, "three parts need")
    # The cloud's own test points are held out first: a table's gaps were filled without them.
    order = np.argsort(np.random.default_rng(seed).random(len(cloud.y)) + cloud.train)
    parts = np.full(len(cloud.y), TRAINING, dtype=np.int8)
    for label in range(len(cloud.class_names)):
        rows = order[cloud.y[order] == label]
        tested = np.clip(round(test * len(rows)), 1, len(rows) - 2)
        checked = np.clip(round(validation * len(rows)), 1, len(rows) - 1 - tested)
        parts[rows[:tested]] = TEST
        parts[rows[tested : tested + checked]] = VALIDATION
    return Split(replace(cloud, train=parts == TRAINING), parts)


def complexity(split: Split, model: str) -> Study:
    """Fits to the training part at every setting, from the stiffest to the most flexible."""
    values = _models.kind_of(model).rungs(*split.cloud.training[0].shape)
    return classifiers.study(split.cloud, model, values[::-1] if model == "neighbours" else values)


def stop_early(split: Split, patience: int = 10) -> Stopping:
    """Boosts on to the end all the same, to show what stopping has avoided."""
    study = classifiers.study(split.cloud, "boosting", range(1, _MOST_TREES + 1), cells=48)
    logits = logit(study.scores.clip(1e-15, 1 - 1e-15))
    training, validation = (
        np.array([log_loss(split.cloud.y[rows], z[rows]) for z in logits])
        for rows in (split.cloud.train, split.validation)
    )
    return Stopping(split, study, training, validation, *stopping_rule(validation, patience))


def stopping_rule(losses: np.ndarray, patience: int) -> tuple[int, int | None]:
    """The step to keep, and the step at which `patience` more have brought no better loss."""
    best = 1
    for step, loss in enumerate(losses, start=1):
        if loss < losses[best - 1]:
            best = step
        elif step - best >= patience:
            return best, step
    return best, None


def cross_validate(
    split: Split, model: str, value: float, folds: int = 5, method: str = "kfold", seed: int = 0
) -> Folds:
    """Scales and fits afresh in every round. The test part sits out."""
    cloud, pool = split.cloud, np.flatnonzero(~split.test)
    if method not in ("kfold", "random") or folds < 2:
        raise InputError("Cross-validation needs at least 2 folds, and the method kfold or random.")
    if method == "kfold":
        _require(cloud, cloud.y[pool], folds, f"{folds} folds need", " outside the test set")
        dealer = StratifiedKFold(folds, shuffle=True, random_state=seed)
    else:
        _require(cloud, cloud.y[pool], 5, "holding out a fifth needs", " outside the test set")
        dealer = StratifiedShuffleSplit(folds, test_size=_RANDOM_SHARE, random_state=seed)
    flat, size = chart(cloud, cells=56), len(cloud.y)
    queries = np.vstack([cloud.X, flat.grid])
    held_out, scores = np.zeros((folds, size), dtype=bool), np.zeros((folds, len(queries)))
    accuracies = np.zeros(folds)
    for fold, places in enumerate(dealer.split(pool, cloud.y[pool])):
        learn, check = (pool[part] for part in places)
        scores[fold] = _models.fit(model, cloud.X[learn], cloud.y[learn], [value], queries).scores[
            0
        ]
        held_out[fold, check] = True
        accuracies[fold] = _models.accuracy(scores[fold, check], cloud.y[check])
    return Folds(split, flat, held_out, scores[:, :size], flat.fields(scores[:, size:]), accuracies)


def _require(cloud: Cloud, y: np.ndarray, least: int, who: str, where: str = "") -> None:
    counts = np.bincount(y, minlength=len(cloud.class_names))
    rarest, count = cloud.class_names[counts.argmin()], counts.min()
    if count < least:
        raise InputError(
            f"“{rarest}” has {count} point{'s' * int(count != 1)}{where}, but {who} at least "
            f"{least} of each class. Add more points."
        )
