"""The analysis as a Jupyter notebook."""

import json

from mlviz.course.inputs.table_choice import TableChoice
from mlviz.lessons.your_data import geometry


def prediction_code(new: str | None, model: str) -> str:
    """`new` is the code that loads the new rows."""
    lines = [new or "new = table.head()  # Put your own rows here.", ""]
    lines += ["from mlviz.maths import table_models", ""]
    lines.append(f"predictions = table_models.predict(rows, new, {model!r})")
    return "\n".join([*lines, 'print(f"known: {len(rows.y):,}")', "predictions"])


def notebook(choice: TableChoice, new: str | None, model: str) -> bytes:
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
        cells += [("markdown", "Predictions for new rows:"), ("code", prediction_code(new, model))]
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
