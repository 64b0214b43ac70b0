"""The first rows, and what was understood of each column and each skipped line."""

import pandas as pd
import streamlit as st

from mlviz.course.text import plain
from mlviz.data import table_columns, table_files
from mlviz.figures.tables import facts_scene
from mlviz.ui import notes, player
from mlviz.ui.scenes.your_data import controls
from mlviz.ui.table_choice import Choice
from mlviz.ui.table_input import MOST_DOUBTS, Loaded

_ROWS, _MOST_LINES = 50, 10


def show(choice: Choice) -> str:
    loaded, frame = choice.loaded, choice.loaded.table.frame
    facts = {
        "rows": ("Rows", len(frame)),
        "columns": ("Columns", frame.shape[1]),
        "missing": ("Missing values", sum(column.missing for column in loaded.columns)),
        "skipped": ("Lines skipped", sum(map(len, loaded.table.skipped.values()))),
    }
    classes = {"All rows": len(frame)}
    if names := choice.classes():
        counts = frame[choice.task.target].value_counts().sort_index()
        classes = dict(zip(names, counts.tolist(), strict=True))
        if len(names) == 2 and names[0] == choice.positive():
            classes = dict(reversed(classes.items()))  # The positive class is orange everywhere.
    st.caption(plain(" ".join([_reading(loaded), *_skipped(loaded)])))
    left, right = st.columns([5, 2])
    left.dataframe(frame.head(_ROWS), height=280, hide_index=True, placeholder="missing")
    left.dataframe(_roles(choice), height=280, hide_index=True)
    with right:
        player.show(facts_scene(facts, classes))
    if doubts := loaded.table.doubts[MOST_DOUBTS:]:
        st.info(plain(" ".join(doubts)))
    return notes.join(
        f"{loaded.imports}\n\ntable = {loaded.code}",
        """
        print(f"rows: {len(table):,}")
        print(f"missing: {table.isna().sum().sum():,}")
        """,
    )


def _reading(loaded: Loaded) -> str:
    found = loaded.table.format
    if found.decimal is None:
        return f"{loaded.title} comes with mlviz. Its first {_ROWS} rows:"
    how = f"sheet “{found.sheet}”"
    if found.encoding and found.separator:
        how = f"{table_files.ENCODINGS[found.encoding]}, separator: "
        how += table_files.SEPARATORS[found.separator].lower()
    header = f"header on line {found.header:,}" if found.header else "no header"
    decimal = table_columns.MARKS[found.decimal].lower()
    return f"{loaded.title}: {how}, decimal {decimal}, {header}. “Read as” corrects these."


def _skipped(loaded: Loaded) -> list[str]:
    return [
        f"Skipped ({reason}): line{'s' * (len(lines) > 1)} "
        f"{', '.join(map(str, lines[:_MOST_LINES]))}"
        f"{f' and {len(lines) - _MOST_LINES:,} more' * (len(lines) > _MOST_LINES)}."
        for reason, lines in loaded.table.skipped.items()
    ]


def _roles(choice: Choice) -> pd.DataFrame:
    roles = {name: f"left out: {reason}" for name, reason in controls.left_out(choice).items()}
    roles[choice.task.target or ""] = "target"
    return pd.DataFrame(
        {
            "Column": column.name,
            "Kind": "numbers" if column.is_numeric else "text",
            "Different values": column.distinct,
            "Missing": column.missing,
            "Use": roles.get(column.name, "feature"),
        }
        for column in choice.loaded.columns
    )
