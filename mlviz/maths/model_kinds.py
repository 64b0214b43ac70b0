"""Eight scikit-learn classifiers, each fitted along the whole range of its main setting.

Every model scores a point from 0 to 1, and predicts class 1 when the score is at least 0.5.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from math import comb, log10
from typing import Any

import numpy as np
from scipy.special import expit
from sklearn import config_context
from sklearn.neighbors import NearestNeighbors
from sklearn.preprocessing import PolynomialFeatures, StandardScaler
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

from mlviz.errors import InputError
from mlviz.maths import checks
from mlviz.maths._bumps import fill_kernel, squared_distances, sum_bumps
from mlviz.maths._ensembles import Boosted, Forest, boost, grow_forest
from mlviz.maths._newton_cholesky import fit_logistic
from mlviz.maths._votes import count_votes

# Each takes training points, labels, settings and query points. It gives the scores
# (settings, queries) and what it fitted: one model for each setting, or one that serves all.
Fits = tuple[Any, list[Any]]
Values = Sequence[Any]

_DEEPEST, _MOST_NEIGHBOURS, _MOST_MONOMIALS = 20, 151, 300
_MOST_TRIED_FEATURES = 30
BOOSTING_RATE = 0.3


def logistic(X: np.ndarray, y: np.ndarray, costs: Values, queries: np.ndarray) -> Fits:
    models = [fit_logistic(X, y, C) for C in costs]
    return [expit(queries @ model.coef_[0] + model.intercept_) for model in models], models


def polynomial(X: np.ndarray, y: np.ndarray, degrees: Values, queries: np.ndarray) -> Fits:
    """Logistic regression on all products of the features, up to each degree."""
    if max(degrees) > 1 and (count := monomials(X.shape[1], max(degrees))) > _MOST_MONOMIALS:
        raise InputError(f"That degree makes {count:,} features, which is too many. Lower it.")
    expand = PolynomialFeatures(max(degrees), include_bias=False, order="F")
    products = expand.fit_transform(np.vstack([X, queries]))
    _, known, asked = _scaled(products[: len(X)], products[len(X) :])
    scores, models = [], []
    for degree in degrees:
        columns = monomials(X.shape[1], degree)  # they come in order of degree
        model = fit_logistic(known[:, :columns], y, C=1e4)
        scores.append(expit(asked[:, :columns] @ model.coef_[0] + model.intercept_))
        models.append(model)
    return scores, models


def linear_svm(X: np.ndarray, y: np.ndarray, costs: Values, queries: np.ndarray) -> Fits:
    models = [SVC(kernel="linear", C=C).fit(X, y) for C in costs]
    return [expit(queries @ model.coef_[0] + model.intercept_) for model in models], models


def rbf_svm(X: np.ndarray, y: np.ndarray, gammas: Values, queries: np.ndarray) -> Fits:
    """The score is a weighted sum of bumps, one on each support vector."""
    squares, kernel = squared_distances(X, X), np.empty((len(X), len(X)))
    models = [
        SVC(C=10, kernel="precomputed").fit(fill_kernel(kernel, squares, gamma), y)
        for gamma in gammas
    ]
    return expit(sum_bumps(X, gammas, models, queries)), models


def tree(X: np.ndarray, y: np.ndarray, depths: Values, queries: np.ndarray) -> Fits:
    """A shallow tree is the top of a deep one, so each query walks down just one tree."""
    model = DecisionTreeClassifier(max_depth=max(_DEEPEST, *depths), random_state=0).fit(X, y)
    nodes, rows = model.tree_, np.arange(len(queries))
    queries = queries.astype(np.float32)  # as scikit-learn compares them
    path = [np.zeros(len(queries), dtype=int)]
    for _ in range(max(depths)):
        at = path[-1]
        yes = queries[rows, nodes.feature[at].clip(0)] <= nodes.threshold[at]
        child = np.where(yes, nodes.children_left[at], nodes.children_right[at])
        path.append(np.where(child < 0, at, child))
    return [nodes.value[path[depth], 0, 1] for depth in depths], [model]


def neighbours(X: np.ndarray, y: np.ndarray, counts: Values, queries: np.ndarray) -> Fits:
    """The score is the share of class 1 among the k nearest. One search serves every k."""
    if max(counts) > len(y):
        raise InputError(f"{max(counts)} neighbours are more than the {len(y)} training points.")
    model = NearestNeighbors(n_neighbors=min(len(y), max(_MOST_NEIGHBOURS, *counts))).fit(X)
    votes = count_votes(model, X, y, counts, queries)
    return [ones / k for ones, k in zip(votes, counts, strict=True)], [model]


def forest(X: np.ndarray, y: np.ndarray, sizes: Values, queries: np.ndarray) -> Fits:
    """The mean vote of deep trees, each grown on its own resample of the points."""
    model = grow_forest(X, y, max(sizes))
    votes = list(accumulate(shares[:, 1] for shares in model.answers(queries)))
    return [votes[size - 1] / size for size in sizes], [model]


def boosting(X: np.ndarray, y: np.ndarray, sizes: Values, queries: np.ndarray) -> Fits:
    """A sum of small trees, each fitted to the errors of those before it."""
    model = boost(X, y, max(sizes), BOOSTING_RATE, min(X.shape[1], _MOST_TRIED_FEATURES))
    stages = list(model.stages(queries))
    return [expit(stages[size]) for size in sizes], [model]


def monomials(features: int, degree: int) -> int:
    return comb(features + degree, degree) - 1


@dataclass(frozen=True)
class Kind:
    name: str
    fit: Callable[[np.ndarray, np.ndarray, Values, np.ndarray], Fits]
    key: str
    """The main setting in a link."""
    label: str
    wording: str
    ladder: tuple[float, ...]
    tour: tuple[float, ...]
    """Five rungs from stiff to flexible, with the usual one in the middle."""

    @property
    def usual(self) -> float:
        return self.tour[2]

    def text(self, value: float) -> str:
        return "1 tree" if (value, self.key) == (1, "trees") else self.wording.format(value)

    def check(self, values: Values) -> None:
        whole = all(isinstance(rung, int) for rung in self.ladder)
        for value in values:
            if not 0 < value < np.inf or (whole and not isinstance(value, int | np.integer)):
                raise InputError(f"{self.label} must be a {'whole ' * whole}number above 0.")

    def rungs(self, rows: int, features: int) -> tuple[float, ...]:
        """As much of the ladder as training data of this shape allows."""
        if self.fit is neighbours:
            return tuple(k for k in self.ladder if k <= rows)
        if self.fit is polynomial:
            small = (d for d in self.ladder[1:] if monomials(features, int(d)) <= _MOST_MONOMIALS)
            return (1, *small)
        if self.fit is rbf_svm:
            # Squared distances grow with the number of features, so γ shrinks by whole decades.
            decades = round(log10(features / 2))
            return tuple(float(f"{gamma}e{-decades}") for gamma in self.ladder)
        return self.ladder

    def nearest(self, value: float, rows: int, features: int) -> float:
        return min(self.rungs(rows, features), key=lambda rung: abs(rung - value))


_COSTS = (0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 20)
_GAMMAS = (0.003, 0.01, 0.03, 0.1, 0.2, 0.5, 1, 2, 5, 10, 30, 100, 300)
_COUNTS = (1, 3, 5, 7, 9, 11, 15, 19, 25, 31, 41, 51, 75, 101, _MOST_NEIGHBOURS)
_TREES = (*range(1, 11), 12, 15, 20, 25, 30, 40, 50)
_COST = ("c", "Cost of errors C", "C = {:g}", _COSTS, (0.002, 0.02, 1, 5, 20))
_ENSEMBLE = ("trees", "Trees", "{:g} trees")

# fmt: off
KINDS = {
    "logistic": Kind("Logistic regression", logistic, *_COST),
    "polynomial": Kind("Polynomial logistic", polynomial, "degree", "Degree", "degree {:g}",
                       tuple(range(1, 13)), (1, 2, 3, 5, 9)),
    "linear_svm": Kind("Linear SVM", linear_svm, *_COST),
    "rbf_svm": Kind("RBF SVM", rbf_svm, "gamma", "Narrowness γ", "γ = {:g}",
                    _GAMMAS, (0.01, 0.1, 1, 10, 100)),
    "tree": Kind("Decision tree", tree, "depth", "Depth", "depth {:g}",
                 tuple(range(1, _DEEPEST + 1)), (1, 2, 4, 8, _DEEPEST)),
    "neighbours": Kind("Nearest neighbours", neighbours, "k", "Neighbours k", "k = {:g}",
                       _COUNTS, (151, 51, 15, 5, 1)),
    "forest": Kind("Random forest", forest, *_ENSEMBLE, _TREES, (1, 3, 10, 15, 20)),
    "boosting": Kind("Gradient boosting", boosting, *_ENSEMBLE,
                     (*_TREES, 60, 80, 100, 120, 150), (1, 4, 15, 30, 50)),
}
# fmt: on


@dataclass(frozen=True)
class Fitted:
    scores: np.ndarray
    """(settings, queries)"""
    parts: list[Any]
    """What was fitted."""
    scaler: StandardScaler

    @cached_property
    def models(self) -> list[Any]:
        """The same as scikit-learn's estimators, for which an ensemble is grown again."""
        return [p.estimator() if isinstance(p, Forest | Boosted) else p for p in self.parts]


def kind_of(model: str) -> Kind:
    if model not in KINDS:
        raise InputError(f"The model must be one of: {', '.join(KINDS)}.")
    return KINDS[model]


def fit(model: str, X: np.ndarray, y: np.ndarray, values: Values, queries: np.ndarray) -> Fitted:
    """Scales the features by the training rows alone, fits, and scores the `queries`."""
    checks.both_classes(y)
    if y.max() > 1:
        raise InputError("These models compare two classes. Choose one class against the rest.")
    kind_of(model).check(values)
    # Callers have checked the points, and scikit-learn would check again for every tree.
    with config_context(assume_finite=True, skip_parameter_validation=True):
        scaler, known, asked = _scaled(X, queries)
        scores, models = kind_of(model).fit(known, y, values, asked)
    return Fitted(np.array(scores), models, scaler)


def _scaled(X: np.ndarray, queries: np.ndarray) -> tuple[StandardScaler, np.ndarray, np.ndarray]:
    scaler = StandardScaler().fit(X)
    return scaler, (X - scaler.mean_) / scaler.scale_, (queries - scaler.mean_) / scaler.scale_


def accuracy(scores: np.ndarray, y: np.ndarray) -> np.ndarray:
    return np.mean((scores >= 0.5) == y, axis=-1)
