"""The pieces that every picture of a curved boundary shares."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from mlviz.figures import _plane
from mlviz.figures._handles import Scrub
from mlviz.figures._marks import Field, Mark, Moving, Paths, Points
from mlviz.figures._palette import PROBABILITY
from mlviz.figures._views import Caption, Key, Panel
from mlviz.maths._chart import Chart


def shading(chart: Chart, fields: np.ndarray, *, fine: bool = False, **options: Any) -> Field:
    """Scores from 0 to 1 with the boundary at a half; a stack of fields moves with the axis."""
    # A score of exactly a half predicts class 1, and must not be rounded to the other side.
    gap = 2e-5 if fine else 3e-3
    fields = np.where(fields >= 0.5, np.maximum(fields, 0.5 + gap), np.minimum(fields, 0.5 - gap))
    values = Moving(fields, bits=16 if fine else 8) if fields.ndim == 3 else fields
    return Field(values, chart.extent, PROBABILITY, **({"level": 0.5} | options))


def points(chart: Chart, classes: Any, **options: Any) -> Points:
    return Points(chart.xy, classes, **({"size": _plane.point_size(len(chart.xy))} | options))


def panel(title: Any, chart: Chart, marks: Sequence[Mark], **options: Any) -> Panel:
    """The chart's plane, filling the room that it is given."""
    usual = {"x_label": chart.names[0], "y_label": chart.names[1]}
    return Panel(title, chart.extent[:2], chart.extent[2:], marks, **(usual | options))


def remarks(chart: Chart) -> list[Caption]:
    return [Caption("projection", chart.remark)] if chart.remark else []


def curves(
    title: str,
    series: Sequence[tuple[str, str, np.ndarray]],
    ticks: Sequence[str],
    x_label: str,
    marks: Sequence[Mark] = (),
    also: ArrayLike = (),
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
        legend=[Key(name, color) for name, color, _ in series],
        x_label=x_label,
        x_ticks=[(place, ticks[place]) for place in shown],
        **percent_axis(*(values for _, _, values in series), also),
    )


def percent_axis(*shares: ArrayLike) -> dict[str, Any]:
    """A panel's `y` and `y_ticks`, in round percentages that enclose the `shares`."""
    percents = 100 * np.concatenate([np.ravel(part) for part in shares])
    low, high = percents.min(), percents.max()
    step = next(step for step in (1, 2, 5, 10, 25) if high - low <= 4 * step)
    first, last = int(low // step * step), int(-(-high // step) * step)
    room = 0.06 * max(last - first, step)
    return {
        "y": ((first - room) / 100, (last + room) / 100),
        "y_ticks": [(tick / 100, f"{tick}%") for tick in range(first, last + 1, step)],
    }
