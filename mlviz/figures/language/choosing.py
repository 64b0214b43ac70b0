"""One distribution under the temperature and a cut, beside many characters drawn from it."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from mlviz.drawing.marks import Moving, Paths
from mlviz.drawing.palette import GREEN, INK, PURPLE
from mlviz.drawing.views import Column, Key, Passage, Readout, Row, Stats
from mlviz.figures.animation import Animation, Axis
from mlviz.figures.language._parts import NAME, SIGN, candidates, likeliest, listed, with_blank

_BOTH = (0, 1)


def choosing_scene(
    prompt: np.ndarray,
    usual: np.ndarray,
    shares: np.ndarray,
    draws: np.ndarray,
    axes: Sequence[Axis],
) -> Animation:
    """`usual` is the model's own distribution. `shares` and `draws` lead with the two `axes`."""
    ranking = np.argsort(-usual, kind="stable")
    bars = candidates("What might come next", shares, np.broadcast_to(ranking, shares.shape), _BOTH)
    notches = [[(x, row - 0.42), (x, row + 0.42)] for row, x in enumerate(listed(usual, ranking))]
    bars = replace(
        bars,
        marks=[*bars.marks, Paths(notches, INK, width=2, name="usual")],
        legend=[Key("the model's own probability", name="usual")],
    )
    kinds = (np.diff(np.sort(draws)) > 0).sum(axis=-1) + 1
    readouts = [
        Readout(
            "top",
            f"Probability of “{NAME[ranking[0]]}”",
            Moving(likeliest(shares), _BOTH),
            color=PURPLE,
        ),
        Readout("left", "Candidates left", Moving((shares > 0).sum(-1).astype(str), _BOTH)),
        Readout(
            "kinds", "Different characters drawn", Moving(kinds.astype(str), _BOTH), color=GREEN
        ),
    ]
    drawn = Passage(
        f"{draws.shape[-1]} draws for that one place: green is the likeliest",
        Moving(SIGN[draws], _BOTH),
        shade=Moving((draws == ranking[0]).astype(np.uint8), _BOTH),
        color=GREEN,
        boxed=True,
        lines=5,
        size=1.35,
        name="draws",
    )
    text = Passage("The prompt", with_blank(prompt), chosen=len(prompt), name="text")
    return Animation(
        "The probabilities of the next character, and many characters that were drawn from them",
        Column([Stats(readouts), Row([bars, Column([text, drawn], sizes=(0, 1))])]),
        axes,
    )
