"""k-means, one assignment and one update at a time."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from mlviz.course import links
from mlviz.course.cache import cached, heavy
from mlviz.course.form import Form
from mlviz.course.inputs.dataset import Dataset
from mlviz.course.items import Button, Text
from mlviz.course.lesson import Gesture, Moment, Scene
from mlviz.course.links import Change
from mlviz.course.settings import choice, composite, coordinates, depending, random_seed
from mlviz.course.text import join
from mlviz.figures.animation import Animation
from mlviz.figures.clustering import kmeans_scene
from mlviz.lessons.clustering import common
from mlviz.maths import kmeans
from mlviz.maths.clouds import Cloud
from mlviz.maths.clustering import MOST_CLUSTERS

STARTS = {"random": "Random points", "plus": "k-means++", "clicked": "Where I click"}
REACH = 1e3


def _clicked_centres(form: Form) -> list[list[float]]:
    values = form.ask(coordinates("The clicked centres", None, REACH), "centres")
    centres = np.reshape(values[: len(values) // 2 * 2], (-1, 2))[-MOST_CLUSTERS:].tolist()
    form.add(
        Text(f"Click on the picture to place {'another' if centres else 'your first'} centre."),
        Button("Clear my centres", links.jump(centres=None, step=None)),
    )
    return centres


def _one_for_each_class(s: Any) -> int:
    return common.clusters(max(2, min(len(s.data.cloud.class_names), MOST_CLUSTERS)))


@dataclass(frozen=True)
class Settings:
    reveal: bool = common.REVEAL
    start: str = choice(
        "Start from", STARTS, help="Where the centres begin. k-means++ picks points far apart."
    )
    clicked: Sequence[list[float]] = composite(
        _clicked_centres, when=lambda s: s.start == "clicked"
    )
    k: int = depending(_one_for_each_class, when=lambda s: s.start != "clicked")
    start_seed: int = random_seed("Seed of the start", when=lambda s: s.start != "clicked")
    data: Dataset = common.BLOBS


def first_centres(s: Settings) -> tuple[list[list[float]], str]:
    """The centres to start from, and Python that gives them."""
    X, plus_plus = s.data.cloud.X, s.start == "plus"
    if s.start == "clicked":
        centres = list(s.clicked) or kmeans.start(X, 1).tolist()
        return centres, str(centres)
    code = f"kmeans.start(cloud.X, {s.k}, seed={s.start_seed}, plus_plus={plus_plus})"
    return kmeans.start(X, s.k, s.start_seed, plus_plus).tolist(), code


def draw(s: Settings) -> Animation:
    return _steps(s.data.cloud, first_centres(s)[0], common.shows_labels(s), s.start == "clicked")


@cached
def _steps(cloud: Cloud, centres: list[list[float]], reveal: bool, clickable: bool) -> Animation:
    run = kmeans.run(cloud.X, centres)
    return kmeans_scene(cloud, run, _best_run(cloud, len(centres)), reveal, clickable)


@heavy
def _best_run(cloud: Cloud, k: int) -> kmeans.Run:
    return kmeans.best_run(cloud.X, k)


def add_centre(now: Moment[Settings], gesture: Gesture) -> Change | None:
    if now.settings.start != "clicked":
        return None  # a late click on the picture before
    centre = gesture.points[0].clip(-REACH, REACH).round(2).tolist()
    return links.jump(centres=[*now.settings.clicked, centre][-MOST_CLUSTERS:], step=None)


def snippet(now: Moment[Settings]) -> str:
    s = now.settings
    centres, code = first_centres(s)
    return join(
        s.data.code,
        common.IMPORTS,
        f"""
        best = kmeans.best_run(cloud.X, {len(centres)})
        print(f"best: {{best.inertia:.1f}}")
        run = kmeans.run(cloud.X, {code})
        figures.kmeans_scene(cloud, run, best, reveal={common.shows_labels(s)})
        """,
    )


SCENE = Scene(
    "kmeans",
    "k-means",
    "Press play. Each point joins its nearest centre, and each centre moves to its points' mean.",
    Settings,
    draw,
    snippet,
    on={"centre": add_centre},
)
