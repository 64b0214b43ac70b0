"""Attention with numbers so few that each can be followed: one word looks at three others."""

from collections.abc import Sequence

import numpy as np

from mlviz.drawing import numerals
from mlviz.drawing.handles import Scrub
from mlviz.drawing.marks import Labels, Mark, Moving, Paths, Points
from mlviz.drawing.palette import CLASSES, PURPLE
from mlviz.drawing.pieces.named_bars import named_bars
from mlviz.drawing.views import Caption, Column, Panel, Readout, Row, Stats, span
from mlviz.figures.animation import Animation, Axis
from mlviz.maths.attention import Layer


def words_scene(
    sentence: str, words: Sequence[str], angles: np.ndarray, queries: np.ndarray, layer: Layer
) -> Animation:
    """The word “it” has one of the `queries` at each angle, and `layer` has a row for each."""
    values, mixed = layer.values[:, 0], numerals.numbers(layer.mixed[:, 0], 0)
    shares = np.vectorize(numerals.percent)(layer.weights, 0)
    readouts = [
        Readout(
            "favourite", "“It” looks most at", Moving(np.array(words)[layer.weights.argmax(1)])
        ),
        Readout("weight", f"Weight of “{words[0]}”", Moving(shares[:, 0]), color=CLASSES[0]),
        Readout("received", "“It” receives", Moving(mixed), color=PURPLE),
    ]
    products = [
        f"score of “{words[0]}” = "
        + " + ".join(f"{_factor(q)} × {k:g}" for q, k in zip(query, layer.keys[0], strict=True))
        + f" = {numerals.number(score, 1)}"
        for query, score in zip(queries, layer.scores[:, 0], strict=True)
    ]
    mixes = [
        " + ".join(f"{share} of {value:g}" for share, value in zip(row, values, strict=True))
        + f" ≈ {result}"
        for row, result in zip(shares, mixed, strict=True)
    ]
    reach = span(layer.scores, margin=0.16)
    panels = [
        _arrows(words, queries, layer.keys),
        named_bars("Scores", words, layer.scores, (0,), reach, 1, name="scores"),
        _links(words, values, layer.weights, shares),
    ]
    degrees = [f"{angle:g}°" for angle in angles]
    return Animation(
        "A word's query is compared with three keys, and the word receives a mix of three values",
        Column(
            [
                Caption("sentence", sentence, "formula"),
                Stats(readouts),
                Row(panels, sizes=(4, 3, 3)),
                Caption("product", Moving(products), "formula"),
                Caption("mix", Moving(mixes), "formula"),
            ]
        ),
        [Axis("angle", "Turn the query", angles, degrees, smooth=False)],
    )


def _factor(value: float) -> str:
    text = numerals.number(value, 1)
    return f"({text})" if value < 0 else text


def _pair(point: np.ndarray, decimals: int) -> str:
    return f"({', '.join(numerals.numbers(point, decimals))})"


def _arrows(words: Sequence[str], queries: np.ndarray, keys: np.ndarray) -> Panel:
    names = [f"{word} {_pair(key, 0)}" for word, key in zip(words, keys, strict=True)]
    marks: list[Mark] = [
        Paths(np.stack([0 * keys, keys], axis=1), CLASSES, np.arange(len(keys)), 4, arrow=True),
        Paths(Moving(np.stack([0 * queries, queries], axis=1)), PURPLE, width=5),
        Labels(keys + np.sign(keys) * [0, 0.3], names),
    ]
    return Panel(
        Moving([f"Three keys, and the query {_pair(query, 1)}" for query in queries]),
        (-2.4, 3),
        (-2.7, 2.7),
        marks,
        handles=[Scrub(queries, label="query", name="angle")],
        aspect="box",
        name="arrows",
    )


def _links(
    words: Sequence[str], values: np.ndarray, weights: np.ndarray, shares: np.ndarray
) -> Panel:
    """Lines from “it” up to the other words, as thick as their weights."""
    classes = np.arange(len(words))
    others = np.column_stack([classes, np.ones(len(words))])
    asker = others.mean(axis=0, keepdims=True) * [1, 0]
    lines = np.stack(np.broadcast_arrays(asker, others), axis=1)
    marks: list[Mark] = [
        Paths(lines, CLASSES, classes, Moving(1 + 20 * weights), opacity=0.75, name="weights"),
        Points(others, classes, symbols=["circle"], size=13, opacity=1),
        Points(asker, colors=[PURPLE], size=13, opacity=1),
        Labels(others, list(words), size=1.4, shift=(0, 30)),
        Labels(asker, ["it"], size=1.4, shift=(0, -30)),
        Labels(others, [f"value {value:g}" for value in values], shift=(0, 55), name="values"),
        Labels(0.7 * others + 0.3 * asker, Moving(shares), size=1.2, name="weights"),
    ]
    x = (-0.5, len(words) - 0.5)
    return Panel("Where “it” looks", x, (-0.4, 1.6), marks, axes=False, name="links")
