"""Turns a file's bytes into numbered rows of text."""

import csv
import io
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Any

import chardet

from mlviz.errors import InputError

Row = tuple[int, list[str]]
"""A line number, counted from 1, and the cells on that line."""

TYPED = "\0"
"""Opens a cell that a workbook holds as a number. Neither XML nor a decoded text can contain it."""

MOST_BYTES, MOST_UNPACKED_BYTES = 20 * 2**20, 40 * 2**20
MOST_ROWS, MOST_COLUMNS = 200_000, 1_000
MOST_LINES = MOST_ROWS + 1  # with the header
TOO_MANY_ROWS = f"The table has more than {MOST_ROWS:,} rows. Save a sample of it, and load that."

ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "utf-16-le": "UTF-16 LE",
    "utf-16-be": "UTF-16 BE",
    "utf-32": "UTF-32",
    "ascii": "ASCII",
    "cp1252": "Windows Western",
    "cp1250": "Windows Central European",
    "cp1251": "Windows Cyrillic",
    "cp1253": "Windows Greek",
    "cp1254": "Windows Turkish",
    "cp1255": "Windows Hebrew",
    "cp1256": "Windows Arabic",
    "cp932": "Japanese",
    "gb18030": "Chinese",
    "cp949": "Korean",
}
# Among equals the first wins: a comma is the likeliest to be part of a value.
SEPARATORS = {"\t": "Tab", ";": "Semicolon", "|": "Bar", ",": "Comma", " ": "Spaces"}

SAVE_AGAIN = "Save the table as CSV or XLSX, and load that."
_OTHER_FILES = {
    b"%PDF": "a PDF",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"GIF8": "a picture",
    b"\x1f\x8b": "a compressed archive",
    b"\xd0\xcf\x11\xe0": "an old or password-protected Office file",
    b"{\\rtf": "rich text",
}
_OTHER_TEXTS = {"JSON": ("{", "[{", "[[", "[\n", "[\r"), "a web page or XML": ("<!", "<?", "<html")}
_SAMPLE_ROWS, _SAMPLE_CHARACTERS = 100, 500_000


def is_workbook(content: bytes) -> bool:
    """Refuses what cannot be a table at all."""
    if len(content) > MOST_BYTES:
        raise InputError(f"The file is over {MOST_BYTES >> 20} MB. Save fewer rows or columns.")
    if not content:
        raise InputError("The file is empty.")
    for signature, kind in _OTHER_FILES.items():
        if content.startswith(signature):
            raise InputError(f"This file is {kind}. {SAVE_AGAIN}")
    return content.startswith(b"PK\x03\x04")


def decode(content: bytes, encoding: str | None) -> tuple[str, str]:
    """The text, and the encoding that it was read with."""
    if encoding is None:
        encoding = chardet.detect(
            content, include_encodings=ENCODINGS, max_bytes=MOST_BYTES, compat_names=False
        )["encoding"]
    if encoding is None:
        raise InputError(f"This file does not look like text. {SAVE_AGAIN}")
    try:
        text = content.decode(encoding).lstrip("\ufeff").rstrip("\x1a")
    except (UnicodeError, LookupError) as error:
        label = ENCODINGS.get(encoding, encoding)
        raise InputError(f"The file is not {label} text. Choose another encoding.") from error
    if "\0" in text:
        raise InputError(f"The file is damaged, or its encoding is another one. {SAVE_AGAIN}")
    for kind, openings in _OTHER_TEXTS.items():
        if text[:100].lstrip().startswith(openings):
            raise InputError(f"This file is {kind}. {SAVE_AGAIN}")
    return text, encoding


def find_separator(text: str) -> str:
    """The one that splits most lines alike. csv.Sniffer trips on titles and decimal commas."""

    def agreement(separator: str) -> float:
        rows = islice(_reader(text[:_SAMPLE_CHARACTERS], separator), _SAMPLE_ROWS)
        try:
            widths = [len(row) for row in rows if any(row)]
        except csv.Error:
            return 0
        split = Counter(width for width in widths if width > 1)
        share = max(split.values(), default=0) / (len(widths) or 1)
        # Titles and labels have spaces too, so these only count when nothing else does.
        return min(share, 0.3) * (share > 0.7) if separator == " " else share

    best = max(SEPARATORS, key=agreement)
    return best if agreement(best) else ","


def text_rows(text: str, separator: str) -> Iterator[Row]:
    _check_length(text, separator)
    reader, line = _reader(text, separator), 1
    has_odd_quote = text.count('"') % 2 == 1
    unclosed = "Line {:,} opens a quotation mark that is not closed. Close it or remove it."
    try:
        for cells in reader:
            if has_odd_quote and reader.line_num > line:
                raise InputError(unclosed.format(line))
            yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        too_long = f"Line {line:,} has a value too long for a table. {SAVE_AGAIN}"
        raise InputError(unclosed.format(line) if has_odd_quote else too_long) from error


def _check_length(text: str, separator: str) -> None:
    """Counting the lines that hold a value is much quicker than reading them."""
    if max(text.count("\n"), text.count("\r")) < MOST_LINES:
        return
    with suppress(csv.Error):  # reading them will name the line
        filled = (True for cells in _reader(text, separator) if any(cells))
        if any(islice(filled, MOST_LINES, None)):
            raise InputError(TOO_MANY_ROWS)


def _reader(text: str, separator: str) -> Any:
    # StringIO would hold four bytes for every character.
    lines = io.TextIOWrapper(io.BytesIO(text.encode()), "utf-8", newline="")
    return csv.reader(lines, delimiter=separator, skipinitialspace=True)


def extent(cells: list[str]) -> int:
    """The number of cells up to the last one that holds something."""
    return next((i for i in range(len(cells), 0, -1) if cells[i - 1].strip()), 0)


def fit(cells: list[str], width: int) -> list[str]:
    return cells if len(cells) == width else (cells + [""] * width)[:width]


def check_width(width: int) -> None:
    if width > MOST_COLUMNS:
        raise InputError(f"The table has more than {MOST_COLUMNS:,} columns. Save fewer of them.")
