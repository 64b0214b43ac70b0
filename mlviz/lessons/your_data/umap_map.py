"""UMAP of the table. The data may be private, so no link runs it and no map is shared."""

from collections.abc import Hashable
from dataclasses import dataclass

import numpy as np

from mlviz.course.cache import cached
from mlviz.course.inputs import umap
from mlviz.course.inputs.table_choice import TableChoice
from mlviz.course.items import PICTURE, Item, Row, RunUmap
from mlviz.course.lesson import Moment, Scene
from mlviz.course.settings import ladder
from mlviz.course.text import join
from mlviz.figures.animation import Animation
from mlviz.figures.tables import map_scene, umap_scene
from mlviz.lessons.your_data import controls
from mlviz.maths import tabular
from mlviz.maths.clouds import Cloud


@dataclass(frozen=True)
class Settings(controls.Settings):
    neighbours: int = ladder("Neighbours", (5, 10, 15, 30, 50, 100), 15, width=220, key="k")
    mapped: umap.Mapped | None = umap.latest_map()

    @property
    def request(self) -> Hashable:
        return self.table.loaded.digest, self.table.task, self.neighbours

    @property
    def result(self) -> umap.Result | None:
        """The latest map, if it is of these settings."""
        return self.mapped.result if self.mapped and self.mapped.request == self.request else None

    def points(self) -> np.ndarray:
        return tabular.to_cloud(self.table.sample(), all_features=True).X


@cached
def _start(choice: TableChoice) -> tuple[Cloud, Animation, tuple[str, ...]]:
    with choice.to_map() as rows:
        cloud = tabular.to_cloud(rows, multiclass=True)
    remark = "This flat shadow can hide groups. UMAP tries to keep only similar rows together."
    return cloud, map_scene(cloud, "Before UMAP: two principal components", remark), rows.remarks


def draw(s: Settings) -> Animation:
    cloud, before, _ = _start(s.table)
    if s.result is None:
        return before
    return umap_scene(cloud, s.result.layouts, s.result.epochs, s.result.trustworthiness)


def main(now: Moment[Settings]) -> list[Item]:
    s, row = now.settings, now.controls("neighbours")
    if s.result is None:
        row.append(RunUmap(s.request, s.points, s.neighbours))
    return [controls.account(s.table, _start(s.table)[2]), Row(row), PICTURE]


def snippet(now: Moment[Settings]) -> str:
    k = now.settings.neighbours
    return join(
        now.settings.table.code(),
        f"""
        X = tabular.to_cloud(rows, all_features=True).X
        print(f"points: {{len(X):,}}")
        # For a map like the page's (the first call compiles for a minute or two):
        # import umap; layout = umap.UMAP(n_neighbors={k}, random_state=0).fit_transform(X)
        """,
    )


SCENE = Scene(
    "umap",
    "UMAP",
    "Run UMAP, and look for separate groups.",
    Settings,
    draw,
    snippet,
    sidebar=lambda now: now.controls("table"),
    main=main,
)
