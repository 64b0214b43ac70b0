"""Byte-pair merges, one after another, on one sentence."""

from collections.abc import Mapping, Sequence

import numpy as np

from mlviz.drawing.handles import Scrub
from mlviz.drawing.marks import Moving, Paths
from mlviz.drawing.palette import MUTED, PURPLE
from mlviz.drawing.views import Caption, Column, Panel, Passage, Readout, Stats
from mlviz.figures.animation import Animation, Axis
from mlviz.maths.byte_pairs import BYTES, Merge


def tokens_scene(stages: Mapping[int, Sequence[bytes]], merges: Sequence[Merge]) -> Animation:
    """`stages` comes from `byte_pairs.stages`. The last frame has all the merges."""
    frames = {**stages, len(merges): stages[max(stages)]}
    numbers, counts = np.array(list(frames)), np.array([len(each) for each in frames.values()])
    pieces = np.full((len(frames), counts[0]), "", dtype=object)
    is_new, stories = np.zeros(pieces.shape), []
    for row, (number, tokens) in enumerate(frames.items()):
        pieces[row, : len(tokens)] = [_spelt(token) for token in tokens]
        if number and number in stages:
            merge = merges[number - 1]
            is_new[row, : len(tokens)] = [token == merge.left + merge.right for token in tokens]
            stories.append(
                f"Merge {number:,} joins “{_spelt(merge.left)}” and “{_spelt(merge.right)}”, "
                f"which stood side by side {merge.count:,} times in the plays."
            )
        else:
            stories.append(_FINISHED if number else _UNMERGED)
    readouts = [
        Readout("tokens", "Tokens in the sentence", Moving(counts.astype(str)), color=PURPLE),
        Readout("vocabulary", "Kinds of token", Moving([f"{BYTES + n:,}" for n in numbers])),
    ]
    sentence = Passage(
        "Each box is a token, and ␣ is a space",
        Moving(pieces),
        shade=Moving(is_new),
        boxed=True,
        lines=2,
        size=1.6,
        name="text",
    )
    return Animation(
        "A sentence starts as single bytes, and common neighbours join into longer tokens",
        Column(
            [
                Stats(readouts),
                sentence,
                Caption("merge", Moving(stories), "formula"),
                _curve(numbers, counts),
            ],
            sizes=(0, 1, 0, 1),
        ),
        [
            Axis(
                "merges",
                "Merges",
                numbers,
                [f"{number:,}" for number in numbers],
                seconds=0.6 * len(numbers),
                smooth=False,
            )
        ],
    )


_UNMERGED = "At first every byte is a token. A plain English letter is one byte."
_FINISHED = "No other merge changes this sentence."


def _spelt(token: bytes) -> str:
    """A byte that is only part of a character shows as its number."""
    return token.decode().replace(" ", "␣") if token.isascii() else f"#{token[0]}"


def _curve(numbers: np.ndarray, counts: np.ndarray) -> Panel:
    x = np.log10(numbers + 1)
    stairs = np.column_stack([x.repeat(2)[1:], counts.repeat(2)[:-1]])
    return Panel(
        "Tokens in the sentence",
        (0, 1.03 * x[-1]),
        (0, 1.1 * counts[0]),
        [Paths(stairs, PURPLE, upto=Moving(2 * np.arange(len(x))))],
        handles=[Scrub(x, color=MUTED, bold=False)],
        x_label="Merges",
        x_ticks=[(float(np.log10(n + 1)), f"{n:,}") for n in (0, 10, 100, 1000)],
        name="curve",
    )
