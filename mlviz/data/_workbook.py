"""Turns a sheet of an XLSX workbook into numbered rows of text."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from datetime import datetime
from typing import Any

from mlviz.data import table_files
from mlviz.data.table_files import Row
from mlviz.errors import InputError

# Only those that state their own place: without it, their neighbours' places would shift.
_EMPTY_CELL = re.compile(rb'<c r="[^<>]*+(?:(?<=/)>|></c>)')
_EMPTY_ROW = re.compile(rb'<row r="[^<>]*+(?:(?<=/)>|></row>)')
_FILLED_ROW_END = re.compile(rb"</(?:is>|v>(?<!<v></v>))</c></row>")
_STATED_SIZE = re.compile(rb'(?<=dimension ref=")[^"]*')
_LAST_LINE = 2**20  # of any spreadsheet


def rows(content: bytes, sheet: str | None) -> tuple[Iterator[Row], str, tuple[str, ...]]:
    """The rows of a sheet, by default the first with a table; its name; and all the names."""
    import openpyxl

    try:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", module="openpyxl")
            book = openpyxl.load_workbook(_trimmed(content), read_only=True, data_only=True)
            pages = sorted(book.worksheets, key=lambda page: page.sheet_state != "visible")
            names = tuple(page.title for page in pages)
            if sheet is not None and sheet not in names:
                raise InputError(f"The workbook has no sheet named “{sheet}”.")
            for name in names if sheet is None else [sheet]:
                filled = _filled_rows(book[name])
                if sum(len(cells) > 1 for cells in filled.values()) > 1:
                    break
            return _with_gaps(filled), name, names
    except InputError:
        raise
    except Exception as error:  # openpyxl lets through whatever its zip and XML readers raise
        raise InputError(
            f"This file is damaged, or is no XLSX workbook. {table_files.SAVE_AGAIN}"
        ) from error


def _trimmed(content: bytes) -> io.BytesIO:
    """Without the cells that have only a format. openpyxl would build every row out to them."""
    trimmed = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(content)) as source,
        zipfile.ZipFile(trimmed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as copy,
    ):
        if sum(part.file_size for part in source.infolist()) > table_files.MOST_UNPACKED_BYTES:
            raise InputError(
                f"Unpacked, the workbook is over {table_files.MOST_UNPACKED_BYTES >> 20} MB. "
                "Save the sheet as CSV, and load that."
            )
        for name in source.namelist():
            part = source.read(name)
            copy.writestr(name, _trimmed_sheet(part) if "worksheets/" in name else part)
    return trimmed


def _trimmed_sheet(xml: bytes) -> bytes:
    """It states its height as the rows that hold a value, so a long one is refused unread."""
    xml = _EMPTY_ROW.sub(b"", _EMPTY_CELL.sub(b"", xml))
    height = sum(1 for _ in _FILLED_ROW_END.finditer(xml))
    return _STATED_SIZE.sub(b"A1:A%d" % max(height, 1), xml, count=1)


def _filled_rows(page: Any) -> dict[int, list[str]]:
    if (page.max_row or 0) > table_files.MOST_LINES:
        raise InputError(table_files.TOO_MANY_ROWS)
    page.reset_dimensions()  # Or openpyxl would stop at the stated size.
    filled = {}
    for line, values in enumerate(page.iter_rows(values_only=True), start=1):
        cells = [_as_text(value) for value in values]
        if width := table_files.extent(cells):
            table_files.check_width(width)
            filled[line] = cells[:width]
        if len(filled) > table_files.MOST_LINES or line > _LAST_LINE:
            raise InputError(table_files.TOO_MANY_ROWS)
    return filled


def _with_gaps(filled: dict[int, list[str]]) -> Iterator[Row]:
    """Every line down to the last that holds a value."""
    width = max(map(len, filled.values()), default=0)
    for line in range(1, max(filled, default=0) + 1):
        yield line, table_files.fit(filled.pop(line), width) if line in filled else []


def _as_text(value: object) -> str:
    if isinstance(value, datetime):
        return str(value).removesuffix(" 00:00:00")
    if isinstance(value, float):  # A whole number reads alike under either decimal mark.
        return f"{table_files.TYPED}{value}"
    return "" if value is None else str(value)
