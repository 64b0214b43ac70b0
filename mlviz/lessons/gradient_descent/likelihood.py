"""The scene in which the student's own line gets a likelihood and a loss."""

from dataclasses import dataclass

from mlviz.course.cache import cached
from mlviz.course.lesson import Moment, Scene
from mlviz.course.settings import ladder
from mlviz.figures.animation import Animation
from mlviz.figures.likelihood import LINES, likelihood_scene
from mlviz.maths import dozen, likelihood


@dataclass(frozen=True)
class Settings:
    steepness: float = ladder(
        "Steepness ‖β‖",
        (0.25, 0.5, 1.0, 2.0, 3.0),
        1.0,
        help="How fast the score grows with the distance from the line. A steep model is sure.",
    )


@cached
def draw(s: Settings) -> Animation:
    cloud = dozen.cloud()
    shares = likelihood.shares(s.steepness * LINES.thetas, cloud.X, cloud.y)
    return likelihood_scene(cloud, shares, s.steepness)


def snippet(now: Moment[Settings]) -> str:
    steepness = now.settings.steepness
    turn, slide = (axis.frame(now.position[axis.key]) for axis in now.animation.axes)
    return f"""
        from mlviz.figures.likelihood import LINES, likelihood_scene
        from mlviz.maths import dozen, likelihood

        cloud = dozen.cloud()
        shares = likelihood.shares({steepness} * LINES.thetas, cloud.X, cloud.y)
        print(f"loss: {{shares.loss[{turn}, {slide}]:.3f}}")
        likelihood_scene(cloud, shares, steepness={steepness})
        """


SCENE = Scene(
    "likelihood",
    "Likelihood",
    "Drag the two knobs to make the likelihood as high as you can. The loss falls as it rises.",
    Settings,
    draw,
    snippet,
)
