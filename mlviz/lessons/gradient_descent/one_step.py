"""The scene that takes a step of gradient descent apart."""

from dataclasses import dataclass

from mlviz.course.cache import cached
from mlviz.course.lesson import Moment, Scene
from mlviz.course.settings import choice, ladder
from mlviz.figures.animation import Animation
from mlviz.figures.pulls import PHASES, pulls_scene
from mlviz.maths import dozen, pulls

START = (-0.8, 1.2)
PULLERS = {"all": "All twelve", "one": "One at random"}


@dataclass(frozen=True)
class Settings:
    eta: float = ladder("Learning rate η", (0.1, 0.25, 0.5, 1.0, 2.0, 5.0, 10.0), 0.5)
    repeats: int = ladder("Steps", (1, 2, 3, 6, 12, 24), 1)
    pullers: str = choice(
        "Points in each step",
        PULLERS,
        style="buttons",
        help="With one point in each step, this is stochastic gradient descent.",
    )


@cached
def draw(s: Settings) -> Animation:
    cloud = dozen.cloud()
    walk = pulls.walk(cloud.X, cloud.y, START, s.eta, s.repeats, s.pullers == "one")
    return pulls_scene(cloud, walk, s.eta)


def snippet(now: Moment[Settings]) -> str:
    s = now.settings
    return f"""
        from mlviz.figures.pulls import pulls_scene
        from mlviz.maths import dozen, pulls

        cloud = dozen.cloud()
        walk = pulls.walk(
            cloud.X, cloud.y, start={START}, rate={s.eta}, steps={s.repeats},
            stochastic={s.pullers == "one"},
        )
        print(f"loss: {{walk.losses[{int(now.position["phase"]) // len(PHASES)}]:.3f}}")
        pulls_scene(cloud, walk, rate={s.eta})
        """


SCENE = Scene(
    "one_step",
    "One step",
    "Press play to see the points pull on the line. The bias stays at 0 here.",
    Settings,
    draw,
    snippet,
)
