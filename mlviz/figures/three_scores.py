"""One point's scores become exponentials, and then shares of a whole."""

from collections.abc import Sequence

import numpy as np

from mlviz.drawing import numerals
from mlviz.drawing.handles import Scrub
from mlviz.drawing.marks import Labels, Moving, Paths
from mlviz.drawing.palette import CLASSES
from mlviz.drawing.pieces.bars import rectangles
from mlviz.drawing.pieces.named_bars import named_bars
from mlviz.drawing.views import Caption, Column, Panel, Readout, Row, Stats
from mlviz.figures.animation import Animation, Axis
from mlviz.maths import softmax

_LAST_SCORES = np.arange(-20, 21) / 10
_DROPS = np.arange(11) / 10
_BOTH = (0, 1)


def scores_scene(scores: np.ndarray, names: Sequence[str], about: str) -> Animation:
    """The last of the `scores` can be dragged, and all can be lowered together.

    They should lie within ±2. `about` says which point they belong to.
    """
    dragged = np.column_stack([np.tile(scores[:-1], (len(_LAST_SCORES), 1)), _LAST_SCORES])
    z = dragged[:, None] - _DROPS[:, None]
    exponentials, chances = np.exp(z), softmax.probabilities(z)
    heights = _LAST_SCORES - _DROPS[[0, -1], None]
    knob = Scrub(
        Moving(np.stack(np.broadcast_arrays(len(names) - 1.0, heights), axis=-1), (1,)),
        name="score",
    )
    panels = [
        named_bars("Scores", names, z, _BOTH, (-3.3, 2.9), 1, handles=[knob], name="scores"),
        named_bars("Exponentials", names, exponentials, _BOTH, (0, 8.6), 2, name="exponentials"),
        _pile(names, chances),
    ]
    leads = dragged == dragged.max(axis=1, keepdims=True)
    answers = np.where(leads.sum(axis=1) > 1, "a tie", np.array(names)[leads.argmax(axis=1)])
    shares = np.vectorize(numerals.percent)(chances[..., -1], 0)
    readouts = [
        Readout("prediction", "The model predicts", Moving(answers)),
        Readout(
            "probability",
            f"Probability of {names[-1]}",
            Moving(shares, _BOTH),
            color=CLASSES[len(names) - 1],
        ),
    ]
    formulas = [
        f"probability of {names[-1]} = {row[-1]:.2f} / ({' + '.join(numerals.numbers(row))})"
        f" ≈ {share}"
        for row, share in zip(exponentials.reshape(-1, len(names)), shares.flat, strict=True)
    ]
    texts = numerals.numbers(_LAST_SCORES, 1)
    return Animation(
        "One point's scores become positive exponentials, and then probabilities that add up to 1",
        Column(
            [
                Stats(readouts),
                Row(panels),
                Caption("formula", Moving(np.reshape(formulas, shares.shape), _BOTH), "formula"),
                Caption("about", about),
            ]
        ),
        [
            Axis("score", f"Score of {names[-1]}", _LAST_SCORES, texts, scores[-1], seconds=6),
            Axis("drop", "Lower all by", _DROPS, numerals.numbers(_DROPS, 1), seconds=3),
        ],
    )


def _pile(names: Sequence[str], chances: np.ndarray) -> Panel:
    """The probabilities on top of each other, so that they visibly fill one whole."""
    tops = chances.cumsum(axis=-1)
    blocks = rectangles(0, 1, tops - chances, tops)
    middles = np.stack(np.broadcast_arrays(1, tops - chances / 2), axis=-1)
    labels = [f"{name} " for name in names]
    texts = np.char.add(labels, np.vectorize(numerals.percent)(chances, 0))
    return Panel(
        "Probabilities",
        (-0.1, 2.8),
        (0, 1.03),
        [
            Paths(Moving(blocks, _BOTH, 16), CLASSES, np.arange(len(names)), width=1, fill=0.75),
            Labels(Moving(middles, _BOTH, 16), Moving(texts, _BOTH), align="left", shift=(8, 0)),
        ],
        x_ticks=[(0.5, "all together")],
        y_ticks=[(0, "0%"), (0.5, "50%"), (1, "100%")],
        name="probabilities",
    )
