"""The points, dealt into a training, a validation and a test set."""

from dataclasses import dataclass

import numpy as np

from mlviz.course.cache import cached
from mlviz.course.inputs.dataset import Dataset
from mlviz.course.lesson import Moment, Scene
from mlviz.course.text import join
from mlviz.figures.animation import Animation
from mlviz.figures.validation import split_scene
from mlviz.lessons.generalization.splitting import DATA, PERCENTS, seed_of_split, split_code
from mlviz.maths import generalization


@dataclass(frozen=True)
class Settings:
    seed: int = seed_of_split()
    data: Dataset = DATA


@cached
def draw(s: Settings) -> Animation:
    cloud = s.data.cloud
    parts = [
        [generalization.deal(cloud, validation / 100, test / 100, s.seed) for test in PERCENTS]
        for validation in PERCENTS
    ]
    return split_scene(cloud, np.array(parts), PERCENTS)


def snippet(now: Moment[Settings]) -> str:
    s = now.settings
    return join(
        split_code(s.data, now.position["validation"], now.position["test"], s.seed),
        """
        print(f"training_points: {split.cloud.train.sum():,}")
        print(f"validation_points: {split.validation.sum():,}")
        print(f"test_points: {split.test.sum():,}")
        """,
    )


SCENE = Scene(
    "split",
    "The split",
    "Drag the two cuts in the bar to share the points among the three sets.",
    Settings,
    draw,
    snippet,
)
