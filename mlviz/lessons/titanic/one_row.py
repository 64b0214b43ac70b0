"""The scene for a first look: one real passenger, from their row to their probability."""

from dataclasses import dataclass

from mlviz.course.cache import cached
from mlviz.course.lesson import Moment, Scene
from mlviz.course.settings import choice
from mlviz.course.text import join
from mlviz.data.titanic import passengers
from mlviz.figures.animation import Animation
from mlviz.figures.titanic_row import row_scene
from mlviz.lessons.titanic.model import USUAL, study

PEOPLE = {1: "Mr Braund", 2: "Mrs Cumings", 6: "Mr Moran", 8: "Master Palsson", 62: "Miss Icard"}
"""By their numbers in the passenger list."""


@dataclass(frozen=True)
class Settings:
    person: int = choice("Passenger", PEOPLE)


@cached
def draw(s: Settings) -> Animation:
    rows = passengers()
    return row_scene(rows[rows.PassengerId == s.person], study(USUAL))


def snippet(now: Moment[Settings]) -> str:
    return join(
        USUAL.code(),
        f"""
        from mlviz.figures.titanic_row import row_scene

        row = passengers().query("PassengerId == {now.settings.person}")
        shares = study.features(row)[0] * study.model.weights
        print(f"score: {{study.model.bias + shares[:{now.position["added"]:g}].sum():z.2f}}")
        row_scene(row, study)
        """,
    )


SCENE = Scene(
    "row",
    "One row",
    "Play one slider to make the features, and the other to add them up.",
    Settings,
    draw,
    snippet,
)
