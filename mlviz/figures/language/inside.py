"""One pass through the transformer: vectors, attention, scores and their soft-max."""

import numpy as np
from scipy.special import softmax

from mlviz.drawing import numerals
from mlviz.drawing.handles import Scrub
from mlviz.drawing.marks import Field, Labels, Mark, Moving, Paths
from mlviz.drawing.palette import GRID, INK, MUTED, PURPLE, SIGNED
from mlviz.drawing.pieces.bars import rectangles
from mlviz.drawing.views import Column, Panel, Passage, Readout, Row, Stats
from mlviz.figures.animation import Animation, Axis
from mlviz.figures.language._parts import (
    LISTED,
    NAME,
    SIGN,
    bars,
    candidates,
    likeliest,
    moving,
)
from mlviz.maths.causal_transformer import Reading

_VECTORS_SHOWN = 8
_MOST_LETTERED = 20


def inside_scene(codes: np.ndarray, vectors: np.ndarray, reading: Reading, head: int) -> Animation:
    """`vectors` has a row for each character of the alphabet. It opens on the `head`th head."""
    layers, heads, length, _ = reading.attention.shape
    attention = reading.attention.reshape(-1, length, length).swapaxes(0, 1)
    probabilities = softmax(reading.scores.astype(float), axis=1)
    ranking = np.argsort(-reading.scores, axis=1, kind="stable")
    places = np.arange(length)
    looked_at = attention.argmax(axis=2)
    readouts = [
        Readout("favourite", "Likeliest next", Moving(NAME[ranking[:, 0]])),
        Readout("chance", "Its probability", Moving(likeliest(probabilities)), color=PURPLE),
        Readout("looks", "This head looks most at", Moving(NAME[codes[looked_at]], (0, 1))),
        Readout(
            "back", "Characters back", Moving((places[:, None] - looked_at).astype(str), (0, 1))
        ),
    ]
    prompt = Passage(
        "The prompt: purple shows where the framed character looks",
        [each.replace("␣", " ") for each in SIGN[codes]],
        Moving(places + 1),
        Moving(places),
        moving(attention, (0, 1)),
        size=1.6,
        name="text",
    )
    panels = [
        _vectors(codes, vectors),
        _heads(codes, attention, heads),
        _scores(reading.scores, ranking),
        candidates("4. Soft-max", probabilities, ranking, (0,)),
    ]
    names = [f"layer {a + 1}, head {b + 1}" for a, b in np.ndindex(layers, heads)]
    return Animation(
        "A prompt becomes vectors, attention looks back over it, and each candidate gets a score",
        Column([prompt, Row(panels, sizes=(2, 3.8, 2.3, 2.3)), Stats(readouts)]),
        [
            Axis("read", "Characters read", places + 1, None, length, 0.5 * length, smooth=False),
            Axis("head", "Attention in", np.arange(len(names)) + 1, names, head, smooth=False),
        ],
    )


def _vectors(codes: np.ndarray, vectors: np.ndarray) -> Panel:
    """The last few characters that have been read, each with its numbers as a strip of colours."""
    rows = np.arange(_VECTORS_SHOWN)
    places = np.maximum(np.arange(len(codes)) - rows[-1], 0)[:, None] + rows
    is_read = places <= np.arange(len(codes))[:, None]
    shown = codes[np.minimum(places, len(codes) - 1)]
    reach = float(np.quantile(np.abs(vectors), 0.98))
    strips = np.where(is_read[..., None], vectors[shown].clip(-reach, reach), np.nan)
    y = (-0.5, rows[-1] + 0.5)
    marks: list[Mark] = [
        Field(moving(strips, (0,)), (0, 1, *y), SIGNED, (-reach, reach), smooth=False),
        Paths([[(0, row + 0.5), (1, row + 0.5)] for row in rows[:-1]], SIGNED[1], width=6),
        Labels(
            [(-0.08, row) for row in rows.tolist()],
            Moving(np.where(is_read, SIGN[shown], "")),
            size=1.2,
        ),
    ]
    return Panel("1. Vectors", (-0.16, 1), y[::-1], marks, axes=False, name="vectors")


def _heads(codes: np.ndarray, attention: np.ndarray, heads: int) -> Panel:
    """A row for each head, and a column for each character of the prompt."""
    length, count, _ = attention.shape
    rows, columns = np.arange(count), (np.arange(length) + 0.5) / length
    is_read = np.tri(length, dtype=bool)
    weights = moving(np.where(is_read[:, None], attention, np.nan), (0,))
    layers = np.arange(count // heads)
    borders = [[(-0.22, y), (1, y)] for y in heads * layers[1:] - 0.5]
    marks: list[Mark] = [
        Field(weights, (0, 1, -0.5, count - 0.5), (GRID, PURPLE), (0, 0.6), smooth=False),
        Paths(borders, MUTED, width=1.5),
        Paths(Moving(rectangles(0, 1, rows - 0.5, rows + 0.5), (1,)), INK, width=2, fill=0.01),
        Labels(
            [(-0.02, heads * (layer + 0.5) - 0.5) for layer in layers],
            [f"layer {layer + 1}" for layer in layers],
            align="right",
        ),
    ]
    if length <= _MOST_LETTERED:
        letters = Moving(np.where(is_read, SIGN[codes], ""))
        marks.append(Labels([(x, -1.1) for x in columns], letters, optional=True))
    knob = Scrub(np.column_stack([np.full(count, 1.05), rows]), axis=1, name="head")
    x, y = (-0.22, 1.1), (count - 0.2, -1.7)
    return Panel(
        "2. Attention: a row for each head", x, y, marks, [], [knob], axes=False, name="heads"
    )


def _scores(scores: np.ndarray, ranking: np.ndarray) -> Panel:
    """The bars start at the lowest score, since only differences matter to soft-max."""
    listed = ranking[:, [*range(LISTED), -1]]
    top, names = np.take_along_axis(scores, listed, axis=1), NAME[listed]
    lengths, names[:, -1] = (top - top[:, -1:]) / np.ptp(top, axis=1, keepdims=True), "lowest"
    texts = np.vectorize(numerals.number)(top, 1)
    return bars("3. Scores", names, lengths, texts, (0,), "scores", colors=[MUTED])
