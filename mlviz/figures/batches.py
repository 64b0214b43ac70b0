"""Batch, mini-batch and stochastic descent, judged per step and per example seen."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from mlviz.drawing import numerals
from mlviz.drawing.handles import Scrub
from mlviz.drawing.marks import Moving, Paths
from mlviz.drawing.palette import BLUE, INK, MUTED, ORANGE
from mlviz.drawing.views import Caption, Column, Panel, Readout, Row, Stats, View, span
from mlviz.figures.animation import Animation, Axis
from mlviz.figures.optimizers import contour_panel
from mlviz.maths.logistic import Descent
from mlviz.maths.surfaces import Surface

__all__ = ["batch_scene"]

_STYLES = {
    "stochastic": ("Stochastic", ORANGE, 1.5),
    "mini": ("Mini-batch", BLUE, 2.0),
    "batch": ("Batch", INK, 3.0),
}


def batch_scene(surface: Surface, runs: Mapping[str, tuple[int, Descent]]) -> Animation:
    """`runs` maps "batch", "mini" and "stochastic" to the examples in a step, and the descent."""
    steps = np.arange(max(len(descent.losses) for _, descent in runs.values()))
    paths: list[Paths] = []
    per_step: list[Paths] = []
    per_example: list[Paths] = []
    readouts: list[Readout] = []
    for name, (label, color, width) in _STYLES.items():
        size, descent = runs[name]
        at = np.minimum(steps, len(descent.losses) - 1)
        losses = descent.losses[at]
        style: dict[str, Any] = {
            "color": color,
            "width": width,
            "upto": Moving([0.0, float(steps[-1])]),
        }
        paths.append(Paths(descent.thetas[at, :2], **style))
        for curves, x in ((per_step, at), (per_example, size * at)):
            curves.append(Paths(np.column_stack([np.log10(1 + x), losses]), **style))
        seen = Moving([f"after {size * step:,} examples" for step in at.tolist()])
        texts = Moving([numerals.small(loss) for loss in losses.tolist()])
        readouts.insert(0, Readout(name, f"{label}: reads {size:,} a step", texts, seen, color))

    every_loss = np.concatenate([descent.losses for _, descent in runs.values()])
    y = span(np.minimum(every_loss, 2 * every_loss[0]))
    ticks = [(np.log10(1 + n), f"{n:,}") for n in (0, 10, 100, 1000, 10_000, 100_000)]

    def chart(name: str, title: str, curves: list[Paths], most: int, *handles: Scrub) -> Panel:
        x = (0, 1.03 * np.log10(2 + most))
        return Panel(title, x, y, curves, handles=handles, x_ticks=ticks, name=name)

    cursor = Scrub(np.log10(1 + steps), color=MUTED, bold=False)
    charts = Column(
        [
            chart("by_step", "Loss, by steps taken", per_step, steps[-1], cursor),
            chart(
                "by_example", "Loss, by examples read", per_example, steps[-1] * runs["batch"][0]
            ),
        ]
    )
    views: list[View] = [Stats(readouts), Row([contour_panel(surface, paths, 25), charts])]
    if lost := [_STYLES[name][0] for name, (_, descent) in runs.items() if descent.diverged]:
        views.append(
            Caption("remark", f"{', '.join(lost)} diverged. Lower the learning rate.", "warning")
        )
    return Animation(
        "Three batch sizes descend the same loss: alike per step, far apart per example seen",
        Column(views),
        [Axis("step", "Step", steps, seconds=10, ease=2.5)],
    )
