"""`mlviz.descent`: logistic regression learning from a caller's own points."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from mlviz.calls import _labels, _rows, _slice
from mlviz.drawing.views import Caption
from mlviz.figures.animation import Animation
from mlviz.figures.descent import own_descent_scene
from mlviz.maths import landscape, logistic
from mlviz.maths.clouds import Cloud

_MOST_STEPS = 5000
_MOST_DRAWN = 2000
_NEAR_THE_LEAST = 1.05


def descent(
    X: Any,
    y: Any,
    rate: float = 0.3,
    *,
    steps: int = 200,
    l2: float = 0.0,
    columns: Sequence[Any] | None = None,
    positive: object = None,
    scale: bool = False,
) -> Animation:
    """Plays gradient descent on the log loss of all these points, starting from θ = 0.

    The model has two features. Of a wider table it takes two `columns`, by name or by place, and
    by default the two that best separate the classes. `scale` standardises them first. With more
    than two classes, `positive` is set against the rest.
    """
    _rows.check_number("rate", rate, 1e-12, 1_000_000)
    _rows.check_number("steps", steps, 1, _MOST_STEPS, whole=True)
    _rows.check_number("l2", l2, 0, 1_000_000)
    table = _rows.read(X)
    classes = _labels.read(y, len(table), "rows in X")
    labels, class_names = classes.against_rest(classes.place_of_positive(positive))
    used = _choose(table, labels, columns)
    points, names = _rows.numbers(table, used), [_rows.names(table)[column] for column in used]
    remarks = []
    if len(used) < table.shape[1]:
        remarks.append(
            f"The model learns from only {len(used)} of the {table.shape[1]:,} columns. "
            "Choose others with columns=."
        )
    if scale:
        points, names = _rows.standardised(points), [f"{name}, standardised" for name in names]
    if len(used) == 1:
        points, names = np.pad(points, [(0, 0), (0, 1)]), [*names, ""]
        remarks.append("There is one feature, so x₂ is 0 and β₂ stays 0.")

    cloud = Cloud(points, labels, np.ones(len(labels), bool), tuple(names), class_names)
    run, best = logistic.descend(points, labels, rate, steps, l2), logistic.fit(points, labels, l2)
    survey = landscape.survey_around(cloud, run, l2, best if best.is_minimum else None)
    scene = own_descent_scene(survey, _rows.some(labels, _MOST_DRAWN), remarks)
    has_arrived = run.losses[-1] <= _NEAR_THE_LEAST * survey.least_loss
    if not (scale or has_arrived) and _needs_scaling(points[:, : len(used)]):
        advice = (
            "These columns are far from mean 0 and spread 1, so no rate suits all the weights. "
            "Pass scale=True to standardise them."
        )
        scene = scene.with_captions([Caption("warning", advice, "warning")])
    return scene


def _choose(table: pd.DataFrame, y: np.ndarray, columns: Sequence[Any] | None) -> list[Any]:
    if columns is not None:
        return _rows.chosen(table, columns)
    numeric = [column for column in table if _rows.is_numeric(table[column])]
    if table.shape[1] <= 2 or not numeric:
        return list(table.columns)
    _rows.check_complete(table, numeric)
    return sorted(_slice.by_separation(table, numeric, y)[:2], key=numeric.index)


def _needs_scaling(points: np.ndarray) -> bool:
    means, spreads = np.abs(points.mean(axis=0)), points.std(axis=0)
    return bool(((spreads > 8) | (spreads < 0.2) | (means > 3 * spreads)).any())
