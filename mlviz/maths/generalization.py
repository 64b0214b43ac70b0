"""Judging a model on points that it has not learnt from."""

from dataclasses import dataclass, replace

import numpy as np
from scipy.special import logit
from sklearn.model_selection import StratifiedKFold, StratifiedShuffleSplit
from sklearn.preprocessing import StandardScaler

from mlviz.errors import InputError
from mlviz.maths import checks, classifiers, model_kinds, tabular
from mlviz.maths.chart import Chart, chart
from mlviz.maths.classifiers import Study
from mlviz.maths.clouds import Cloud
from mlviz.maths.logistic import log_loss
from mlviz.maths.tabular import Sample

__all__ = [
    "Folds",
    "Split",
    "Stopping",
    "complexity",
    "cross_validate",
    "deal",
    "split",
    "stop_early",
]

TRAINING, VALIDATION, TEST = range(3)
_MOST_TREES = 150
_RANDOM_SHARE = 0.2


@dataclass(frozen=True)
class Split:
    cloud: Cloud
    """Its `train` marks the training part."""
    parts: np.ndarray
    """0 for training, 1 for validation and 2 for test."""
    table: Sample | None = None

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
    model: str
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


def split(
    cloud: Cloud,
    validation: float = 0.1,
    test: float = 0.2,
    seed: int = 0,
    table: Sample | None = None,
) -> Split:
    """Deals each class into the three parts, so that every part has every class.

    Give the `table` that a cloud came from, and its gaps and words are encoded afresh from the
    training part alone.
    """
    parts = deal(cloud, validation, test, seed)
    return Split(_learning_from(parts == TRAINING, cloud, table), parts, table)


def deal(cloud: Cloud, validation: float, test: float, seed: int) -> np.ndarray:
    """Each point's part. Every class is shuffled, and cut in the same shares."""
    if not (validation > 0 and test > 0 and validation + test < 1):
        raise InputError("The training, validation and test shares must each be above 0.")
    if len(cloud.y) == 0:
        raise InputError("There are no points to split. Add some.")
    checks.features(cloud.X, cloud.y)
    _require(cloud, cloud.y, 3, "three parts need")
    order = np.random.default_rng(seed).permutation(len(cloud.y))
    parts = np.full(len(cloud.y), TRAINING, dtype=np.int8)
    for label in range(len(cloud.class_names)):
        rows = order[cloud.y[order] == label]
        tested = np.clip(round(test * len(rows)), 1, len(rows) - 2)
        checked = np.clip(round(validation * len(rows)), 1, len(rows) - 1 - tested)
        parts[rows[:tested]] = TEST
        parts[rows[tested : tested + checked]] = VALIDATION
    return parts


def complexity(split: Split, model: str) -> Study:
    """Fits to the training part at every setting, from the stiffest to the most flexible."""
    values = model_kinds.kind_of(model).rungs(*split.cloud.training[0].shape)
    ordered = values[::-1] if model == "neighbours" else values
    return classifiers.study(split.cloud, model, ordered, cells=56)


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
    held_out = np.zeros((folds, size), dtype=bool)
    scores, accuracies = np.zeros((folds, size + len(flat.grid))), np.zeros(folds)
    for fold, (learn, check) in enumerate(dealer.split(pool, cloud.y[pool])):
        held = held_out[fold]
        held[pool[check]] = True
        own = _learning_from(np.isin(np.arange(size), pool[learn]), cloud, split.table)
        queries = np.vstack([own.X, _recoded(flat.grid, cloud, own)])
        (scores[fold],) = model_kinds.fit(model, *own.training, [value], queries).scores
        accuracies[fold] = model_kinds.accuracy(scores[fold, :size][held], cloud.y[held])
    fields = flat.fields(scores[:, size:])
    return Folds(split, model, flat, held_out, scores[:, :size], fields, accuracies)


def _learning_from(train: np.ndarray, cloud: Cloud, table: Sample | None) -> Cloud:
    if table is None:
        return replace(cloud, train=train)
    return tabular.to_cloud(replace(table, train=train), all_features=True)


def _recoded(grid: np.ndarray, old: Cloud, new: Cloud) -> np.ndarray:
    """The same places to shade, in another encoding of the same table."""
    if old.X is new.X:
        return grid
    places = {name: column for column, name in enumerate(old.feature_names)}
    columns = np.array([places.get(name, -1) for name in new.feature_names])
    scaled = StandardScaler().fit(old.X).transform(grid)[:, columns] * (columns >= 0)
    return StandardScaler().fit(new.X).inverse_transform(scaled)


def _require(cloud: Cloud, y: np.ndarray, least: int, who: str, where: str = "") -> None:
    counts = np.bincount(y, minlength=len(cloud.class_names))
    rarest, count = cloud.class_names[counts.argmin()], counts.min()
    if count < least:
        raise InputError(
            f"“{rarest}” has {count} point{'s' * int(count != 1)}{where}, but {who} at least "
            f"{least} of each class. Add more points."
        )
