"""Reads tables as people save them, and writes tables that are safe to open."""

import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

import pandas as pd

from mlviz.data import (
    _arff,
    _binary_file,
    _header,
    _layout,
    _text_file,
    room,
    table_columns,
    table_files,
)
from mlviz.data.table_files import SheetError, Source
from mlviz.errors import InputError

__all__ = ["Format", "Table", "as_typed", "load", "read_table", "to_csv"]

_FORMULA = re.compile(r"^(?=[=+\-@\t\r])")
# A spreadsheet runs no signed number, phone number or lone dash.
_HARMLESS = re.compile(r"[-+][0-9.,'’ $€£¥]*([eE][-+]?[0-9]+|%)?|--")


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
    missing: tuple[str, ...] | None = None
    """The texts that mark a missing value, besides a blank."""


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
    kind: str = table_files.TEXT
    """One of "text", "workbook", "ARFF", "Stata" and "SPSS"."""
    target: str | None = None
    """The column to predict, where the file says so."""
    aside: tuple[str, ...] = ()
    """The columns that the file marks as no features."""


def read_table(content: bytes, name: str) -> pd.DataFrame:
    """The table in a text file, a workbook, or an ARFF, Stata or SPSS file. Warns if in doubt.

    `load` also lists the skipped lines, and takes corrections.
    """
    table = load(content, name)
    for doubt in table.doubts:
        warnings.warn(doubt, stacklevel=2)
    return table.frame


def load(
    content: bytes, name: str, format: Format | None = None, like: pd.DataFrame | None = None
) -> Table:
    """The table, and what was understood. The content decides the file's type, not its name.

    For new rows, give the table that a model learned from as `like`. Its columns of text then stay
    text, so that the code `01` does not become the number 1.
    """
    given, remarks = format or Format(), _layout.Remarks()
    with _blaming(name):
        if given.decimal not in (None, *table_columns.MARKS):
            raise InputError("The decimal mark must be a point or a comma.")
        kind, found, source = _open(content, given, remarks)
    with _blaming(name, source.sheets):
        grid = _layout.arrange(source, _hints(content, given, found, like), remarks)
        if given.header is None and source.names is None and not grid.header:
            remarks.doubts.append(
                "The first row looks like data, so the columns are numbered. If it holds their "
                "names, set the header line."
            )
        mark = given.decimal or ("," if found.separator == ";" else ".")
        rules = table_columns.Rules(mark, bool(given.decimal), given.missing, like)
        frame, mark, missing = table_columns.build(grid, rules, remarks)

    header = grid.header if source.names is None else None
    found = replace(found, decimal=mark, header=header, missing=missing)
    skipped = {reason: sorted(lines) for reason, lines in remarks.skipped.items()}
    names = table_columns.names(grid).items() if grid.roles else ()
    roles = {name: grid.roles.get(place) for place, name in names}
    target = next((name for name in roles if roles[name] == _header.TARGET), None)
    aside = tuple(name for name in roles if roles[name] == _header.ASIDE)
    return Table(frame, found, source.sheets, skipped, tuple(remarks.doubts), kind, target, aside)


def as_typed(
    content: bytes, name: str, format: Format | None = None, like: pd.DataFrame | None = None
) -> pd.DataFrame:
    """The rows and columns of `load`, with each cell as the text that the file holds."""
    given, remarks = format or Format(), _layout.Remarks()
    with _blaming(name):
        _, found, source = _open(content, given, remarks)
        grid = _layout.arrange(source, _hints(content, given, found, like), remarks)
    return table_columns.as_typed(grid)


@contextmanager
def _blaming(name: str, sheets: tuple[str, ...] = ()) -> Iterator[None]:
    try:
        yield
    except room.NoRoomError:
        raise
    except InputError as error:
        if sheets := getattr(error, "sheets", sheets):
            remedy = " “Read as” has the workbook's other sheets." * (len(sheets) > 1)
            raise SheetError(f"{name}: {error}{remedy}", sheets) from error
        raise InputError(f"{name}: {error}") from error


def _open(content: bytes, given: Format, remarks: _layout.Remarks) -> tuple[str, Format, Source]:
    """The file's kind, how it is written, and its rows."""
    kind = table_files.kind_of(content)
    if kind != table_files.TEXT:
        source = _binary_file.read(content, kind, given.sheet)
        remarks.doubts += source.doubts
        return kind, Format(sheet=source.sheet), source
    room.take(table_files.reading_bytes(len(content)))
    text, encoding = _text_file.decode(content, given.encoding)
    if not (given.encoding or encoding.startswith("utf") or text.isascii()):
        remarks.doubts.append(
            f"The file does not state its encoding, and is read as "
            f"{table_files.ENCODINGS[encoding]}. If letters look wrong, set the encoding."
        )
    if _arff.is_arff(text):
        return table_files.ARFF, Format(encoding), _arff.read(text)
    separator = given.separator or _text_file.find_separator(text)
    rows = _text_file.rows(text, separator, remarks.doubts)
    return kind, Format(encoding, separator), Source(rows)


def _hints(
    content: bytes, given: Format, found: Format, like: pd.DataFrame | None
) -> _layout.Hints:
    kinds = {} if like is None else like.dtypes
    known = {name: pd.api.types.is_numeric_dtype(kind) for name, kind in kinds.items()}
    has_loose_commas = found.separator == "," and b'"' not in content[:8]
    return _layout.Hints(given.header, given.missing, known, has_loose_commas)


def to_csv(frame: pd.DataFrame, decimal: str = ".") -> bytes:
    """CSV for a spreadsheet. Text that it would run as a formula gets an apostrophe in front.

    With a decimal comma, semicolons separate the values.
    """
    safe = frame.rename(columns=_as_text)
    for name in safe.select_dtypes(exclude=["number", "bool"]):
        safe[name] = safe[name].map(_as_text, na_action="ignore")
    separator = ";" if decimal == "," else ","
    return safe.to_csv(index=False, sep=separator, decimal=decimal).encode("utf-8-sig")


def _as_text(value: object) -> str:
    text = str(value)
    return text if _HARMLESS.fullmatch(text) else _FORMULA.sub("'", text)
