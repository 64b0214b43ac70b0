"""The choice between the current data set and generated clouds with several classes."""

from collections.abc import Mapping, Sequence

import streamlit as st

from mlviz.maths import multiclass
from mlviz.ui import dataset, settings, state
from mlviz.ui.dataset import Dataset

_LABELS = {"current": "The current data", "blobs": "Blobs", "pinwheel": "A pinwheel"}


def choose(
    sources: Sequence[str],
    *,
    classes: int,
    spread: float = 1.0,
    suggest: Mapping[str, object] | None = None,
    needs_labels: bool = True,
) -> Dataset:
    """Opens on the first of `sources`, unless the student has chosen data of their own."""
    if sources[0] != "current" and state.has_chosen_cloud():
        state.write({"points": state.read("points", str, "current")})
    with st.sidebar:
        source = settings.choice("points", "Points", {key: _LABELS[key] for key in sources})
    if source == "current":
        return dataset.current(
            suggest=dict(suggest or {}), multiclass=True, needs_labels=needs_labels
        )
    with st.sidebar.expander("Data", icon=":material/scatter_plot:"):
        recipe = (
            settings.number("classes", "Classes", 2, 6, classes, 1),
            settings.number("scatter", "Spread", 0.2, 2.5, spread, 0.1, format="%.1f"),
            settings.seed("points_seed"),
        )
    code = f"from mlviz.maths import multiclass\n\ncloud = multiclass.{source}{recipe}"
    return Dataset(getattr(multiclass, source)(*recipe), code, None)
