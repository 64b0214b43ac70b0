"""scikit-learn's forests and boosting, grown tree by tree.

Its own ensembles spend longer cloning and checking a small tree than growing it. These make the
same random draws and the same sums, so they give the same trees.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.special import inv_boxcox, logit
from sklearn import config_context
from sklearn.ensemble import GradientBoostingClassifier, RandomForestClassifier
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

_SEEDS = np.iinfo(np.int32).max
_FLAT = 1e-150  # a leaf whose loss curves less than this takes no step


@dataclass(frozen=True)
class Forest:
    trees: list[Any]
    draws: np.ndarray
    """(trees, points): how often each point is in each tree's resample."""
    training: tuple[np.ndarray, np.ndarray]

    def estimator(self) -> RandomForestClassifier:
        return RandomForestClassifier(len(self.trees), random_state=0).fit(*self.training)

    def answers(self, X: np.ndarray) -> Iterator[np.ndarray]:
        """Each tree's share of each class, as (points, classes)."""
        X = as_trees_read(X)
        for tree in self.trees:
            yield tree.tree_.value[:, 0].take(tree.tree_.apply(X), axis=0)


@dataclass(frozen=True)
class Boosted:
    trees: list[Any]
    """Their leaves hold steps in the log-odds."""
    start: float
    rate: float
    training: tuple[np.ndarray, np.ndarray]

    def estimator(self) -> GradientBoostingClassifier:
        return GradientBoostingClassifier(
            n_estimators=len(self.trees),
            learning_rate=self.rate,
            max_features=self.trees[0].max_features,
            random_state=0,
        ).fit(*self.training)

    def stages(self, X: np.ndarray) -> Iterator[np.ndarray]:
        """The log-odds at X before any tree, and then after each."""
        X, z = as_trees_read(X), np.full(len(X), self.start)
        yield z
        for tree in self.trees:
            z = z + (self.rate * tree.tree_.value.ravel()).take(tree.tree_.apply(X))
            yield z


def as_trees_read(X: np.ndarray) -> np.ndarray:
    return np.ascontiguousarray(X, dtype=np.float32)


def grow_forest(X: np.ndarray, y: np.ndarray, size: int) -> Forest:
    """`RandomForestClassifier(size, random_state=0)`, for finite points."""
    X, random, trees, draws = as_trees_read(X), np.random.RandomState(0), [], []
    with config_context(assume_finite=True, skip_parameter_validation=True):
        for seed in random.randint(_SEEDS, size=size):
            random.seed(seed)  # far quicker than a new generator
            draws.append(np.bincount(random.randint(0, len(y), len(y)), minlength=len(y)))
            random.seed(seed)
            tree = DecisionTreeClassifier(max_features="sqrt", random_state=random)
            trees.append(tree.fit(X, y, draws[-1], check_input=False))
    return Forest(trees, np.array(draws), (X, y))


def boost(X: np.ndarray, y: np.ndarray, size: int, rate: float, tried_features: int) -> Boosted:
    """`GradientBoostingClassifier` with `random_state=0`, for finite points of two classes."""
    X, random, trees = as_trees_read(X), np.random.RandomState(0), []
    y = y.astype(float)
    start = float(logit(y.mean()))
    z = np.full(len(y), start)
    with config_context(assume_finite=True, skip_parameter_validation=True):
        for _ in range(size):
            errors = _errors(y, z)
            tree = DecisionTreeRegressor(
                max_depth=3, max_features=tried_features, random_state=random
            )
            nodes = tree.fit(X, errors, check_input=False).tree_
            leaves, steps, p = nodes.apply(X), nodes.value[:, 0, 0], y - errors
            curvatures = p * (1 - p)
            # One step of Newton's method in each leaf.
            for leaf in np.flatnonzero(nodes.children_left < 0):
                rows = (leaves == leaf).nonzero()[0]
                curvature = curvatures[rows].sum() / len(rows)
                slope = errors[rows].sum() / len(rows)
                steps[leaf] = slope / curvature if abs(curvature) >= _FLAT else 0.0
            z += rate * steps[leaves]
            trees.append(tree)
    return Boosted(trees, start, rate, (X, y.astype(np.int8)))


def _errors(y: np.ndarray, z: np.ndarray) -> np.ndarray:
    """y − σ(z), rounded as scikit-learn rounds it: the last bit chooses among equally good cuts."""
    is_tiny = z <= -37
    power = inv_boxcox(np.where(is_tiny, z, -z), 0)  # the C library's exp, which NumPy's is not
    return np.where(is_tiny, y - power, (y * power - (1 - y)) / (1 + power))
