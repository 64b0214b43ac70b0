"""Looks inside a call's picture."""

import numpy as np

from mlviz.drawing.marks import Moving
from mlviz.drawing.views import Panel
from mlviz.figures.animation import leaves


def panel(figure):
    return next(view for view in leaves(figure.view) if isinstance(view, Panel))


def marks(figure, kind):
    return [mark for mark in panel(figure).marks if isinstance(mark, kind)]


def legend(figure):
    return [key.label for key in panel(figure).legend if key.label != "Mistake"]


def axis_names(figure):
    return panel(figure).x_label, panel(figure).y_label


def values(field, frame=0):
    return field.values.values[frame] if isinstance(field.values, Moving) else field.values


def centres(field):
    """The place (cells², 2) of each of a field's values."""
    x0, x1, y0, y1 = field.extent
    along = (np.arange(len(values(field))) + 0.5) / len(values(field))
    x, y = np.meshgrid(x0 + along * (x1 - x0), y0 + along * (y1 - y0))
    return np.column_stack([x.ravel(), y.ravel()])


def counts(figure, **position):
    shown = figure.readouts(position)
    return [int(shown[name]) for name in ("tn", "fp", "fn", "tp")]
