"""The inertia and the silhouette for each number of clusters."""

from dataclasses import dataclass

from mlviz.course.cache import heavy
from mlviz.course.inputs.dataset import Dataset
from mlviz.course.lesson import Moment, Scene
from mlviz.course.text import join
from mlviz.figures.animation import Animation
from mlviz.figures.clustering import choice_scene
from mlviz.lessons.clustering import common
from mlviz.maths import clustering
from mlviz.maths.clouds import Cloud


@dataclass(frozen=True)
class Settings:
    reveal: bool = common.REVEAL
    data: Dataset = common.BLOBS


def draw(s: Settings) -> Animation:
    return _every_k(s.data.cloud, common.shows_labels(s))


@heavy
def _every_k(cloud: Cloud, reveal: bool) -> Animation:
    return choice_scene(cloud, clustering.choose_k(cloud.X), reveal)


def snippet(now: Moment[Settings]) -> str:
    return join(
        now.settings.data.code,
        common.IMPORTS,
        f"""
        choice = clustering.choose_k(cloud.X)
        print(f"inertia: {{choice.runs[{int(now.position["clusters"]) - 1}].inertia:.1f}}")
        figures.choice_scene(cloud, choice, reveal={common.shows_labels(now.settings)})
        """,
    )


SCENE = Scene(
    "choose",
    "How many?",
    "Drag k, the number of clusters. Where does the inertia stop falling steeply?",
    Settings,
    draw,
    snippet,
)
