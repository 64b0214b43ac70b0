"""A function of one variable above its first and second derivatives."""

import numpy as np
from numpy.polynomial import Polynomial

from mlviz.drawing import numerals, plotly_traces
from mlviz.drawing.handles import Scrub
from mlviz.drawing.marks import Labels, Line, Mark, Moving, Points
from mlviz.drawing.palette import BLUE, GREEN, INK, MUTED, PURPLE
from mlviz.drawing.views import Column, Panel, Readout, Row, Stats, span
from mlviz.figures.animation import Animation, Axis

__all__ = ["slope_scene"]


def slope_scene(f: Polynomial, low: float, high: float) -> Animation:
    """Drag x between `low` and `high`; stationary points on the grid of 0.02 are marked."""
    x = np.arange(round(50 * low), round(50 * high) + 1) / 50
    values, slopes, bends = (f.deriv(order)(x).round(12) for order in range(3))
    kinds = np.select(
        [slopes > 0, slopes < 0, bends > 0, bends < 0],
        ["rising", "falling", "minimum", "maximum"],
        "inflection" if f.degree() > 2 else "flat",
    )
    flat = np.flatnonzero(slopes == 0)

    def panel(title: str, y: np.ndarray, color: str, *marks: Mark) -> Panel:
        return Panel(
            title,
            (low, high),
            span(y, 0, margin=0.15),
            [*marks, Points(np.column_stack([x, y])[flat], 0, [PURPLE], ["diamond"], 6, 1)],
            [
                plotly_traces.curve([low, high], [0, 0], MUTED, width=1),
                plotly_traces.curve(x, y, color),
            ],
            [Scrub(np.column_stack([x, y]), color=color)],
        )

    tangents = np.column_stack([slopes, -np.ones_like(x), values - slopes * x])
    names = Labels(np.column_stack([x, values])[flat], kinds[flat].tolist(), PURPLE, shift=(0, 24))
    derivatives = Column([panel("Slope f′", slopes, BLUE), panel("Bend f″", bends, GREEN)])
    readouts = [
        Readout("value", "f(x)", Moving(numerals.numbers(values)), color=INK),
        Readout("slope", "Slope f′(x)", Moving(numerals.numbers(slopes)), color=BLUE),
        Readout("bend", "Bend f″(x)", Moving(numerals.numbers(bends)), color=GREEN),
        Readout("kind", "At this x", Moving(kinds), color=PURPLE),
    ]
    main = panel("f, with its tangent", values, INK, Line(Moving(tangents), BLUE, 2), names)
    stops = [(str(kinds[index]).capitalize(), x[index]) for index in flat]
    return Animation(
        "A curve with its tangent, beside its first and second derivatives",
        Column([Stats(readouts), Row([main, derivatives], sizes=(3, 2))]),
        [Axis("x", "x", x, numerals.numbers(x), start=x[len(x) // 4], seconds=10, stops=stops)],
    )
