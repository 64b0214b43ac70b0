"""Turns a sheet of an XLSX, XLSB, XLS or ODS workbook into rows of text."""

import io
import zipfile
from collections.abc import Iterator
from itertools import islice
from typing import Any

from mlviz.data import table_files
from mlviz.data.table_files import Row, SheetError, Source
from mlviz.errors import InputError

_SAMPLE_ROWS, _WORDS_TO_A_NUMBER = 200, 5


def read(content: bytes, sheet: str | None) -> Source:
    import python_calamine as calamine

    try:
        _check_unpacked_size(content)
        book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(content))
        pages = [
            page for page in book.sheets_metadata if page.typ == calamine.SheetTypeEnum.WorkSheet
        ]
        shown = [page.name for page in pages if page.visible == calamine.SheetVisibleEnum.Visible]
        names = tuple(dict.fromkeys(shown + [page.name for page in pages]))
        if not names:
            raise InputError("The workbook has no sheet with cells.")
        if sheet not in (None, *names):
            raise SheetError(f"The workbook has no sheet named “{sheet}”.", names)
        doubts: tuple[str, ...] = ()
        if sheet is None:
            sheet, doubts = _likely_sheet(book, shown or list(names))
        return Source(_rows(book.get_sheet_by_name(sheet)), None, sheet, names, doubts)
    except calamine.PasswordError as error:
        raise InputError("This workbook has a password. Save a copy without one.") from error
    except (calamine.CalamineError, zipfile.BadZipFile) as error:
        if "Cell limit" in str(error):
            raise InputError(
                "A sheet is too large, or has a stray cell far from its table. "
                f"{table_files.SAVE_AGAIN}"
            ) from error
        raise InputError(
            "This file is damaged, locked or far too large, or is no XLSX, XLS or ODS workbook. "
            f"{table_files.SAVE_AGAIN}"
        ) from error


def _check_unpacked_size(content: bytes) -> None:
    if content.startswith(b"PK"):
        parts = zipfile.ZipFile(io.BytesIO(content)).infolist()
        if sum(part.file_size for part in parts) > table_files.MOST_UNPACKED_BYTES:
            raise InputError(
                f"Unpacked, the workbook is over {table_files.MOST_UNPACKED_BYTES >> 20} MB. "
                "Save the sheet as CSV, and load that."
            )


def _likely_sheet(book: Any, names: list[str]) -> tuple[str, tuple[str, ...]]:
    """The first that holds about as much as any. Notes and lists of columns hold few numbers."""
    if len(names) == 1:
        return names[0], ()
    sizes = {name: _size(book.get_sheet_by_name(name)) for name in names}
    sheet = next(name for name in names if 2 * sizes[name] >= max(sizes.values()))
    filled = sum(size > 0 for size in sizes.values())
    doubt = f"The sheet “{sheet}” is in use, one of {filled:,}. “Read as” has the others."
    return sheet, (doubt,) * (filled > 1)


def _size(page: Any) -> float:
    sample = [row for row in page.to_python(nrows=_SAMPLE_ROWS) if row.count("") < len(row)]
    words = sum(cell != "" for row in sample for cell in row if isinstance(cell, str))
    numbers = sum(not isinstance(cell, str) for row in sample for cell in row)
    has_more = len(sample) == _SAMPLE_ROWS
    return (words + _WORDS_TO_A_NUMBER * numbers) * (page.height / _SAMPLE_ROWS if has_more else 1)


def _rows(page: Any) -> Iterator[Row]:
    if not page.height:
        return
    table_files.check_width(page.width)
    if page.height > table_files.MOST_LINES:
        filled = (True for values in page.iter_rows() if values.count("") < len(values))
        if any(islice(filled, table_files.MOST_LINES, None)):
            raise InputError(table_files.TOO_MANY_ROWS)
    for line, values in enumerate(page.iter_rows(), start=1):
        is_empty = values.count("") == len(values)
        yield line, [] if is_empty else list(map(table_files.as_cell, values))
