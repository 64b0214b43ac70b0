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

    def panel(name: str, title: str, y: np.ndarray, color: str, *marks: Mark) -> Panel:
        places = np.column_stack([x, y])
        return Panel(
            title,
            (low, high),
            span(y, 0, margin=0.15),
            [*marks, Points(places[flat], 0, [PURPLE], ["diamond"], 6, 1, name="flat")],
            [
                plotly_traces.curve([low, high], [0, 0], MUTED, width=1),
                plotly_traces.curve(x, y, color),
            ],
            [Scrub(places, color=color)],
            x_label="" if name == "slopes" else "θ",
            name=name,
        )

    tangents = np.column_stack([slopes, -np.ones_like(x), values - slopes * x])
    level = np.column_stack([x, values])[flat]
    names = Labels(level, kinds[flat].tolist(), PURPLE, shift=(0, 24), name="flat")
    derivatives = Column(
        [panel("slopes", "The slope", slopes, BLUE), panel("bends", "The bend", bends, GREEN)]
    )
    readouts = [
        Readout("value", "Height f", Moving(numerals.numbers(values)), color=INK),
        Readout("slope", "Slope", Moving(numerals.numbers(slopes)), color=BLUE),
        Readout("bend", "Bend", Moving(numerals.numbers(bends)), color=GREEN),
        Readout("kind", "At this place", Moving(kinds), color=PURPLE),
    ]
    main = panel("curve", "The height f", values, INK, Line(Moving(tangents), BLUE, 2), names)
    stops = [(str(kinds[index]).capitalize(), x[index]) for index in flat]
    return Animation(
        "A curve with its tangent, beside its first and second derivatives",
        Column([Stats(readouts), Row([main, derivatives], sizes=(3, 2))]),
        [Axis("x", "θ", x, numerals.numbers(x), start=x[len(x) // 4], seconds=10, stops=stops)],
    )
