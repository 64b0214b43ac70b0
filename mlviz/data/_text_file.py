"""Turns a text file into numbered rows of cells."""

import csv
import io
import re
from collections import Counter, deque
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Any

from mlviz.data import table_files
from mlviz.data.table_files import ENCODINGS, MOST_BYTES, SAVE_AGAIN, SEPARATORS, Row
from mlviz.errors import InputError

_OTHER_TEXTS = {"JSON": ("{", "[{", "[[", "[\n", "[\r"), "a web page or XML": ("<!", "<?", "<html")}
_SAMPLE_ROWS, _SAMPLE_CHARACTERS = 100, 500_000
_WIDE_GAP = re.compile(r"[ \t]{2,}")
_NUMBER = r"[-+]?[0-9]*[.,]?[0-9]+"
# Not 1 200, which is one number in much of the world.
_TWO_NUMBERS = re.compile(rf"(?<!\S){_NUMBER}(  +| (?![0-9]{{3}}\b)){_NUMBER}(?!\S)")
_UNCLOSED = "Line {:,} opens a quotation mark that is not closed. Close it or remove it."


def decode(content: bytes, encoding: str | None) -> tuple[str, str]:
    """The text, and the encoding that it was read with."""
    if encoding is None:
        import chardet  # only now, since it takes 2 MB and most visitors bring no file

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
    sample = "".join(islice(lines(text[:_SAMPLE_CHARACTERS]), 10 * _SAMPLE_ROWS))
    shares = {separator: _agreement(sample, separator) for separator in SEPARATORS}
    # Titles and labels have spaces too, so these only count when nothing else does.
    spaces = max(" ", "  ", key=shares.__getitem__)
    weights = shares | {" ": 0, "  ": 0, spaces: 0.3 * (shares[spaces] > 0.7)}
    best = max(weights, key=weights.__getitem__)
    if best == "\t" and weights[spaces]:
        # Tabs may also just line the columns up, with or without the help of spaces.
        is_mixed = shares[spaces] == shares[best] and _TWO_NUMBERS.search(sample)
        if is_mixed or (shares[spaces] > shares[best] and ("\t\t" in sample or "  " in sample)):
            return spaces
    return best if weights[best] else ","


def _agreement(sample: str, separator: str) -> float:
    width = table_files.extent if " " in separator else len
    try:
        rows = islice(_reader(sample, separator), _SAMPLE_ROWS)
        widths = [width(row) for row in rows if any(row)]
    except csv.Error:
        return 0
    if " " in separator and widths[1:] and 1 < widths[0] == widths[1] - 1:
        widths[0] += 1  # R's header has no name for the rows' names.
    split = Counter(width for width in widths if width > 1)
    return max(split.values(), default=0) / (len(widths) or 1)


def rows(text: str, separator: str, doubts: list[str]) -> Iterator[Row]:
    _check_length(text, separator)
    reader, line = _reader(text, separator), 1
    behind, passed, is_doubted = None, 0, False
    try:
        for cells in reader:
            if reader.line_num > line:
                behind = behind or lines(text)
                deque(islice(behind, line - 1 - passed), maxlen=0)
                spanned, passed = list(islice(behind, reader.line_num - line + 1)), reader.line_num
                _check_quotes(spanned, line, separator)
                if not is_doubted and (is_doubted := _look_like_rows(spanned, separator)):
                    doubts.append(
                        f"A quotation mark on line {line:,} joins {len(spanned):,} lines into one "
                        "row. If they are rows of their own, remove the mark from the file."
                    )
            yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        too_long = f"Line {line:,} has a value too long for a table. {SAVE_AGAIN}"
        raise InputError(_UNCLOSED.format(line) if reader.line_num > line else too_long) from error


def _check_quotes(spanned: list[str], line: int, separator: str) -> None:
    """A value of several lines ends at its closing mark. A stray mark has no such partner."""
    row = "".join(spanned)
    unpadded = row if " " in separator else re.sub('" +', '"', row)
    try:
        list(_reader(unpadded, separator, strict=True))
    except csv.Error as error:
        raise InputError(_UNCLOSED.format(line)) from error


def _look_like_rows(spanned: list[str], separator: str) -> bool:
    widths = Counter(len(line.split(separator.strip(" ") or None)) for line in spanned)
    width, count = widths.most_common(1)[0]
    return width > 1 and count >= 0.8 * len(spanned)


def _check_length(text: str, separator: str) -> None:
    """Counting the lines that hold a value is much quicker than reading them."""
    if max(text.count("\n"), text.count("\r")) < table_files.MOST_LINES:
        return
    with suppress(csv.Error):  # reading them will name the line
        filled = (True for cells in _reader(text, separator) if any(cells))
        if any(islice(filled, table_files.MOST_LINES, None)):
            raise InputError(table_files.TOO_MANY_ROWS)


def lines(text: str) -> Iterator[str]:
    # StringIO would hold four bytes for every character.
    return io.TextIOWrapper(io.BytesIO(text.encode()), "utf-8", newline="")


def _reader(text: str, separator: str, strict: bool = False) -> Any:
    source = lines(text)
    if separator == " ":
        source = (line.replace("\t", " ") for line in source)
    elif separator == "  ":
        source, separator = (_WIDE_GAP.sub("\t", line.lstrip(" \t")) for line in source), "\t"
    return csv.reader(source, delimiter=separator, skipinitialspace=True, strict=strict)
