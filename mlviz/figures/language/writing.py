"""The transformer writes, a character at a time and at every temperature."""

from collections.abc import Sequence

import numpy as np

from mlviz.drawing import numerals
from mlviz.drawing.handles import Pen
from mlviz.drawing.marks import Moving
from mlviz.drawing.palette import GREEN, PURPLE
from mlviz.drawing.views import Column, Readout, Row, Stats, View
from mlviz.figures.animation import Animation, Axis
from mlviz.figures.language._parts import LISTED as LISTED
from mlviz.figures.language._parts import NAME, candidates, growing_text, likeliest, percents
from mlviz.maths.writing import Writing

_BOTH = (0, 1)


def writing_scene(
    prompt: np.ndarray,
    writing: Writing,
    temperatures: Sequence[float],
    real_words: Sequence[float],
    kept: int = 0,
) -> Animation:
    """The first `kept` characters were fixed by the student. A click on a bar is a "pick"."""
    codes, shares = writing.codes, writing.probabilities
    chance = percents(np.take_along_axis(shares, codes[..., None], axis=-1)[..., 0])
    chance = np.where(codes == writing.ranking[..., 0], likeliest(shares), chance)
    readouts = [
        Readout(
            "drawn",
            "Framed character",
            Moving(NAME[codes], _BOTH),
            Moving(chance, _BOTH),
            GREEN,
        ),
        Readout("top", "Largest probability", Moving(likeliest(shares), _BOTH), color=PURPLE),
        Readout("left", "Candidates left", Moving((shares > 0).sum(-1).astype(str), _BOTH)),
        Readout("words", "Real words", Moving(numerals.percents(real_words, 0), (1,))),
    ]
    is_fixed = np.arange(len(prompt) + len(codes)) < len(prompt) + kept
    title = f"The model's text, after the prompt{' and your picks' * bool(kept)} in grey"
    views: list[View] = [
        growing_text(title, prompt, codes, 0.4 * is_fixed),
        candidates(
            "Its candidates: green was taken",
            shares,
            writing.ranking,
            _BOTH,
            codes,
            [Pen("pick")],
        ),
    ]
    return Animation(
        "A transformer writes a text, beside the probabilities that each character was drawn from",
        Column([Stats(readouts), Row(views, sizes=(3, 2))]),
        [
            Axis(
                "step", "Character", np.arange(len(codes)) + 1, seconds=16, ease=1.7, smooth=False
            ),
            Axis("temperature", "Temperature", temperatures, start=1, smooth=False),
        ],
    )
