"""Predictions for new rows, and the analysis as a notebook."""

import json
from collections.abc import Callable

import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from mlviz.course.text import plain
from mlviz.data import tables
from mlviz.errors import InputError
from mlviz.figures.animation import Animation
from mlviz.figures.tables import prediction_scene
from mlviz.maths import table_models, tabular
from mlviz.ui import notes, player, settings
from mlviz.ui.cache import cached
from mlviz.ui.scenes.your_data import controls, geometry
from mlviz.ui.table_choice import Choice
from mlviz.ui.table_input import Loaded, Slot

NEW_ROWS = Slot("new_rows", "New rows, with the same feature columns")
_PREVIEW_ROWS = 50


@cached
def _scene(
    choice: Choice, new: Loaded | None, model: str
) -> tuple[Animation, pd.DataFrame, tuple[str, ...]]:
    rows = choice.sample()
    features = table_models.like(rows, new.table.frame) if new else rows.X[:0]
    shown = features[: tabular.MOST_ROWS]
    if new is None:
        table = pd.DataFrame({"predicted": []})
        title = "The rows that the model learns from"
    else:
        table = table_models.predict(rows, shown, model)
        which = "The" if len(shown) == len(features) else "The first"
        title = f"{which} {len(shown):,} new rows by predicted class, over the known ones (faint)"
    predicted = pd.Index(rows.class_names).get_indexer(table["predicted"])
    preview = table.iloc[:_PREVIEW_ROWS, -len(rows.class_names) - 1 :]
    return prediction_scene(rows, shown, predicted, title, len(features)), preview, rows.remarks


def show(choice: Choice) -> str:
    new, model = NEW_ROWS.loaded, ""
    top = st.container()
    picture, side = st.columns([3, 2])
    with side:
        if choice.task.target is not None:
            NEW_ROWS.controls()
            best = table_models.best(geometry.scores(choice.loaded, choice.task))
            labels = {key: name for key, name in table_models.MODELS.items() if key != "baseline"}
            model = settings.choice("model", "Model (the best by default)", labels, best)
        buttons = st.container(horizontal=True)
        _download(buttons, "Notebook", "analysis.ipynb", lambda: notebook(choice, new, model))
    if choice.task.target is None:
        with picture:
            return geometry.show(choice)
    with top:
        NEW_ROWS.messages()
    with picture:
        try:
            animation, preview, remarks = _scene(choice, new, model)
        except InputError as error:
            top.warning(plain(error))
            new = None
            animation, preview, remarks = _scene(choice, None, model)
        player.show(animation)
    with top:
        controls.account(choice, remarks)
    if new:
        frame = new.table.frame

        def predictions() -> bytes:
            return tables.to_csv(table_models.predict(choice.sample(), frame, model))

        _download(buttons, "Predictions", "predictions.csv", predictions)
        side.caption(plain(f"{new.title}: {new.summary()}"))
        side.dataframe(preview, height=200, hide_index=True)
    return notes.join(choice.code(), _code(new, model))


def _download(place: DeltaGenerator, label: str, name: str, make: Callable[[], bytes]) -> None:
    place.download_button(label, make, name, icon=":material/download:", on_click="ignore")


def _code(new: Loaded | None, model: str) -> str:
    lines = ["from mlviz.maths import table_models", ""]
    if new:
        lines = [new.imports, *lines, f"new = {new.code}"]
    else:
        lines.append("new = table.head()  # Put your own rows here.")
    lines.append(f"predictions = table_models.predict(rows, new, {model!r})")
    return "\n".join([*lines, 'print(f"known: {len(rows.y):,}")', "predictions"])


def notebook(choice: Choice, new: Loaded | None, model: str) -> bytes:
    """The student's names go into code cells only, as Python literals."""
    steps = geometry.steps(choice)
    cells = [
        ("markdown", "# Does this table have geometry?"),
        ("markdown", "This needs mlviz. Keep your own files, or pasted text, in the same folder."),
        ("code", f"{choice.code()}\ntable.head()"),
        ("markdown", "Imputation, scaling and one-hot encoding, as a scikit-learn pipeline:"),
        ("code", "print(tabular.preprocessing(rows.X))"),
        *(("code", step) for step in steps),
    ]
    if choice.task.target is not None:
        cells += [("markdown", "Predictions for new rows:"), ("code", _code(new, model))]
    unrun: dict[str, dict[str, object]] = {
        "code": {"outputs": [], "execution_count": None},
        "markdown": {},
    }
    document = {
        "nbformat": 4,
        "nbformat_minor": 4,
        "metadata": {"kernelspec": {"name": "python3", "display_name": "Python 3"}},
        "cells": [
            {"cell_type": kind, "metadata": {}, "source": source, **unrun[kind]}
            for kind, source in cells
        ],
    }
    return json.dumps(document, indent=1).encode()
