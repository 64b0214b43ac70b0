"""The cloud that other lessons get from the table, with links to them."""

from mlviz.course import catalogue
from mlviz.course.cache import cached
from mlviz.course.inputs import dataset
from mlviz.course.inputs.table_choice import TableChoice
from mlviz.course.items import PICTURE, Item, Link, Row
from mlviz.course.lesson import Moment, Scene
from mlviz.course.text import join
from mlviz.figures.animation import Animation
from mlviz.figures.tables import map_scene
from mlviz.lessons.your_data.controls import Settings, account
from mlviz.lessons.your_data.geometry import NO_TARGET
from mlviz.maths import tabular


@cached
def _scene(choice: TableChoice) -> tuple[Animation, tuple[str, ...]]:
    remark = "The lessons Thresholds and Generalization use all the features instead."
    title = f"Other lessons draw {choice.plane()}"
    with choice.to_map() as rows:
        cloud = tabular.to_cloud(rows, choice.axes)
    remark = remark if choice.task.target else NO_TARGET
    return map_scene(cloud, title, remark, split=True), rows.remarks


def draw(s: Settings) -> Animation:
    return _scene(s.table)[0]


def main(now: Moment[Settings]) -> list[Item]:
    choice = now.settings.table
    pages = [page for page in catalogue.LESSONS if page.uses_cloud and page.slug != "your_data"]
    if choice.task.target is None:
        pages = [catalogue.PAGES["clustering"]]
    query = {dataset.KEY: choice.text()}
    links = [Link(f":violet[**{page.title}**]", page.slug, query) for page in pages]
    return [account(choice, _scene(choice)[1]), Row(links, is_tight=True), PICTURE]


def snippet(now: Moment[Settings]) -> str:
    choice = now.settings.table
    cloud = f"cloud = tabular.to_cloud(rows, {choice.axes!r})"
    return join(choice.code(), f'{cloud}\nprint(f"points: {{len(cloud.y):,}}")')


SCENE = Scene(
    "lessons", "Lessons", "Open another lesson with this table.", Settings, draw, snippet, main=main
)
