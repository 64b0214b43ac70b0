"""Attention in one sentence. Its keys and values are made up, so that the sums stay small."""

import numpy as np

from mlviz.course.cache import cached
from mlviz.course.lesson import Moment, NoSettings, Scene
from mlviz.figures.animation import Animation
from mlviz.figures.attention.words import words_scene
from mlviz.maths.attention import Layer, attend

SENTENCE = "The cat chased the mouse round the tree, because it was hungry."
WORDS = ("cat", "mouse", "tree")
KEYS = np.array([[2, 1], [-1, 2], [-1, -2]])
VALUES = np.array([[40], [10], [0]])
ANGLES = np.arange(0, 360, 10)
QUERIES = np.round(1.5 * np.column_stack([f(np.radians(ANGLES)) for f in (np.cos, np.sin)]), 1)


def look() -> Layer:
    """The factor undoes the division by √d, so that each score is a plain dot product."""
    return attend(QUERIES * 2**0.5, KEYS, VALUES)


@cached
def draw(s: NoSettings) -> Animation:
    return words_scene(SENTENCE, WORDS, ANGLES, QUERIES, look())


def snippet(now: Moment[NoSettings]) -> str:
    query = QUERIES[np.searchsorted(ANGLES, now.position["angle"])]
    return f"""
        import numpy as np

        query = np.array({query.tolist()})
        keys, values = np.array({KEYS.tolist()}), np.array({VALUES[:, 0].tolist()})
        scores = keys @ query
        weights = np.exp(scores) / np.exp(scores).sum()
        print("favourite:", {WORDS}[weights.argmax()])
        print(f"received: {{weights @ values:.0f}}")
        """


SCENE = Scene(
    "words",
    "Three words",
    "Drag the purple knob to turn the query. The numbers in this scene are made up.",
    NoSettings,
    draw,
    snippet,
)
