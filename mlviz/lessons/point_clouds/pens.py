"""The pens that add points to a generated cloud, and the eraser."""

from functools import partial
from typing import Any

import numpy as np

from mlviz.course.inputs import drawn_points
from mlviz.course.inputs.cloud import Generated
from mlviz.course.lesson import Gesture, Handler, Moment
from mlviz.course.links import Change
from mlviz.maths import clouds

ERASER_RADIUS = 0.4
_SPACING = 0.3


def add(label: int, now: Moment[Any], gesture: Gesture) -> Change | None:
    if not _has_pens(now):
        return None
    edits = drawn_points.in_link(now.link)
    return drawn_points.store(edits.add(_along(gesture.points, _SPACING), label))


def erase(now: Moment[Any], gesture: Gesture) -> Change | None:
    if not _has_pens(now):
        return None
    under_pointer = clouds.generate(now.settings.data.at(now.position["gap"]).recipe)
    stroke = _along(gesture.points, ERASER_RADIUS / 4)
    edits = drawn_points.in_link(now.link)
    return drawn_points.store(edits.erase(under_pointer, stroke, ERASER_RADIUS))


HANDLERS: dict[str, Handler] = {"add_0": partial(add, 0), "add_1": partial(add, 1), "erase": erase}


def _has_pens(now: Moment[Any]) -> bool:
    """On a busy server, a stroke can arrive after a table has taken the cloud's place."""
    return isinstance(now.settings.data, Generated) and "gap" in now.position


def _along(stroke: np.ndarray, spacing: float) -> np.ndarray:
    """Evenly spaced places on a stroke, however fast it was drawn."""
    travelled = np.append(0, np.linalg.norm(np.diff(stroke, axis=0), axis=1).cumsum())
    stops = np.linspace(0, travelled[-1], min(int(travelled[-1] / spacing) + 1, 2000))
    return np.column_stack([np.interp(stops, travelled, stroke[:, axis]) for axis in (0, 1)])
