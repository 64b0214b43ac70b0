"""Will it work on new points? Holding points back, to choose a model and to judge it."""

from collections.abc import Callable
from typing import Any

from mlviz.course.lesson import Lesson
from mlviz.lessons.generalization import (
    better_data,
    cross_validation,
    early_stopping,
    overfitting,
    three_parts,
)
from mlviz.maths import data_quality, generalization

_CODE: dict[type, list[Callable[..., Any]]] = {
    overfitting.Settings: [generalization.complexity, generalization.deal],
    three_parts.Settings: [generalization.deal],
    early_stopping.Settings: [generalization.stopping_rule, generalization.stop_early],
    cross_validation.Settings: [generalization.cross_validate],
    better_data.Settings: [data_quality.contest, data_quality.scarce],
}

LESSON = Lesson(
    __file__,
    scenes=[
        overfitting.SCENE,
        three_parts.SCENE,
        early_stopping.SCENE,
        cross_validation.SCENE,
        better_data.SCENE,
    ],
    code=lambda now: _CODE[type(now.settings)],
    facts={"rounds": cross_validation.extreme_scores},
    own_call="`mlviz.boundary(model, X_test, y_test)` on any fitted scikit-learn classifier",
)
