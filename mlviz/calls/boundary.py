"""`mlviz.boundary`: where a caller's own classifier predicts each class."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from mlviz.calls import _labels, _model, _rows, _slice
from mlviz.calls._model import Classifier
from mlviz.errors import InputError
from mlviz.figures.animation import Animation
from mlviz.figures.own_model import Answers, Direction, Slices, own_model_scene

_CELLS, _CELLS_OF_A_SLICE = 144, 80
_MOST_DRAWN = 2000
_MOST_NAMED = 4


def boundary(model: Any, X: Any, y: Any, *, columns: Sequence[Any] | None = None) -> Animation:
    """Shades the plane by the class that a fitted classifier predicts, under the points X.

    With more than two columns the picture is a slice. Two `columns` vary, given by name or by
    place, and by default they are the two that the model leans on most. The others are held at
    their median or commonest value. The counts always use the model's answers for the real rows.
    """
    classifier = _model.read(model, X)
    table = classifier.table(X)
    classes = classifier.classes(_labels.read(y, len(table), "rows in X"))
    answers = _answers(classifier, _predictions(classifier, table))
    shown, slid = _choose(classifier, table, classes.codes, columns)

    names = _rows.names(table)
    sides = {column: _slice.side(table[column], classifier) for column in shown}
    held = {column: _slice.typical(table[column]) for column in table if column not in sides}
    levels = [] if slid is None else _slice.levels(table[slid])
    grids = [
        _slice.over_grid(
            lambda grid: _predictions(classifier, grid),
            table,
            sides,
            values,
            _CELLS_OF_A_SLICE if levels else _CELLS,
        )
        for values in [held | {slid: level} for level in levels] or [held]
    ]
    directions = [_direction(names[column], side) for column, side in sides.items()]
    remarks = [_about_slice(names, shown, held, slid)] if held else []
    if len(directions) == 1:
        directions.append(Direction("", _slice.scatter(len(table)), (-0.6, 0.6), []))
    if any(direction.ticks is not None for direction in directions):
        remarks.append("The dots are scattered a little, only so that they can be told apart.")
    slices = Slices(_answers(classifier, np.stack(grids)))
    if levels:
        slices = Slices(slices.answers, names[slid], _texts(levels), levels.index(held[slid]))
    return own_model_scene(
        classifier.title + (", in a slice" if held else ""),
        classes.names,
        classes.codes,
        answers,
        _rows.some(classes.codes, _MOST_DRAWN),
        directions,
        slices,
        remarks,
    )


def _predictions(classifier: Classifier, table: pd.DataFrame) -> np.ndarray:
    """For each row, the predicted class and then any scores."""
    scores = [classifier.scores(table)] if classifier.has_scores else []
    return np.column_stack([classifier.predict(table), *scores])


def _answers(classifier: Classifier, predictions: np.ndarray) -> Answers:
    scores = predictions[..., 1:] if classifier.has_scores else None
    return Answers(predictions[..., 0].astype(int), scores, classifier.has_probabilities)


def _choose(
    classifier: Classifier, table: pd.DataFrame, y: np.ndarray, columns: Sequence[Any] | None
) -> tuple[list[Any], Any]:
    """The columns to draw, and the held column to slide, which may be None."""
    everything, ranked = list(table.columns), []
    if len(everything) > 2:
        usable = [
            c for c in everything if _slice.can_be_a_side(table[c]) and table[c].nunique() > 1
        ]
        ranked = _slice.by_influence(table, usable, y, classifier)
    if columns is not None:
        shown = _rows.chosen(table, columns)
    elif len(everything) <= 2:
        shown = [c for c in everything if _slice.can_be_a_side(table[c])] or everything
    else:
        # Measurements spread the dots out, where categories would pile them up.
        best = sorted(ranked, key=lambda c: (_rows.gaps(table[c]) > 0, table[c].nunique() <= 3))
        shown = sorted(best[:2], key=everything.index) or everything[:2]
    _rows.check_complete(table, shown)
    for column in shown:
        if not _slice.can_be_a_side(table[column]):
            raise InputError(
                f"The column {column!r} cannot be an axis, since it holds many values that are "
                "not numbers. Choose others with columns=, or use mlviz.thresholds(model, X, y)."
            )
    others = (c for c in ranked if c not in shown and len(_slice.levels(table[c])) > 1)
    return shown, next(others, None)


def _direction(name: str, side: _slice.Side) -> Direction:
    ticks = None if side.categories is None else _texts(side.categories.tolist())
    return Direction(name, side.places, side.range, ticks)


def _texts(values: Sequence[Any]) -> list[str]:
    return [
        np.format_float_positional(v, 4, fractional=False, trim="-").replace("-", "−")
        if isinstance(v, float)
        else str(v)
        for v in values
    ]


def _about_slice(
    names: Mapping[Any, str], shown: Sequence[Any], held: Mapping[Any, Any], slid: Any
) -> str:
    order = sorted(held, key=lambda column: column != slid)[:_MOST_NAMED]
    texts = _texts([held[column] for column in order])
    values = [f"{names[column]} = {text}" for column, text in zip(order, texts, strict=True)]
    if len(held) > len(order):
        values.append(f"and {len(held) - len(order):,} more")
    moving = "" if slid is None else f" The lower slider moves {names[slid]} from there."
    return (
        f"This is a slice through {len(names):,} columns. The shading varies only "
        f"{' and '.join(names[column] for column in shown)}, with the rest held at typical values "
        f"({', '.join(values)}).{moving} Each dot has its own values, so it may lie on another "
        "colour and still be predicted rightly. The rings and counts use every column."
    )
