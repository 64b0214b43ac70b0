"""Least squares and logistic regression, as the surest points move away."""

from dataclasses import dataclass

import numpy as np

from mlviz.course.cache import heavy
from mlviz.course.inputs.dataset import Dataset, current_data
from mlviz.course.lesson import Moment, Scene
from mlviz.course.settings import number
from mlviz.course.text import join
from mlviz.figures.animation import Animation
from mlviz.figures.least_squares import pull_scene
from mlviz.maths import least_squares

DISTANCES = np.arange(49) / 4


@dataclass(frozen=True)
class Settings:
    moved: float = number(
        "Share of ▲ that moves",
        0.05,
        0.6,
        0.3,
        0.05,
        "percent",
        help="The training triangles that lie deepest on their own side are the ones that move.",
    )
    data: Dataset = current_data()


@heavy
def draw(s: Settings) -> Animation:
    return pull_scene(least_squares.pull_away(s.data.cloud, DISTANCES, s.moved))


def snippet(now: Moment[Settings]) -> str:
    s, frame = now.settings, round(4 * now.position["distance"])
    return join(
        "from mlviz.maths import least_squares",
        s.data.code,
        f"""
        import numpy as np
        from mlviz.figures.least_squares import pull_scene

        pull = least_squares.pull_away(cloud, np.arange(49) / 4, share={s.moved})
        print(f"squares_accuracy: {{pull.accuracies(pull.squares)[{frame}]:.1%}}")
        print(f"logistic_accuracy: {{pull.accuracies(pull.logistic)[{frame}]:.1%}}")
        pull_scene(pull)
        """,
    )


SCENE = Scene(
    "classification",
    "Classification",
    "Drag some triangles further on to their own side. Which boundary follows them?",
    Settings,
    draw,
    snippet,
)
