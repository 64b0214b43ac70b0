"""Choosing on the validation set how long to train."""

from dataclasses import dataclass

from mlviz.course.cache import heavy
from mlviz.course.lesson import Moment, Scene
from mlviz.course.settings import group, number
from mlviz.course.text import join
from mlviz.figures.animation import Animation
from mlviz.figures.generalization import stopping_scene
from mlviz.lessons.generalization.splitting import Validating
from mlviz.maths import generalization
from mlviz.maths.generalization import Split


@dataclass(frozen=True)
class Settings:
    patience: int = number(
        "Patience",
        1,
        50,
        10,
        1,
        help="Training stops once this many trees in a row have brought no lower validation loss.",
    )
    splitting: Validating = group(Validating)


@heavy
def _boost(split: Split, patience: int) -> Animation:
    return stopping_scene(generalization.stop_early(split, patience))


def draw(s: Settings) -> Animation:
    return _boost(s.splitting.split, s.patience)


def snippet(now: Moment[Settings]) -> str:
    s = now.settings
    return join(
        s.splitting.code,
        f"""
        from mlviz.figures.generalization import stopping_scene

        stopping = generalization.stop_early(split, patience={s.patience})
        print(f"best: {{stopping.best}}")
        print(f"best_loss: {{stopping.validation_losses[stopping.best - 1]:.3f}}")
        stopping_scene(stopping)
        """,
    )


SCENE = Scene(
    "stopping",
    "Early stopping",
    "Press play to train the model. When does the validation loss stop falling?",
    Settings,
    draw,
    snippet,
)
