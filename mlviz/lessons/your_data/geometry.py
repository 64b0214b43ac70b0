"""The table's map, and how well three models tell its classes apart."""

from mlviz.course.cache import cached, elsewhere, in_turn
from mlviz.course.inputs.table import Loaded, fitting_bytes
from mlviz.course.inputs.table_choice import TableChoice
from mlviz.course.items import PICTURE, Item
from mlviz.course.lesson import Moment, Scene
from mlviz.course.text import join
from mlviz.data import room
from mlviz.figures.animation import Animation
from mlviz.figures.tables import geometry_scene, map_scene
from mlviz.lessons.your_data.controls import Settings, account
from mlviz.maths import table_models, tabular

NO_TARGET = "With no target, there is nothing to predict. The lesson Clustering can find groups."


@cached
def scores(loaded: Loaded, task: tabular.Task) -> dict[str, table_models.Score]:
    if not loaded.content:
        return elsewhere(table_models.compare, tabular.sample(loaded.table.frame, task))
    with in_turn(fitting_bytes(loaded, task)):
        return table_models.compare(
            tabular.sample(loaded.table.frame, task), after_fit=room.give_way
        )


@cached
def _scene(choice: TableChoice) -> tuple[Animation, tuple[str, ...]]:
    with choice.to_map() as rows:
        cloud = tabular.to_cloud(rows, choice.axes, multiclass=True)
    if choice.task.target is None:
        return map_scene(cloud, f"The rows, by {choice.plane()}", NO_TARGET), rows.remarks
    return geometry_scene(rows, cloud, scores(choice.loaded, choice.task)), rows.remarks


def draw(s: Settings) -> Animation:
    return _scene(s.table)[0]


def captioned(choice: TableChoice) -> list[Item]:
    return [account(choice, _scene(choice)[1]), PICTURE]


def steps(choice: TableChoice) -> list[str]:
    """The blocks of code that follow `choice.code()`."""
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
    figure = f"from mlviz.figures.tables import geometry_scene\n\n{cloud}\n"
    return [join(compare), figure + "geometry_scene(rows, cloud, scores)"]


def snippet(now: Moment[Settings]) -> str:
    return join(now.settings.table.code(), *steps(now.settings.table))


SCENE = Scene(
    "geometry",
    "Geometry",
    "Press play to see each model's mistakes.",
    Settings,
    draw,
    snippet,
    main=lambda now: captioned(now.settings.table),
)
