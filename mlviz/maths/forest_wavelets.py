"""A random forest as a sum of geometric wavelets, after Elisha and Dekel.

Each node of each tree is one wavelet: on the node's box, its mean label minus its parent's.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np
from sklearn.ensemble import RandomForestRegressor
from sklearn.preprocessing import MinMaxScaler

from mlviz.errors import InputError
from mlviz.maths import checks
from mlviz.maths.clouds import Cloud
from mlviz.maths.decay import Decay, fit_decay

__all__ = ["ForestWavelets", "Study", "decompose", "smoothness", "sparsity", "study"]

_FITTED_TERMS = np.arange(2, 1000, 10)


@dataclass(frozen=True)
class ForestWavelets:
    """The arrays have one row per wavelet, largest norm first."""

    forest: RandomForestRegressor
    scaler: MinMaxScaler
    classes: np.ndarray
    nodes: np.ndarray  # columns of forest.decision_path
    differences: np.ndarray  # wavelets x classes
    counts: np.ndarray  # training points in the node
    norms: np.ndarray

    def __len__(self) -> int:
        return len(self.norms)

    @property
    def trees(self) -> int:
        return len(self.forest.estimators_)

    def partial_sums(
        self, X: np.ndarray, terms: Sequence[int] | np.ndarray
    ) -> Iterator[np.ndarray]:
        """The M-term model at X (points x classes), for each M of the rising `terms`."""
        if np.any(np.diff(terms, prepend=0) < 0):
            raise InputError("Give the numbers of terms in rising order, from zero or more.")
        scaled = self.scaler.transform(np.asarray(X, float).reshape(len(X), -1))
        points, nodes = _visits(self.forest, scaled)
        ranks = np.argsort(self.nodes)
        joins = np.searchsorted(terms, ranks, side="right")  # the first sum that has each node
        stages = joins.astype(np.min_scalar_type(len(terms)))[nodes]
        order = np.argsort(stages, kind="stable")
        ends = np.bincount(stages, minlength=len(terms)).cumsum()[: len(terms)]
        points, rows, differences = points[order], ranks[nodes[order]], self.differences.T.copy()
        total = np.zeros((len(self.classes), len(X)))
        for start, end in pairwise([0, *ends]):
            for sums, steps in zip(total, differences, strict=True):
                np.add.at(sums, points[start:end], steps[rows[start:end]])
            yield (total / self.trees).T

    def predict(self, X: np.ndarray, terms: int | None = None) -> np.ndarray:
        """With all the terms this is the forest's own prediction."""
        return next(self.partial_sums(X, [len(self) if terms is None else terms]))

    def errors(self, X: np.ndarray, y: np.ndarray, terms: Sequence[int] | np.ndarray) -> np.ndarray:
        """The RMS distance from the one-hot labels, for each number of terms."""
        targets = np.asarray(y)[:, None] == self.classes
        targets = np.asfortranarray(targets, dtype=float)
        squares = [np.square(model - targets).sum() for model in self.partial_sums(X, terms)]
        return np.sqrt(np.array(squares) / len(targets))

    def boxes(self) -> np.ndarray:
        """wavelets x (lower, upper) x features, in the data's units; infinite where open."""
        boxes = []
        for estimator in self.forest.estimators_:
            tree = estimator.tree_
            box = np.tile([[-np.inf], [np.inf]], (tree.node_count, 1, tree.n_features))
            level = np.array([0])
            while len(level := level[tree.children_left[level] >= 0]):
                left, right = tree.children_left[level], tree.children_right[level]
                box[left] = box[right] = box[level]
                feature = tree.feature[level]
                box[left, 1, feature] = box[right, 0, feature] = tree.threshold[level]
                level = np.concatenate([left, right])
            boxes.append(box)
        return (np.concatenate(boxes)[self.nodes] - self.scaler.min_) / self.scaler.scale_


@dataclass(frozen=True)
class Study:
    """A cloud, the wavelets of a forest fitted to its training points, and their decay."""

    cloud: Cloud
    wavelets: ForestWavelets
    decay: Decay


def study(
    cloud: Cloud, trees: int = 5, depth: int = 15, seed: int = 0, shuffled: bool = False
) -> Study:
    """With `shuffled`, the training labels are dealt out at random: the yardstick for α."""
    if shuffled:
        y = cloud.y.copy()
        y[cloud.train] = np.random.default_rng(seed).permutation(y[cloud.train])
        cloud = replace(cloud, y=y)
    wavelets = decompose(*cloud.training, trees, depth, seed)
    return Study(cloud, wavelets, smoothness(wavelets, *cloud.training))


def decompose(
    X: np.ndarray,
    y: np.ndarray,
    trees: int = 5,
    depth: int = 15,
    seed: int = 0,
    max_features: float | str = 1.0,
) -> ForestWavelets:
    """Fits a regression forest to the one-hot labels, and ranks its nodes by their norms."""
    y = np.asarray(y)
    X = checks.features(X, y)
    classes, indices = np.unique(y, return_inverse=True)
    checks.both_classes(indices)
    scaler = MinMaxScaler().fit(X)
    scaled = scaler.transform(X)
    forest = RandomForestRegressor(
        trees, max_depth=depth, max_features=max_features, random_state=seed
    ).fit(scaled, y[:, None] == classes)

    steps = []
    for estimator in forest.estimators_:
        tree, means = estimator.tree_, estimator.tree_.value[:, :, 0]
        parents = np.flatnonzero(tree.children_left >= 0)
        step = means.copy()  # a root has no parent, so its wavelet is its mean
        step[tree.children_left[parents]] -= means[parents]
        step[tree.children_right[parents]] -= means[parents]
        steps.append(step)
    differences = np.concatenate(steps)
    counts = np.bincount(_visits(forest, scaled)[1], minlength=len(differences))
    norms = np.linalg.norm(differences, axis=1) * np.sqrt(counts / len(X))
    order = np.argsort(-norms, kind="stable")
    return ForestWavelets(
        forest, scaler, classes, order, differences[order], counts[order], norms[order]
    )


def smoothness(wavelets: ForestWavelets, X: np.ndarray, y: np.ndarray) -> Decay:
    """The decay of the training error over 2, 12, ... terms, up to 992 or until all are in."""
    terms = _FITTED_TERMS[: max(2, np.searchsorted(_FITTED_TERMS, len(wavelets)) + 1)]
    return fit_decay(terms, wavelets.errors(X, y, terms))


def sparsity(wavelets: ForestWavelets, tau: float | np.ndarray) -> np.ndarray:
    """The τ-sparsity (Σ‖ψ‖^τ)^(1/τ) / J. The smaller τ is, the more small wavelets count."""
    tau = np.asarray(tau, float)
    if not np.all(tau > 0):
        raise InputError("τ must be greater than zero.")
    return np.sum(wavelets.norms ** tau[..., None], axis=-1) ** (1 / tau) / wavelets.trees


def _visits(forest: RandomForestRegressor, X: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each pair of a point and a node that holds it. Nodes are numbered through the forest."""
    X, points, nodes, first = np.ascontiguousarray(X, np.float32), [], [], 0
    for estimator in forest.estimators_:
        paths = estimator.tree_.decision_path(X)
        points.append(np.repeat(np.arange(len(X)), np.diff(paths.indptr)))
        nodes.append(paths.indices + first)
        first += estimator.tree_.node_count
    return np.concatenate(points), np.concatenate(nodes)
