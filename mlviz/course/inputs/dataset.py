"""The student's current data set, which follows them from lesson to lesson."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Unpack

from mlviz.course import links
from mlviz.course.cache import cached
from mlviz.course.form import Form
from mlviz.course.inputs import cloud, table_choice
from mlviz.course.inputs.table_choice import TableChoice
from mlviz.course.items import Control, Download, Text, menu
from mlviz.course.links import Change
from mlviz.course.settings import Fold, Placing, composite
from mlviz.course.text import plain
from mlviz.data import tables
from mlviz.errors import InputError
from mlviz.maths import tabular
from mlviz.maths.clouds import Cloud, Recipe

KEY = "data"
FOLD = Fold("Data", "scatter_plot")


@dataclass(frozen=True)
class Dataset:
    cloud: Cloud
    code: str
    """Python that makes the same `cloud`, to begin a snippet with."""
    recipe: Recipe | None
    """None for the student's own table."""


def current_data(
    suggest: Mapping[str, object] | None = None,
    multiclass: bool = False,
    all_features: bool = False,
    needs_labels: bool = True,
    **placing: Unpack[Placing],
) -> Dataset:
    """Declares the current data set. Its controls fold away.

    `suggest` holds the lesson's own choice of cloud, used while the student has made none.
    The other arguments concern a student's own table. It comes as two columns and two classes,
    unless the lesson can take `all_features` or is `multiclass`. A table without a target is
    refused if the lesson `needs_labels`, and otherwise has one class.
    """

    def read(form: Form) -> Dataset:
        if suggest:
            form.suggest_cloud(suggest)
        table = table_choice.read(form, KEY)
        with form.within(FOLD):
            form.add(source_menu(form, table))
            if table is None:
                generated = cloud.read(form)
                form.add(download(generated.cloud))
                return Dataset(generated.cloud(), generated.code(), generated.recipe)
            form.add(*table_menus(table, all_features))
        data, caption = of_table(table, multiclass, all_features, needs_labels)
        form.add(caption)
        return data

    return composite(read, **placing)


def source_menu(form: Form, table: TableChoice | None) -> Control:
    def store(source: str) -> Change:
        return links.jump(**{KEY: table_choice.remembered(form, source) if source else None})

    labels = {"": "A generated cloud"} | table_choice.sources(form)
    return menu("data_set", "Data set", labels, table.source if table else "", store)


def table_menus(table: TableChoice, all_features: bool = False) -> list[Control]:
    axes = [] if all_features else table_choice.axes_menus(KEY, table)
    return [*table_choice.positive_menu(KEY, table), *axes]


def download(make: Callable[[], Cloud]) -> Download:
    return Download("Download as CSV", "cloud.csv", partial(_as_csv, make))


def of_table(
    table: TableChoice,
    multiclass: bool = False,
    all_features: bool = False,
    needs_labels: bool = True,
) -> tuple[Dataset, Text]:
    """The table as a cloud, and a caption that says which rows and columns that is."""
    if needs_labels and table.task.target is None:
        raise InputError(
            "This lesson needs classes, and your table has no target, the column to predict. "
            "Choose one on the page “Your data”, or choose another data set in the sidebar."
        )
    points, remarks = _cloud(table, multiclass, all_features)
    seen = f"all {len(table.task.features):,} features" if all_features else table.plane()
    parts = [f"{table.loaded.title}, by {seen}.", *remarks]
    if table.source == links.OWN and table.task.target is not None:
        parts.append(f"The target is “{table.task.target}”.")
        parts += [f"The positive class is “{table.positive()}”."] * (not multiclass)
    caption = Text(plain(" ".join(parts)))
    arguments = f"{table.axes!r}, multiclass={multiclass}, all_features={all_features}"
    code = f"{table.code()}\ncloud = tabular.to_cloud(rows, {arguments})"
    return Dataset(points, code, None), caption


def _as_csv(make: Callable[[], Cloud]) -> bytes:
    return tables.to_csv(tabular.from_cloud(make()))


@cached
def _cloud(
    table: TableChoice, multiclass: bool, all_features: bool
) -> tuple[Cloud, tuple[str, ...]]:
    with table.to_map() as rows:
        points = tabular.to_cloud(
            rows, table.axes, multiclass=multiclass, all_features=all_features
        )
    return points, rows.remarks
