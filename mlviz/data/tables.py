"""Reads tables as people save them, and writes tables that are safe to open."""

import re
import warnings
from collections.abc import Iterable
from dataclasses import dataclass

import pandas as pd

from mlviz.data import _layout, _workbook, table_columns, table_files
from mlviz.errors import InputError

__all__ = ["Format", "Table", "load", "read_table", "to_csv"]


@dataclass(frozen=True)
class Format:
    """How a file is written. Whatever is left as None is worked out from the file."""

    encoding: str | None = None
    separator: str | None = None
    decimal: str | None = None
    """Of numbers written as text. Those that a workbook holds as numbers need none."""
    header: int | None = None
    """The header's line, counted from 1; 0 if there is none."""
    sheet: str | None = None


@dataclass(frozen=True)
class Table:
    frame: pd.DataFrame
    """Columns of numbers or of text, with NaN for a missing value."""
    format: Format
    sheets: tuple[str, ...]
    skipped: dict[str, list[int]]
    """The lines that are not rows of `frame`, by reason."""
    doubts: tuple[str, ...]
    """Where the file could be read in another way, and which way was taken."""


def read_table(content: bytes, name: str) -> pd.DataFrame:
    """The table in a CSV, TSV, text or XLSX file. Warns where the file is ambiguous.

    `load` also lists the skipped lines, and takes corrections.
    """
    table = load(content, name)
    for doubt in table.doubts:
        warnings.warn(doubt, stacklevel=2)
    return table.frame


def load(content: bytes, name: str, format: Format | None = None) -> Table:
    """The table, and what was understood. The content decides the file's type, not its name."""
    try:
        return _load(content, format or Format())
    except InputError as error:
        raise InputError(f"{name}: {error}") from error


def _load(content: bytes, given: Format) -> Table:
    if given.decimal not in (None, *table_columns.MARKS):
        raise InputError("The decimal mark must be a point or a comma.")
    remarks = _layout.Remarks()
    encoding = separator = sheet = None
    sheets: tuple[str, ...] = ()
    rows: Iterable[table_files.Row]
    if table_files.is_workbook(content):
        rows, sheet, sheets = _workbook.rows(content, given.sheet)
    else:
        text, encoding = table_files.decode(content, given.encoding)
        if not (given.encoding or encoding.startswith("utf") or text.isascii()):
            remarks.doubts.append(
                f"The file does not state its encoding, and is read as "
                f"{table_files.ENCODINGS[encoding]}. If letters look wrong, set the encoding."
            )
        separator = given.separator or table_files.find_separator(text)
        rows = table_files.text_rows(text, separator)

    grid = _layout.arrange(rows, given.header, remarks)
    if given.header is None and not grid.header:
        remarks.doubts.append(
            "The first row looks like data, so the columns are numbered. If it holds their names, "
            "set the header line."
        )
    usual_mark = "," if separator == ";" else "."
    frame, mark = table_columns.build(
        grid, given.decimal or usual_mark, bool(given.decimal), remarks
    )
    found = Format(encoding, separator, mark, grid.header, sheet)
    skipped = {reason: sorted(lines) for reason, lines in remarks.skipped.items()}
    return Table(frame, found, sheets, skipped, tuple(remarks.doubts))


def to_csv(frame: pd.DataFrame) -> bytes:
    """CSV for a spreadsheet. Text that it would run as a formula gets an apostrophe in front."""
    safe = frame.rename(columns=_as_text)
    for name in safe.select_dtypes(exclude=["number", "bool"]):
        safe[name] = safe[name].map(_as_text, na_action="ignore")
    return safe.to_csv(index=False).encode("utf-8-sig")


def _as_text(value: object) -> str:
    return re.sub(r"^(?=[=+\-@\t\r])(?!-?[0-9.]+$)", "'", str(value))
