"""Classifiers on a cloud of two classes: their scores, their shading and their accuracy.

The models are logistic, polynomial, linear_svm, rbf_svm, tree, neighbours, forest and boosting.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from mlviz.errors import InputError
from mlviz.maths import checks, model_kinds
from mlviz.maths.chart import Chart, chart
from mlviz.maths.clouds import Cloud
from mlviz.maths.model_kinds import KINDS, Fitted, Kind
from mlviz.maths.scored import Plane, Scored

__all__ = ["Lift", "Study", "compare", "lift", "score", "study"]


@dataclass(frozen=True)
class Study:
    """One model at each of `values`, its main setting."""

    cloud: Cloud
    model: str
    values: tuple[float, ...]
    chart: Chart
    fitted: Fitted

    @property
    def kind(self) -> Kind:
        return KINDS[self.model]

    @property
    def scores(self) -> np.ndarray:
        """(values, points), from 0 to 1."""
        return self.fitted.scores[:, : len(self.cloud.y)]

    @property
    def fields(self) -> np.ndarray:
        return self.chart.fields(self.fitted.scores[:, len(self.cloud.y) :])

    @property
    def training_accuracy(self) -> np.ndarray:
        return self.accuracy(self.cloud.train)

    @property
    def test_accuracy(self) -> np.ndarray:
        return self.accuracy(~self.cloud.train)

    def accuracy(self, rows: np.ndarray) -> np.ndarray:
        return model_kinds.accuracy(self.scores[:, rows], self.cloud.y[rows])


@dataclass(frozen=True)
class Lift:
    """Logistic regression before and after x₁² + x₂² is added as a third feature."""

    flat: Study
    heights: np.ndarray
    plane: np.ndarray
    """(a, b, c, d) of the boundary a·x₁ + b·x₂ + c·height + d = 0."""
    test_accuracy: float


def study(
    cloud: Cloud, model: str, values: Sequence[float] | None = None, cells: int = 64
) -> Study:
    """Fits to the training points, by default along the whole range of the model's setting."""
    _check(cloud)
    X, y = cloud.training
    values = model_kinds.kind_of(model).rungs(*X.shape) if values is None else tuple(values)
    flat = chart(cloud, cells)
    fitted = model_kinds.fit(model, X, y, values, np.vstack([cloud.X, flat.grid]))
    return Study(cloud, model, values, flat, fitted)


def compare(cloud: Cloud) -> list[Study]:
    """Every model at five settings, from stiff to flexible."""
    _check(cloud)
    shape = cloud.training[0].shape
    return [
        study(cloud, model, [kind.nearest(value, *shape) for value in kind.tour], cells=44)
        for model, kind in KINDS.items()
    ]


def score(cloud: Cloud, model: str, value: float) -> Scored:
    """The test points' scores at one setting, for choosing a threshold."""
    found, test = study(cloud, model, [value]), ~cloud.train
    flat = found.chart
    plane = Plane(flat.xy[test], flat.names, grid=found.fields[0], extent=flat.extent)
    return Scored(cloud.y[test], found.scores[0, test], cloud.class_names, plane)


def lift(cloud: Cloud) -> Lift:
    """The same linear model, with one more feature made from the two that there are."""
    if cloud.X.shape[1] != 2:
        raise InputError("The lift needs exactly two features.")
    flat = study(cloud, "logistic", [100])
    heights = (cloud.X**2).sum(axis=1)
    lifted = replace(cloud, X=np.column_stack([cloud.X, heights]))
    fitted = model_kinds.fit("logistic", *lifted.training, [100], lifted.test[0])
    accuracy = model_kinds.accuracy(fitted.scores[0], lifted.test[1])
    return Lift(flat, heights, hyperplanes(fitted)[0], float(accuracy))


def hyperplanes(fitted: Fitted) -> np.ndarray:
    """Each linear model's weights and then its bias, in the features' own units."""
    weights = np.array([model.coef_[0] for model in fitted.models]) / fitted.scaler.scale_
    biases = np.array([model.intercept_[0] for model in fitted.models])
    return np.column_stack([weights, biases - weights @ fitted.scaler.mean_])


def _check(cloud: Cloud) -> None:
    checks.features(cloud.X, cloud.y)
    checks.both_classes(cloud.y[cloud.train])
    if cloud.train.all():
        raise InputError("There are no test points to judge the model on. Add more points.")
