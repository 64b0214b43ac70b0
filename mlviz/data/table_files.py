"""Which kinds of table file there are, how large one may be, and the rows that each gives."""

from collections.abc import Iterable
from dataclasses import dataclass

from mlviz.errors import InputError

Row = tuple[int, list[str]]
"""A line number, counted from 1, and the cells on that line."""

TYPED = "\0"
"""Opens a cell that the file holds as a number. No other cell contains it."""

MOST_BYTES, MOST_UNPACKED_BYTES = 20 * 2**20, 40 * 2**20
MOST_ROWS, MOST_COLUMNS = 200_000, 1_000
MOST_CELLS = 10_000_000  # about as many as the largest CSV file can hold
MOST_LINES = MOST_ROWS + 1  # with the header
TOO_MANY_ROWS = f"The table has more than {MOST_ROWS:,} rows. Save a sample of it, and load that."
TOO_MANY_CELLS = f"The table has more than {MOST_CELLS:,} cells. Save fewer rows or columns."

WORKBOOK, STATA, SPSS, ARFF, TEXT = "workbook", "Stata", "SPSS", "ARFF", "text"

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
SEPARATORS = {
    "\t": "Tab",
    ";": "Semicolon",
    "|": "Bar",
    ",": "Comma",
    " ": "Spaces",
    "  ": "Two or more spaces",
}

SAVE_AGAIN = "Save the table as CSV or XLSX, and load that."
_OTHER_FILES = {
    b"%PDF": "a PDF",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"GIF8": "a picture",
    b"\x1f\x8b": "a compressed archive",
    b"{\\rtf": "rich text",
}
_LARGEST_PLAIN, _LONGEST_CELL = 1e15, 32_767
_OPENINGS = {
    WORKBOOK: (b"PK\x03\x04", b"\xd0\xcf\x11\xe0"),
    SPSS: (b"$FL2", b"$FL3"),
    # Before Stata 13: the format's number, the byte order, and then a 1.
    STATA: (b"<stata_dta>", *(bytes([n, order, 1]) for n in range(104, 116) for order in (1, 2))),
}


@dataclass(frozen=True)
class Source:
    rows: Iterable[Row]
    names: list[str] | None = None
    """Where the format states them. Every row is then data."""
    sheet: str | None = None
    sheets: tuple[str, ...] = ()
    doubts: tuple[str, ...] = ()


class SheetError(InputError):
    """One sheet is refused, and another of `sheets` may yet be read."""

    def __init__(self, message: str, sheets: Iterable[str]) -> None:
        super().__init__(message)
        self.sheets = tuple(sheets)


def kind_of(content: bytes) -> str:
    """ARFF counts as text here. Refuses what cannot be a table at all."""
    if len(content) > MOST_BYTES:
        raise InputError(f"The file is over {MOST_BYTES >> 20} MB. Save fewer rows or columns.")
    if not content:
        raise InputError("The file is empty.")
    for signature, kind in _OTHER_FILES.items():
        if content.startswith(signature):
            raise InputError(f"This file is {kind}. {SAVE_AGAIN}")
    return next((kind for kind, opening in _OPENINGS.items() if content.startswith(opening)), TEXT)


def reading_bytes(size: int) -> int:
    """The most memory that reading `size` bytes of text was seen to take, rounded up."""
    return 10_000_000 + 7 * size


def as_cell(value: object) -> str:
    """A value of a file that tells numbers, dates and words apart."""
    if isinstance(value, float):
        if value.is_integer() and abs(value) < _LARGEST_PLAIN:
            return str(int(value))  # which reads alike under either decimal mark
        return f"{TYPED}{value}" if value == value else ""
    if isinstance(value, str):
        return value.replace(TYPED, "")[:_LONGEST_CELL]
    return "" if value is None else str(value).removesuffix(" 00:00:00")


def extent(cells: list[str]) -> int:
    """The number of cells up to the last one that holds something."""
    return next((i for i in range(len(cells), 0, -1) if cells[i - 1].strip()), 0)


def fit(cells: list[str], width: int) -> list[str]:
    return cells if len(cells) == width else (cells + [""] * width)[:width]


def check_width(width: int) -> None:
    if width > MOST_COLUMNS:
        raise InputError(f"The table has more than {MOST_COLUMNS:,} columns. Save fewer of them.")


def check_size(rows: int, columns: int) -> None:
    check_width(columns)
    if rows > MOST_ROWS:
        raise InputError(TOO_MANY_ROWS)
    if rows * columns > MOST_CELLS:
        raise InputError(TOO_MANY_CELLS)
