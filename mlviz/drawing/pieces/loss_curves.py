"""Loss curves that are drawn as the first live axis advances."""

from collections.abc import Mapping

import numpy as np

from mlviz.drawing.handles import Scrub
from mlviz.drawing.marks import Moving, Paths
from mlviz.drawing.palette import MUTED
from mlviz.drawing.views import Key, Panel, span


def loss_curves(
    steps: np.ndarray, curves: Mapping[str, tuple[np.ndarray, str]], title: str = "Loss"
) -> Panel:
    """`curves` maps a label to its values, one for each frame, and its colour."""
    progress = Moving([0.0, len(steps) - 1.0])
    return Panel(
        title,
        (steps[0], steps[0] + 1.03 * max(steps[-1] - steps[0], 1)),
        span(0, *(values for values, _ in curves.values())),
        [
            Paths(np.column_stack([steps, values]), color, width=2.5, upto=progress)
            for values, color in reversed(list(curves.values()))
        ],
        handles=[Scrub(steps, color=MUTED, bold=False)],
        legend=[Key(label, color) for label, (_, color) in curves.items() if len(curves) > 1],
    )
