"""The pieces that every picture of a curved boundary shares."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import logit

from mlviz.drawing.handles import Scrub
from mlviz.drawing.marks import Field, Mark, Moving, Paths, Points
from mlviz.drawing.palette import PROBABILITY
from mlviz.drawing.pieces import cloud_plane
from mlviz.drawing.views import Caption, Key, Panel
from mlviz.maths.chart import Chart

SMOOTH_MODELS = ("logistic", "polynomial", "linear_svm", "rbf_svm")
_SUREST, _SHADED = 36.0, (-2.5, 2.5)


def shading(chart: Chart, fields: np.ndarray, *, fine: bool = False) -> Field:
    """Scores from 0 to 1 with the boundary at a half; a stack of fields moves with the axis.

    A `fine` field travels as logits, whose contour stays smooth where the score is steep.
    """
    values = logit(fields).clip(-_SUREST, _SUREST) if fine else fields
    level, domain = (0.0, _SHADED) if fine else (0.5, (0.0, 1.0))
    # A score of exactly a half predicts class 1, and must not be rounded to the other side.
    gap = np.ptp(values) / (100_000 if fine else 400) + 1e-6
    values = np.where(fields >= 0.5, values.clip(min=level + gap), values.clip(max=level - gap))
    moving = Moving(values, bits=16 if fine else 8) if fields.ndim == 3 else values
    return Field(moving, chart.extent, PROBABILITY, domain, level=level)


def points(chart: Chart, classes: Any, **options: Any) -> Points:
    options.setdefault("size", cloud_plane.point_size(len(chart.xy)))
    return Points(chart.xy, classes, **options)


def panel(title: Any, chart: Chart, marks: Sequence[Mark], **options: Any) -> Panel:
    """The chart's plane, filling the room that it is given."""
    options["x_label"], options["y_label"] = chart.names
    return Panel(title, chart.extent[:2], chart.extent[2:], marks, **options)


def remarks(chart: Chart) -> list[Caption]:
    return [Caption("projection", chart.remark)] if chart.remark else []


def curves(
    title: str,
    series: Sequence[tuple[str, str, np.ndarray]],
    ticks: Sequence[str],
    x_label: str,
    marks: Sequence[Mark] = (),
    also: ArrayLike = (),
    keys: Sequence[Key] = (),
) -> Panel:
    """Shares (name, colour, values) against the frames of the live axis, which a drag moves.

    The range in view leaves room for the shares in `also`.
    """
    places = np.arange(len(ticks), dtype=float)
    lines: list[Mark] = []
    for _, color, values in series:
        xy = np.column_stack([places, values])
        lines += [Paths(xy, color), Points(Moving(xy[:, None]), 0, [color], size=6, opacity=1)]
    shown = range(0, len(ticks), -(-len(ticks) // 7))
    return Panel(
        title,
        (-0.5, len(ticks) - 0.5),
        marks=[*marks, *lines],
        handles=[Scrub(places, bold=False)],
        legend=[*(Key(name, color) for name, color, _ in series), *keys],
        x_label=x_label,
        x_ticks=[(place, ticks[place]) for place in shown],
        **percent_axis(*(values for _, _, values in series), also),
    )


def percent_axis(*shares: ArrayLike) -> dict[str, Any]:
    """A panel's `y` and `y_ticks`, in round percentages that enclose the `shares`."""
    percents = 100 * np.concatenate([np.ravel(part) for part in shares])
    low, high = percents.min(), percents.max()
    step = next(step for step in (1, 2, 5, 10, 20) if high - low <= 5 * step)
    first, last = int(low // step * step), int(-(-high // step) * step)
    room = 0.06 * max(last - first, step)
    return {
        "y": ((first - room) / 100, (last + room) / 100),
        "y_ticks": [(tick / 100, f"{tick}%") for tick in range(first, last + 1, step)],
    }
