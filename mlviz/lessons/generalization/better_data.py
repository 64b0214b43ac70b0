"""A simple model on sound data, against a strong model on flawed data."""

from dataclasses import dataclass

from mlviz.course.cache import heavy
from mlviz.course.lesson import Moment, Scene
from mlviz.course.settings import choice, group
from mlviz.course.text import join
from mlviz.figures.animation import Animation
from mlviz.figures.validation import contest_scene
from mlviz.lessons.generalization.splitting import Splitting
from mlviz.maths import data_quality
from mlviz.maths.generalization import Split

FLAWS = {"scarce": "Too few points", "mislabelled": "Wrong labels", "partial": "Only the left part"}


@dataclass(frozen=True)
class Settings:
    flaw: str = choice(
        "Flaw in the flexible model's data",
        FLAWS,
        style="radio",
        help="The simple model always gets all the training points, with their labels unchanged.",
    )
    splitting: Splitting = group(Splitting)


@heavy
def _contest(split: Split, flaw: str, seed: int) -> Animation:
    return contest_scene(data_quality.contest(split, flaw, seed))


def draw(s: Settings) -> Animation:
    return _contest(s.splitting.split, s.flaw, s.splitting.seed)


def snippet(now: Moment[Settings]) -> str:
    s, (amount,) = now.settings, now.animation.axes
    return join(
        s.splitting.code,
        f"""
        from mlviz.figures.validation import contest_scene
        from mlviz.maths import data_quality

        contest = data_quality.contest(split, "{s.flaw}", seed={s.splitting.seed})
        print(f"simple: {{contest.simple.test_accuracy[0]:.1%}}")
        print(f"strong: {{contest.accuracy[{amount.frame(now.position[amount.key])}]:.1%}}")
        contest_scene(contest)
        """,
    )


SCENE = Scene(
    "data",
    "Better data",
    "Drag the slider to improve the flexible model's data, until it beats the straight line.",
    Settings,
    draw,
    snippet,
)
