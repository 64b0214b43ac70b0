"""A simple model on sound data against a strong one on data with a flaw."""

from dataclasses import dataclass

import numpy as np

from mlviz.errors import InputError
from mlviz.maths import classifiers, model_kinds
from mlviz.maths.classifiers import Study
from mlviz.maths.generalization import Split

__all__ = ["Contest", "contest"]

UNUSED = -1
# The amounts of a flaw, and for each the training labels (amounts, rows) with some UNUSED.
Spoiled = tuple[np.ndarray, np.ndarray]


@dataclass(frozen=True)
class Contest:
    """Both are scored on the validation and test parts together, which are never spoiled."""

    flaw: str
    simple: Study
    amounts: np.ndarray
    """A count of points, or a percentage."""
    labels: np.ndarray
    """(amounts, points): what the strong model was told; −1 for a point that it never saw."""
    fields: np.ndarray
    training_accuracy: np.ndarray
    accuracy: np.ndarray


def contest(split: Split, flaw: str, seed: int = 0) -> Contest:
    """Logistic regression against an RBF SVM whose data is scarce, mislabelled or partial."""
    cloud, rng = split.cloud, np.random.default_rng(seed)
    simple = classifiers.study(cloud, "logistic", [1])
    y = cloud.y[cloud.train].astype(int)
    if flaw == "scarce":
        amounts, told = scarce(y, rng)
    elif flaw == "mislabelled":
        amounts, told = mislabelled(y, rng)
    elif flaw == "partial":
        amounts, told = partial(y, simple.chart.xy[cloud.train, 0])
    else:
        raise InputError("The flaw must be scarce, mislabelled or partial.")
    labels = np.full((len(amounts), len(cloud.y)), UNUSED)
    labels[:, cloud.train] = told
    queries = np.vstack([cloud.X, simple.chart.grid])
    everywhere = np.array([_strong(cloud.X, row, queries) for row in labels])
    scores, fields = np.split(everywhere, [len(cloud.y)], axis=1)
    training = ((scores >= 0.5) == labels).sum(axis=1) / (labels != UNUSED).sum(axis=1)
    accuracy = model_kinds.accuracy(scores[:, ~cloud.train], cloud.y[~cloud.train])
    return Contest(flaw, simple, amounts, labels, simple.chart.fields(fields), training, accuracy)


def scarce(y: np.ndarray, rng: np.random.Generator) -> Spoiled:
    """Each sample holds the one before it, has both classes, and keeps to their shares."""
    turns = np.zeros(len(y))
    for label in (0, 1):
        count = int((y == label).sum())
        turns[y == label] = rng.permutation(count) / count
    sizes = np.unique(np.geomspace(min(4, len(y)), len(y), 16).round().astype(int))
    return sizes, np.where(turns.argsort().argsort() < sizes[:, None], y, UNUSED)


def mislabelled(y: np.ndarray, rng: np.random.Generator) -> Spoiled:
    percents = np.arange(0, 51, 5)
    return percents, y ^ (rng.permutation(len(y)) < np.round(percents[:, None] / 100 * len(y)))


def partial(y: np.ndarray, across: np.ndarray) -> Spoiled:
    """Only the points in the left part of the training points' range were collected."""
    percents = np.arange(10, 101, 10)
    seen = across - across.min() <= percents[:, None] / 100 * np.ptp(across)
    return percents, np.where(seen, y, UNUSED)


def _strong(X: np.ndarray, labels: np.ndarray, queries: np.ndarray) -> np.ndarray:
    seen = labels != UNUSED
    if np.ptp(labels[seen]) == 0:  # it knows of only one class
        return np.full(len(queries), float(labels[seen][0]))
    # Squared distances grow with the number of features, so γ shrinks with it.
    return model_kinds.fit("rbf_svm", X[seen], labels[seen], [4 / X.shape[1]], queries).scores[0]
