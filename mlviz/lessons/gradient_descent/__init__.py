"""How does a line learn? Logistic regression, one step of gradient descent at a time."""

from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from mlviz.course import links
from mlviz.course.cache import heavy
from mlviz.course.inputs.dataset import Dataset, current_data
from mlviz.course.lesson import Gesture, Lesson, Moment, Scene
from mlviz.course.links import Change
from mlviz.course.settings import choice, coordinates, ladder
from mlviz.course.text import join
from mlviz.drawing.numerals import number
from mlviz.figures.animation import Animation
from mlviz.figures.descent import descent_scene, surface_scene
from mlviz.lessons.gradient_descent import dimensions, likelihood, one_step, score
from mlviz.maths import landscape, logistic

RATES = (0.001, 0.003, 0.01, 0.03, 0.1, 0.2, 0.3, 0.5, 1.0, 2.0, 3.0, 5.0, 10.0, 30.0, 100.0)
STEPS = (1, 10, 30, 100, 200, 300, 500, 1000)
PENALTIES = (0.0, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1.0, 4.0)
METHODS = {"batch": "Batch: all points", "mini": "Mini-batch: 16", "stochastic": "Stochastic: 1"}
BATCH_SIZES = {"batch": None, "mini": 16, "stochastic": 1}


@dataclass(frozen=True)
class Settings:
    rate: float = ladder("Learning rate η", RATES, 0.3, help="A larger rate takes longer steps.")
    steps: int = ladder("Steps", STEPS, 500)
    l2: float = ladder(
        "L2 penalty λ",
        PENALTIES,
        0.0,
        help="An extra cost for large weights, which is added to the loss.",
    )
    method: str = choice("Points in each step", METHODS)
    data: Dataset = current_data()
    start: tuple[float, ...] = coordinates(
        "A point on the first line, then its β", 4, 100, (-1.0, 1.5, -1.0, 1.3)
    )

    @property
    def descent_options(self) -> dict[str, Any]:
        x1, x2, b1, b2 = self.start
        theta = [b1, b2, round(-b1 * x1 - b2 * x2, 4)]
        schedule = {"rate": self.rate, "steps": self.steps, "l2": self.l2}
        return schedule | {"batch_size": BATCH_SIZES[self.method], "start": theta}


def survey(s: Settings) -> landscape.Survey:
    descent = logistic.descend(*s.data.cloud.training, **s.descent_options)
    return landscape.survey(s.data.cloud, descent, s.l2)


@heavy
def four_views(s: Settings) -> Animation:
    return descent_scene(survey(s), (s.start[0], s.start[1]))


@heavy
def surface(s: Settings) -> Animation:
    return surface_scene(survey(s))


def move_start(now: Moment[Settings], gesture: Gesture) -> Change:
    foot, tip = gesture.points
    return links.jump(start=np.clip([*foot, *(tip - foot)], -100, 100).round(2).tolist(), step=None)


def snippet(figure: str, now: Moment[Settings]) -> str:
    s, options = now.settings, now.settings.descent_options
    return join(
        s.data.code,
        f"""
        from mlviz.figures.descent import {figure}
        from mlviz.maths import landscape, logistic

        descent = logistic.descend(
            *cloud.training, rate={s.rate}, steps={s.steps}, l2={s.l2},
            batch_size={options["batch_size"]}, start={options["start"]},
        )
        print(f"loss: {{descent.losses[{int(now.position["step"])}]:.3f}}")
        {figure}(landscape.survey(cloud, descent, l2={s.l2}))
        """,
    )


def this_run(now: Moment[Any]) -> str:
    s = now.settings
    if not isinstance(s, Settings):
        return ""
    beta = ", ".join(map(number, s.start[2:]))
    return f"Here η = {s.rate:g} and λ = {s.l2:g}, and the descent starts from β = ({beta})."


LESSON = Lesson(
    __file__,
    scenes=[
        Scene(
            "views",
            "Four views",
            "Press play to watch the line learn. Drag the purple knobs to choose where it starts.",
            Settings,
            four_views,
            partial(snippet, "descent_scene"),
            on={"start": move_start},
        ),
        Scene(
            "surface",
            "3-D surface",
            "The surface's height is the probability of class 1. Press play, and drag to turn it.",
            Settings,
            surface,
            partial(snippet, "surface_scene"),
        ),
        score.SCENE,
        likelihood.SCENE,
        one_step.SCENE,
        dimensions.SCENE,
    ],
    code=[logistic.gradient, logistic.descend],
    facts={"this_run": this_run},
    own_call="`mlviz.descent(X, y, rate=0.3)`",
)
