"""The student's current data set, which follows them from lesson to lesson."""

from dataclasses import dataclass

import streamlit as st

from mlviz.maths.clouds import Cloud, Recipe
from mlviz.ui import cloud_controls, state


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
    unless the lesson can take `all_features` or is `multiclass`.
    """
    if suggest:
        state.suggest_cloud(**suggest)
    with st.sidebar.expander("Data", icon=":material/scatter_plot:"):
        generated = cloud_controls.controls()
    return Dataset(generated.cloud(), generated.code(), generated.recipe)
