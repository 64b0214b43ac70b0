"""The student's current data set, which follows them from lesson to lesson."""

from collections.abc import Callable
from dataclasses import dataclass

import streamlit as st

from mlviz.data import tables
from mlviz.errors import InputError
from mlviz.maths import tabular
from mlviz.maths.clouds import Cloud, Recipe
from mlviz.ui import cloud_controls, state, table_choice
from mlviz.ui.cache import cached
from mlviz.ui.table_choice import Choice
from mlviz.ui.text import plain


@dataclass(frozen=True)
class Dataset:
    cloud: Cloud
    code: str
    """Python that makes the same `cloud`, to begin a snippet with."""
    recipe: Recipe | None
    """None for the student's own table."""


def current(
    *,
    suggest: dict[str, object] | None = None,
    multiclass: bool = False,
    all_features: bool = False,
    needs_labels: bool = True,
) -> Dataset:
    """Adds the folded data settings to the sidebar, and gives the data.

    `suggest` holds the lesson's own choice of cloud, used while the student has made none.
    The other arguments concern a student's own table. It comes as two columns and two classes,
    unless the lesson can take `all_features` or is `multiclass`. A table without a target is
    refused if the lesson `needs_labels`, and otherwise has one class.
    """
    if suggest:
        state.suggest_cloud(**suggest)
    choice = table_choice.read("data")
    with st.sidebar.expander("Data", icon=":material/scatter_plot:"):
        source_menu(choice)
        if choice is None:
            generated = cloud_controls.controls()
            download_button(generated.cloud)
            return Dataset(generated.cloud(), generated.code(), generated.recipe)
        table_menus(choice, all_features)
    return of_table(choice, multiclass, all_features, needs_labels)


def source_menu(choice: Choice | None) -> None:
    def store(source: str) -> None:
        state.jump(data=table_choice.remembered(source) if source else None)

    labels = {"": "A generated cloud"} | table_choice.sources()
    table_choice.menu("data_set", "Data set", labels, choice.source if choice else "", store)


def table_menus(choice: Choice, all_features: bool = False) -> None:
    table_choice.positive_menu("data", choice)
    if not all_features:
        table_choice.axes_menus("data", choice)


def download_button(cloud: Callable[[], Cloud]) -> None:
    st.download_button(
        "Download as CSV",
        lambda: tables.to_csv(tabular.from_cloud(cloud())),
        file_name="cloud.csv",
        mime="text/csv",
        icon=":material/download:",
        on_click="ignore",
    )


def of_table(
    choice: Choice, multiclass: bool = False, all_features: bool = False, needs_labels: bool = True
) -> Dataset:
    """The table as a cloud. The sidebar says which rows and columns that is."""
    if needs_labels and choice.task.target is None:
        raise InputError(
            "This lesson needs classes, and your table has no target. Choose one on the page "
            "“Your data”, or choose another data set in the sidebar."
        )
    cloud, remarks = _cloud(choice, multiclass, all_features)
    seen = f"all {len(choice.task.features):,} features" if all_features else choice.plane()
    st.sidebar.caption(plain(" ".join([f"{choice.loaded.title}, by {seen}.", *remarks])))
    arguments = f"{choice.axes!r}, multiclass={multiclass}, all_features={all_features}"
    return Dataset(cloud, f"{choice.code()}\ncloud = tabular.to_cloud(rows, {arguments})", None)


@cached
def _cloud(choice: Choice, multiclass: bool, all_features: bool) -> tuple[Cloud, tuple[str, ...]]:
    rows = choice.sample()
    cloud = tabular.to_cloud(rows, choice.axes, multiclass=multiclass, all_features=all_features)
    return cloud, rows.remarks
