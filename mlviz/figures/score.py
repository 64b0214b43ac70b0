"""One point that the student drags: its score, and the probability that the sigmoid makes of it."""

import numpy as np

from mlviz.drawing import numerals
from mlviz.drawing.handles import Scrub
from mlviz.drawing.marks import Labels, Line, Mark, Moving, Paths, Points
from mlviz.drawing.palette import PURPLE
from mlviz.drawing.pieces import cloud_plane
from mlviz.drawing.views import Caption, Column, Panel, Readout, Row, Stats
from mlviz.figures.animation import Animation, Axis
from mlviz.maths.clouds import Cloud
from mlviz.maths.logistic import Model, sigmoid

_ACROSS, _UP = np.arange(-3, 3.5, 0.5), np.arange(-2.5, 3, 0.5)
# One live axis winds through the whole grid, so that a single knob can go anywhere.
PLACES = np.array([(x, y) for row, y in enumerate(_UP) for x in _ACROSS[:: (-1) ** row]])
_START = PLACES.tolist().index([-2, 1])


def score_scene(cloud: Cloud, model: Model) -> Animation:
    scores = model.logits(PLACES)
    readouts = [
        Readout("score", "Score z", Moving(numerals.numbers(scores, 1)), color=PURPLE),
        Readout(
            "probability",
            "Probability of a triangle, σ(z)",
            Moving(numerals.percents(sigmoid(scores), 0)),
            color=PURPLE,
        ),
    ]
    pictures = Row([_plane(cloud, model), _sigmoid(scores)], sizes=(3, 2))
    formula = Caption("formula", Moving([_sum(model, place) for place in PLACES]), "formula")
    texts = [f"({numerals.number(x, 1)}, {numerals.number(y, 1)})" for x, y in PLACES]
    frames = np.arange(len(PLACES))
    return Animation(
        "A point's two features give a score, and the sigmoid turns it into a probability",
        Column([Stats(readouts), pictures, formula]),
        [Axis("place", "Point", frames, texts, start=_START, seconds=30)],
    )


def _sum(model: Model, place: np.ndarray) -> str:
    def factor(value: float) -> str:
        text = f"{value:zg}".replace("-", "−")
        return f"({text})" if value < 0 else text

    first, second = (
        f"{factor(weight)} × {factor(x)}" for weight, x in zip(model.weights, place, strict=True)
    )
    score = numerals.number(model.logits(place)[0], 1)
    return f"z = β₁ x₁ + β₂ x₂ + β₀ = {first} + {second} + {factor(model.bias)} = {score}"


def _plane(cloud: Cloud, model: Model) -> Panel:
    marks: list[Mark] = [
        cloud_plane.probability_shading(model.theta),
        Line(model.theta, label="z = 0", name="boundary"),
        cloud_plane.cloud_points(cloud, size=8),
        Points(Moving(PLACES[:, None]), 0, [PURPLE], size=7, opacity=1),
    ]
    return cloud_plane.plane(
        "",
        cloud,
        marks,
        x=(-3.5, 3.5),
        y=(-3, 3),
        handles=[Scrub(PLACES, label="drag", name="knob")],
        legend=cloud_plane.class_keys(cloud.class_names),
    )


def _sigmoid(scores: np.ndarray) -> Panel:
    reach = max(5.0, 1.08 * np.abs(scores).max())
    z = np.linspace(-reach, reach, 161)
    here = Moving(np.column_stack([scores, sigmoid(scores)])[:, None])
    return Panel(
        "The sigmoid σ",
        (-reach, reach),
        (-0.05, 1.1),
        [
            Paths(np.column_stack([z, sigmoid(z)])),
            Points(here, 0, [PURPLE], size=7, opacity=1),
            Labels(
                here,
                Moving([[text] for text in numerals.percents(sigmoid(scores), 0)]),
                PURPLE,
                align="right",
                shift=(-8, 16),
            ),
        ],
        x_label="Score z",
        y_label="Probability of a triangle",
        y_ticks=[(0, "0%"), (0.5, "50%"), (1, "100%")],
        name="sigmoid",
    )
