"""The first rows, and what was understood of each column and each skipped line."""

import pandas as pd

from mlviz.course.inputs.table import MOST_DOUBTS, Loaded
from mlviz.course.inputs.table_choice import TableChoice
from mlviz.course.items import PICTURE, Columns, Item, Sheet, Text
from mlviz.course.lesson import Moment, Scene
from mlviz.course.text import join, plain
from mlviz.data import table_columns, table_files
from mlviz.figures.animation import Animation
from mlviz.figures.tables import facts_scene
from mlviz.lessons.your_data.controls import Settings, left_out

_ROWS, _MOST_LINES = 50, 10


def draw(s: Settings) -> Animation:
    choice = s.table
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
    return facts_scene(facts, classes)


def main(now: Moment[Settings]) -> list[Item]:
    choice, loaded = now.settings.table, now.settings.table.loaded
    sheets = [Sheet(loaded.table.frame.head(_ROWS), 280, "missing"), Sheet(_roles(choice), 280)]
    items: list[Item] = [
        Text(plain(" ".join([_reading(loaded), *_skipped(loaded)]))),
        Columns([sheets, [PICTURE]], widths=(5, 2)),
    ]
    if doubts := loaded.table.doubts[MOST_DOUBTS:]:
        items.append(Text(plain(" ".join(doubts)), "info"))
    return items


def snippet(now: Moment[Settings]) -> str:
    loaded = now.settings.table.loaded
    return join(
        f"{loaded.imports}\n\ntable = {loaded.code}",
        """
        print(f"rows: {len(table):,}")
        print(f"missing: {table.isna().sum().sum():,}")
        """,
    )


SCENE = Scene(
    "preview",
    "Table",
    "Check that your file was read correctly.",
    Settings,
    draw,
    snippet,
    main=main,
)


def _reading(loaded: Loaded) -> str:
    found = loaded.table.format
    if found.decimal is None:
        return f"{loaded.title} comes with mlviz. Its first {_ROWS} rows:"
    if found.header is None:
        return f"{loaded.title}: this {loaded.table.kind} file names its own columns."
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


def _roles(choice: TableChoice) -> pd.DataFrame:
    roles = {name: f"left out: {reason}" for name, reason in left_out(choice).items()}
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
