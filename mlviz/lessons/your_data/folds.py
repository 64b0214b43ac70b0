"""The linear model's cross-validation, fold by fold. A table with no target shows its map."""

import numpy as np

from mlviz.course.cache import cached
from mlviz.course.inputs.table_choice import TableChoice
from mlviz.course.lesson import Moment, Scene
from mlviz.course.text import join
from mlviz.figures.animation import Animation
from mlviz.figures.table_steps import folds_scene
from mlviz.lessons.your_data import geometry
from mlviz.lessons.your_data.controls import Settings
from mlviz.maths import table_models, tabular


@cached
def _scene(choice: TableChoice) -> Animation:
    score = geometry.scores(choice.loaded, choice.task)["linear"]
    with choice.to_map() as rows:
        cloud = tabular.to_cloud(rows, choice.axes, multiclass=True)
    fold_of = np.zeros(len(rows.y), dtype=int)
    for fold, (_, test) in enumerate(table_models.split(rows)):
        fold_of[test] = fold
    return folds_scene(cloud, fold_of, score)


def draw(s: Settings) -> Animation:
    return geometry.draw(s) if s.table.task.target is None else _scene(s.table)


def snippet(now: Moment[Settings]) -> str:
    if now.settings.table.task.target is None:
        return geometry.snippet(now)
    return join(
        now.settings.table.code(),
        f"""
        from mlviz.maths import table_models

        accuracies = table_models.compare(rows)["linear"].folds
        print(f"average: {{accuracies[:{now.position["fold"]:.0f}].mean():.1%}}")
        """,
    )


SCENE = Scene(
    "folds",
    "Folds",
    "Press play to test each fold in turn.",
    Settings,
    draw,
    snippet,
    main=lambda now: geometry.captioned(now.settings.table),
)
