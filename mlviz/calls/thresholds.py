"""`mlviz.thresholds`: what every threshold makes of a caller's own scores."""

from typing import Any

import numpy as np
import pandas as pd

from mlviz.calls import _labels, _model, _rows, _slice
from mlviz.calls._labels import Classes
from mlviz.calls._model import Classifier
from mlviz.drawing.views import Caption
from mlviz.errors import InputError
from mlviz.figures.animation import Animation
from mlviz.figures.thresholds import threshold_scene
from mlviz.maths import metrics, scored
from mlviz.maths.scored import Plane, Scored

_FORMS = (("y", "scores"), ("model", "X", "y"))
_CELLS = 128


def thresholds(
    *given: Any, positive: object = None, threshold: float | None = None, **named: Any
) -> Animation:
    """A threshold to drag, with the confusion matrix, the ROC curve and eight measures.

    Call it as `thresholds(y, scores)`, or as `thresholds(model, X, y)` with a fitted classifier.
    A higher score speaks for the `positive` class. `scores` may also be all of `predict_proba`.
    With more than two classes, `positive` is set against the rest. The picture opens at
    `threshold`. Every row is counted, however few are drawn.
    """
    arguments = _bind(given, named)
    if threshold is not None:
        _rows.check_number("threshold", threshold, -np.inf, np.inf)
    plane, usual = None, None
    if "model" in arguments:
        classes, place, scores, plane, usual = _of_model(positive, **arguments)
    else:
        classes, place, scores = _of_scores(positive, **arguments)
    y, names = classes.against_rest(place)
    opening = usual if threshold is None else threshold
    also = [] if opening is None else [opening]
    sweep = scored.sweep(Scored(y, scored.drawable(scores), names, plane), also=also)
    scene = threshold_scene(sweep)
    if opening is not None:
        scene = scene.at({"threshold": opening})
    if sweep.auc < 0.5 and "scores" in arguments:
        other = f"positive={classes.values[1 - place]!r}" if len(classes.values) == 2 else ""
        warning = (
            f"These scores tend to be lower for {names[1]}, the positive class, than for "
            f"{names[0]}. If they speak for the other side, pass {other or 'their negatives'}."
        )
        scene = scene.with_captions([Caption("warning", warning, "warning")])
    return scene


def _bind(given: tuple[Any, ...], named: dict[str, Any]) -> dict[str, Any]:
    has_model = len(given) == 3 or "model" in named or (given and hasattr(given[0], "fit"))
    form = _FORMS[bool(has_model or "X" in named)]
    arguments = dict(zip(form, given, strict=False)) | named
    if set(arguments) != set(form) or len(given) + len(named) != len(form):
        raise InputError(
            "Call it as mlviz.thresholds(y, scores) or as mlviz.thresholds(model, X, y). "
            "It also takes positive= and threshold=."
        )
    return arguments


def _of_scores(positive: object, y: Any, scores: Any) -> tuple[Classes, int, np.ndarray]:
    try:
        values = np.array(scores, dtype=float, ndmin=1)
    except (TypeError, ValueError) as error:
        raise InputError(
            "The scores must all be numbers, such as those of model.predict_proba(X). "
            "The labels come first: mlviz.thresholds(y, scores)."
        ) from error
    classes = _labels.read(y, len(values), "scores")
    place, count = classes.place_of_positive(positive), len(classes.values)
    if values.shape[1:] not in ((), (1,), (count,)):
        raise InputError(
            f"The scores have the shape {values.shape}, but y has {count} classes. Give one score "
            "for each row, or a column for each class in sorted order."
        )
    has_columns = values.shape[1:] == (count,)
    values = values[:, _column_of(scores, classes, place)] if has_columns else values.ravel()
    if gaps := int(np.isnan(values).sum()):
        raise InputError(
            f"Scores are missing (NaN) in {gaps:,} of {len(values):,} rows. Leave those rows out."
        )
    if positive is None and not has_columns and classes.have_plain_names:
        # As for an uploaded table, it is the class that the scores speak for.
        place = int(metrics.auc(classes.codes, values) >= 0.5)
    return classes, place, values


def _column_of(scores: Any, classes: Classes, place: int) -> int:
    """Columns that are named after the classes may stand in any order."""
    names = list(getattr(scores, "columns", ()))
    return names.index(classes.values[place]) if set(names) == set(classes.values) else place


def _of_model(
    positive: object, model: Any, X: Any, y: Any
) -> tuple[Classes, int, np.ndarray, Plane | None, float]:
    classifier = _model.read(model, X)
    if not classifier.has_scores:
        raise InputError(
            f"This {classifier.title} gives no score for each class, so there is no threshold to "
            "move. Use a model with predict_proba, or see it with mlviz.boundary(model, X, y)."
        )
    # Sparse matrices, texts and images go to the model as they are.
    rows = X if hasattr(X, "toarray") or _is_not_a_table(X) else classifier.table(X)
    scores = classifier.scores(rows)
    classes = classifier.classes(_labels.read(y, len(scores), "rows in X"))
    place = classes.place_of_positive(positive)
    if not (classes.codes == place).any():
        raise InputError(f"No row of y is {classes.values[place]!r}. Choose another positive=.")
    plane = _plane(classifier, rows, place) if isinstance(rows, pd.DataFrame) else None
    return classes, place, scores[:, place], plane, 0.5 if classifier.has_probabilities else 0.0


def _is_not_a_table(X: Any) -> bool:
    dimensions = getattr(X, "ndim", 1 if isinstance(X, list | tuple) else 2)
    return dimensions > 2 or (dimensions == 1 and isinstance(next(iter(X), None), str | dict))


def _plane(classifier: Classifier, table: pd.DataFrame, place: int) -> Plane | None:
    """With two measurements, the threshold can be drawn as a boundary among the points."""
    if table.shape[1] != 2 or any(
        not _rows.is_numeric(c) or _rows.gaps(c) for _, c in table.items()
    ):
        return None
    sides = {column: _slice.side(table[column], classifier) for column in table}
    across, up = sides.values()
    if across.categories is not None or up.categories is not None:
        return None
    grid = _slice.over_grid(classifier.scores, table, sides, {}, _CELLS)[..., place]
    xy, names = np.column_stack([across.places, up.places]), tuple(_rows.names(table).values())
    return Plane(xy, names, grid=grid, extent=(*across.range, *up.range))
