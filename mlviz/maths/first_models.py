"""The simplest models there are: a centre for each class, a line, and groups without labels."""

from dataclasses import dataclass

import numpy as np
from scipy.optimize import linear_sum_assignment

from mlviz.maths import kmeans
from mlviz.maths.clouds import Cloud


def train(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    """The centre of each class, which is the average of its examples."""
    return np.array([X[y == label].mean(axis=0) for label in np.unique(y)])


def predict(centres: np.ndarray, X: np.ndarray) -> np.ndarray:
    """For each example, the class whose centre is nearest."""
    return np.linalg.norm(X[..., None, :] - centres, axis=-1).argmin(axis=-1)


@dataclass(frozen=True)
class Trials:
    """A model for each frame."""

    centres: np.ndarray
    """(frames, classes, features)"""
    wrong: np.ndarray
    """(frames, test examples)"""


def train_on_more(cloud: Cloud, counts: np.ndarray) -> Trials:
    """Trains on the first few training examples, for each count. They must hold every class."""
    (X, y), (new, truth) = cloud.training, cloud.test
    centres = np.array([train(X[:count], y[:count]) for count in counts])
    return Trials(centres, np.array([predict(each, new) != truth for each in centres]))


def train_in_each(spaces: np.ndarray, cloud: Cloud) -> Trials:
    """Trains anew on each of `spaces` (frames, examples, features), with the cloud's labels."""
    centres = np.array([train(X[cloud.train], cloud.training[1]) for X in spaces])
    answers = [predict(each, X[~cloud.train]) for each, X in zip(centres, spaces, strict=True)]
    return Trials(centres, np.array(answers) != cloud.test[1])


@dataclass(frozen=True)
class Tilts:
    slopes: np.ndarray
    intercepts: np.ndarray
    predictions: np.ndarray
    """(slopes, examples)"""
    errors: np.ndarray
    """The mean absolute error of each line."""


def tilt(x: np.ndarray, y: np.ndarray, slopes: np.ndarray) -> Tilts:
    """Lines through the average example, and how far each is from the labels y."""
    intercepts = y.mean() - slopes * x.mean()
    predictions = slopes[:, None] * x + intercepts[:, None]
    return Tilts(slopes, intercepts, predictions, np.abs(predictions - y).mean(axis=1))


@dataclass(frozen=True)
class Grouping:
    run: kmeans.Run
    matched: np.ndarray
    """`matched` in each round of the run."""


def group(cloud: Cloud) -> Grouping:
    """k-means sees only the features. The labels judge it afterwards."""
    run = kmeans.best_run(cloud.X, len(cloud.class_names))
    return Grouping(run, np.array([matched(groups, cloud.y) for groups in run.labels]))


def matched(groups: np.ndarray, y: np.ndarray) -> int:
    """How many examples are in their class's group, under the best pairing of the two."""
    counts = np.zeros((groups.max() + 1, y.max() + 1), dtype=int)
    np.add.at(counts, (groups, y), 1)
    return int(counts[linear_sum_assignment(counts, maximize=True)].sum())
