"""How else can a boundary be drawn? Eight classifiers, and a feature that straightens a circle."""

from collections.abc import Callable
from typing import Any

from mlviz.course.lesson import Lesson, Moment
from mlviz.lessons.classifiers import lift, models
from mlviz.maths import classifiers
from mlviz.maths.model_kinds import KINDS


def code(now: Moment[Any]) -> list[Callable[..., Any]]:
    match now.settings:
        case models.Gallery():
            return [classifiers.compare, classifiers.study]
        case models.Opened(model):
            return [KINDS[model].fit, classifiers.study]
    return [classifiers.lift]


LESSON = Lesson(
    __file__,
    scenes=[*models.SCENES, lift.SCENE],
    code=code,
    own_call="`mlviz.boundary(model, X, y)` on any fitted scikit-learn classifier",
)
