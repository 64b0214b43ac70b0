"""The points take turns at being held out."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from mlviz.course.cache import heavy
from mlviz.course.lesson import Moment, Scene
from mlviz.course.settings import choice, depending, group, ladder, number
from mlviz.course.text import join
from mlviz.figures.animation import Animation
from mlviz.figures.validation import folds_scene
from mlviz.lessons.generalization.splitting import MODELS, MODELS_HELP, Splitting
from mlviz.maths import generalization
from mlviz.maths.generalization import Split
from mlviz.maths.model_kinds import KINDS

METHODS = {"kfold": "Each fold in turn", "random": "A random fifth"}


def _complexity(s: Any) -> float:
    """Each model has its own setting, whose range and usual value suit the data."""
    kind, cloud = KINDS[s.model], s.splitting.split.cloud
    features = cloud.X.shape[1]
    rungs = kind.rungs(1, features) if s.model == "rbf_svm" else kind.ladder
    usual = rungs[kind.ladder.index(kind.usual)] if s.model == "rbf_svm" else kind.usual
    usual = kind.nearest(usual, cloud.train.sum() // 2, features)
    return ladder(kind.label, rungs, usual, key=kind.key)


@dataclass(frozen=True)
class Settings:
    method: str = choice(
        "Points to hold out",
        METHODS,
        style="radio",
        help="Folds hold out every point exactly once. Random fifths may never pick some points.",
    )
    folds: int = number("Rounds", 2, 10, 5, 1)
    model: str = choice("Model", MODELS, help=MODELS_HELP)
    complexity: float = depending(_complexity)
    splitting: Splitting = group(Splitting)


@heavy
def _rounds(
    split: Split, model: str, value: float, count: int, method: str, seed: int
) -> Animation:
    return folds_scene(generalization.cross_validate(split, model, value, count, method, seed))


def draw(s: Settings) -> Animation:
    return _rounds(s.splitting.split, s.model, s.complexity, s.folds, s.method, s.splitting.seed)


def extreme_scores(now: Moment[Settings]) -> dict[str, str]:
    rounds = np.asarray(now.animation.axes[0].values)
    scores = [now.readouts(round=turn)["accuracy"] for turn in rounds]
    scores.sort(key=lambda score: float(score.rstrip("%")))
    return {"worst": scores[0], "best": scores[-1]}


def snippet(now: Moment[Settings]) -> str:
    s, seed = now.settings, now.settings.splitting.seed
    return join(
        s.splitting.code,
        f"""
        from mlviz.figures.validation import folds_scene

        folds = generalization.cross_validate(
            split, "{s.model}", {s.complexity}, folds={s.folds}, method="{s.method}", seed={seed}
        )
        print(f"mean: {{folds.mean:.1%}}")
        print(f"variance: {{folds.variance:.5f}}")
        folds_scene(folds)
        """,
    )


SCENE = Scene(
    "folds",
    "Cross-validation",
    "Press play. Each round holds out different points, and scores a new model on them.",
    Settings,
    draw,
    snippet,
)
