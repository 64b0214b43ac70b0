"""A third feature that makes rings separable."""

from dataclasses import dataclass
from typing import Any

from mlviz.course.cache import cached
from mlviz.course.inputs.cloud import Generated
from mlviz.course.inputs.dataset import Dataset
from mlviz.course.lesson import Moment, Scene
from mlviz.course.settings import choice, depending
from mlviz.course.text import join
from mlviz.figures.animation import Animation
from mlviz.figures.classifiers import lift_scene
from mlviz.lessons.classifiers.models import DATA
from mlviz.maths import classifiers
from mlviz.maths.cloud_edits import Edits
from mlviz.maths.clouds import Recipe

POINTS = {"circles": "Circles", "current": "The current data"}
_CIRCLES = Generated(Recipe("circles", spread=0.7), Edits())


def _data_of(others: Any) -> Dataset:
    if others.points == "current":
        return DATA
    return Dataset(_CIRCLES.cloud(), _CIRCLES.code(), _CIRCLES.recipe)


@dataclass(frozen=True)
class Settings:
    points: str = choice("Points to lift", POINTS, style="radio")
    data: Dataset = depending(_data_of)


@cached
def draw(s: Settings) -> Animation:
    return lift_scene(classifiers.lift(s.data.cloud))


def snippet(now: Moment[Settings]) -> str:
    return join(
        now.settings.data.code,
        """
        from mlviz.figures.classifiers import lift_scene
        from mlviz.maths import classifiers

        lift = classifiers.lift(cloud)
        print(f"flat_accuracy: {lift.flat.test_accuracy[0]:.1%}")
        print(f"lifted_accuracy: {lift.test_accuracy:.1%}")
        lift_scene(lift)
        """,
    )


SCENE = Scene(
    "lift",
    "A new feature",
    "Drag the slider to raise each point to the height x₁² + x₂². Drag the picture to turn it.",
    Settings,
    draw,
    snippet,
)
