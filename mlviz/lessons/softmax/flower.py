"""One real flower's three scores, on their way to probabilities."""

import numpy as np

from mlviz.course.cache import cached, resident
from mlviz.course.lesson import Moment, NoSettings, Scene
from mlviz.data import samples
from mlviz.figures.animation import Animation
from mlviz.figures.three_scores import scores_scene
from mlviz.maths import softmax

ROW = 65
"""A test flower near the middle, so that none of its three bars dwarfs the others."""


@resident
def scores() -> np.ndarray:
    """Rounded, so that a student can repeat the sums."""
    cloud = samples.iris_petals()
    theta = softmax.descend(*cloud.training, classes=3, rate=0.1, steps=200).thetas[-1]
    return softmax.scores(theta, cloud.X[[ROW]])[0].round(1)


@cached
def draw(s: NoSettings) -> Animation:
    length, width = samples.table("iris").loc[ROW, ["petal length (cm)", "petal width (cm)"]]
    about = f"This flower's petal is {length} cm long and {width} cm wide."
    return scores_scene(scores(), samples.iris_petals().class_names, about)


def snippet(now: Moment[NoSettings]) -> str:
    three = [*scores()[:-1].tolist(), now.position["score"]]
    return f"""
        import numpy as np

        scores = np.array({three}) - {now.position["drop"]}
        exponentials = np.exp(scores)
        probabilities = exponentials / exponentials.sum()
        print(f"probability: {{probabilities[-1]:.0%}}")
        """


SCENE = Scene(
    "scores",
    "Three scores",
    "Drag the purple knob to change one score, and watch all three probabilities.",
    NoSettings,
    draw,
    snippet,
)
