"""Four methods side by side, on clusters that are not round."""

from dataclasses import dataclass

from mlviz.course.cache import heavy
from mlviz.course.inputs.dataset import Dataset, current_data
from mlviz.course.lesson import Moment, Scene
from mlviz.course.settings import number
from mlviz.course.text import join
from mlviz.figures.animation import Animation
from mlviz.figures.clustering import shapes_scene
from mlviz.lessons.clustering import common
from mlviz.maths import clustering
from mlviz.maths.clouds import Cloud

MOONS = {"shape": "moons", "spread": 0.5}


@dataclass(frozen=True)
class Settings:
    reveal: bool = common.REVEAL
    groups: int = common.clusters(2)
    neighbours: int = number(
        "Neighbours for spectral",
        1,
        20,
        8,
        1,
        help="Spectral clustering links each point to this many of its nearest neighbours.",
    )
    data: Dataset = current_data(MOONS, multiclass=True, needs_labels=False)


def draw(s: Settings) -> Animation:
    return _compared(s.data.cloud, s.groups, s.neighbours, common.shows_labels(s))


@heavy
def _compared(cloud: Cloud, k: int, neighbours: int, reveal: bool) -> Animation:
    return shapes_scene(cloud, clustering.compare(cloud.X, k, neighbours), reveal)


def snippet(now: Moment[Settings]) -> str:
    s, frame = now.settings, now.animation.axes[0].frame(now.position["radius"])
    return join(
        s.data.code,
        common.IMPORTS,
        f"""
        found = clustering.compare(cloud.X, k={s.groups}, neighbours={s.neighbours})
        print(f"found: {{found.dbscan[{frame}].max() + 1}}")
        figures.shapes_scene(cloud, found, reveal={common.shows_labels(s)})
        """,
    )


SCENE = Scene(
    "shapes",
    "Moons and rings",
    "Four methods group the same points. Drag the radius to change which points DBSCAN links.",
    Settings,
    draw,
    snippet,
)
