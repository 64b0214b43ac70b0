"""The scene in which one point gets a score and a probability."""

from dataclasses import dataclass

import numpy as np

from mlviz.course.cache import cached
from mlviz.course.lesson import Moment, Scene
from mlviz.course.settings import number
from mlviz.figures.animation import Animation
from mlviz.figures.score import PLACES, score_scene
from mlviz.maths import dozen
from mlviz.maths.logistic import Model


@dataclass(frozen=True)
class Settings:
    weight1: float = number("Weight β₁", -4.0, 4.0, 2.0, 1.0, "%.0f")
    weight2: float = number("Weight β₂", -4.0, 4.0, 1.0, 1.0, "%.0f")
    bias: float = number("Bias β₀", -4.0, 4.0, 0.5, 0.5, "%.1f")


@cached
def draw(s: Settings) -> Animation:
    return score_scene(dozen.cloud(), Model(np.array([s.weight1, s.weight2]), s.bias))


def snippet(now: Moment[Settings]) -> str:
    s, (x1, x2) = now.settings, PLACES[int(now.position["place"])]
    return f"""
        import numpy as np

        from mlviz.figures.score import score_scene
        from mlviz.maths import dozen, logistic

        model = logistic.Model(np.array([{s.weight1}, {s.weight2}]), bias={s.bias})
        print(f"score: {{model.logits([{x1}, {x2}])[0]:.1f}}")
        score_scene(dozen.cloud(), model)
        """


SCENE = Scene(
    "score",
    "One score",
    "Drag the purple point, and watch its score become a probability.",
    Settings,
    draw,
    snippet,
)
