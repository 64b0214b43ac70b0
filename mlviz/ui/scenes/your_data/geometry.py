"""The table's map and scores, and the cloud that other lessons get from it."""

import streamlit as st

from mlviz.figures.animation import Animation
from mlviz.figures.tables import geometry_scene, map_scene
from mlviz.maths import table_models, tabular
from mlviz.ui import helper, lessons, notes, player, state
from mlviz.ui.cache import cached
from mlviz.ui.scenes.your_data import controls
from mlviz.ui.table_choice import Choice
from mlviz.ui.table_input import Loaded

_NO_TARGET = "With no target there is nothing to predict. Look for groups here, or in Clustering."


@cached
def scores(loaded: Loaded, task: tabular.Task) -> dict[str, table_models.Score]:
    return helper.run(table_models.compare, tabular.sample(loaded.table.frame, task))


@cached
def _scene(choice: Choice) -> tuple[Animation, tuple[str, ...]]:
    rows = choice.sample()
    cloud = tabular.to_cloud(rows, choice.axes, multiclass=True)
    if choice.task.target is None:
        return map_scene(cloud, f"The rows, by {choice.plane()}", _NO_TARGET), rows.remarks
    return geometry_scene(rows, cloud, scores(choice.loaded, choice.task)), rows.remarks


def show(choice: Choice) -> str:
    animation, remarks = _scene(choice)
    controls.account(choice, remarks)
    player.show(animation)
    return snippet(choice)


def snippet(choice: Choice) -> str:
    return notes.join(choice.code(), *steps(choice))


def steps(choice: Choice) -> list[str]:
    cloud = f"cloud = tabular.to_cloud(rows, {choice.axes!r}, multiclass=True)"
    if choice.task.target is None:
        return [f'{cloud}\nprint(f"points: {{len(cloud.y):,}}")']
    compare = """
        from mlviz.maths import table_models

        scores = table_models.compare(rows)
        for name, score in scores.items():
            print(f"{name}: {score.accuracy:.1%}")
        print("verdict:", table_models.verdict(rows, scores))
    """
    draw = f"from mlviz.figures.tables import geometry_scene\n\n{cloud}\n"
    return [notes.join(compare), draw + "geometry_scene(rows, cloud, scores)"]


@cached
def _lesson_scene(choice: Choice) -> tuple[Animation, tuple[str, ...]]:
    rows = choice.sample()
    remark = "Thresholds and Generalization can use all the features instead."
    title = f"Lessons in the plane get {choice.plane()}"
    cloud = tabular.to_cloud(rows, choice.axes)
    remark = remark if choice.task.target else _NO_TARGET
    return map_scene(cloud, title, remark, split=True), rows.remarks


def show_for_lessons(choice: Choice) -> str:
    animation, remarks = _lesson_scene(choice)
    controls.account(choice, remarks)
    here = state.current().lesson
    with st.container(horizontal=True, gap="xsmall"):
        for lesson in lessons.LESSONS:
            fits = choice.task.target is not None or lesson.slug == "clustering"
            if lesson.uses_cloud and lesson != here and fits:
                st.page_link(
                    lesson.path,
                    label=f":violet[**{lesson.title}**]",
                    query_params={"data": choice.text()},
                )
    player.show(animation)
    cloud = f"cloud = tabular.to_cloud(rows, {choice.axes!r})"
    return notes.join(choice.code(), f'{cloud}\nprint(f"points: {{len(cloud.y):,}}")')
