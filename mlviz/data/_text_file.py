"""Turns a text file into numbered rows of cells."""

import csv
import io
import re
from collections import Counter, deque
from collections.abc import Iterable, Iterator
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
_STRAY = "A quotation mark on line {:,} is not closed, so it is read as part of its value."
_JOINED = (
    "A quotation mark on line {:,} joins {:,} lines into one row. If they are rows of their own, "
    "remove the mark from the file."
)
_HEADER_OF_R = re.compile(r'"[^"\r\n]*"( "[^"\r\n]*")+ *[\r\n]')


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
    first = list(islice(lines(text[:_SAMPLE_CHARACTERS]), 10 * _SAMPLE_ROWS))
    sample = "".join([line for line in first if not line.startswith("# ")] or first)
    if _HEADER_OF_R.match(sample):
        return " "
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
    try:
        rows = islice(_reader(lines(sample), separator), _SAMPLE_ROWS)
        widths = [len(row) for row in rows if any(row)]
    except csv.Error:
        return 0
    if " " in separator and widths[1:] and 1 < widths[0] == widths[1] - 1:
        widths[0] += 1  # R's header has no name for the rows' names.
    split = Counter(width for width in widths if width > 1)
    return max(split.values(), default=0) / (len(widths) or 1)


def rows(text: str, separator: str, doubts: list[str]) -> Iterator[Row]:
    """A quotation mark with no partner is a plain character, if its line then fits the table."""
    _check_length(text, separator)
    source, line, width = lines(text), 1, 0
    again: deque[str] = deque()
    spanned: list[str] = []
    found: dict[str, str] = {}

    def feed() -> Iterator[str]:
        while next_line := again.popleft() if again else next(source, ""):
            spanned.append(next_line)
            yield next_line

    reader = _reader(feed(), separator)
    while True:
        try:
            cells = next(reader)
        except StopIteration:
            break
        except csv.Error as error:
            if len(spanned) < 2:
                too_long = f"Line {line:,} has a value too long for a table. {SAVE_AGAIN}"
                raise InputError(too_long) from error
        if len(spanned) > 1 and _has_stray_mark(spanned, separator):
            cells = next(_reader(spanned[:1], separator, quoting=csv.QUOTE_NONE))
            if len(cells) != width:
                raise InputError(_UNCLOSED.format(line))
            found.setdefault("stray", _STRAY.format(line))
            again.extendleft(reversed(spanned[1:]))
            del spanned[1:]
            reader = _reader(feed(), separator)
        elif len(spanned) > 1 and _look_like_rows(spanned, separator):
            found.setdefault("joined", _JOINED.format(line, len(spanned)))
        yield line, cells
        line, width = line + len(spanned), len(cells) or width
        spanned.clear()
    doubts += found.values()


def _has_stray_mark(spanned: list[str], separator: str) -> bool:
    """A value of several lines ends at its closing mark, and hardly has a tab on each line."""
    unpadded = spanned if " " in separator else [re.sub('" +', '"', line) for line in spanned]
    try:
        list(_reader(unpadded, separator, strict=True))
    except csv.Error:
        return True
    return separator == "\t" and len(spanned) > 2 and all("\t" in line for line in spanned)


def _look_like_rows(spanned: list[str], separator: str) -> bool:
    widths = Counter(len(line.split(separator.strip(" ") or None)) for line in spanned)
    width, count = widths.most_common(1)[0]
    return width > 1 and count >= 0.8 * len(spanned)


def _check_length(text: str, separator: str) -> None:
    """Counting the lines that hold a value is much quicker than reading them."""
    if max(text.count("\n"), text.count("\r")) < table_files.MOST_LINES:
        return
    with suppress(csv.Error):  # reading them will name the line
        filled = (True for cells in _reader(lines(text), separator) if any(cells))
        if any(islice(filled, table_files.MOST_LINES, None)):
            raise InputError(table_files.TOO_MANY_ROWS)


def lines(text: str) -> Iterator[str]:
    # StringIO would hold four bytes for every character.
    return io.TextIOWrapper(io.BytesIO(text.encode()), "utf-8", newline="")


def _reader(source: Iterable[str], separator: str, **options: Any) -> Iterator[list[str]]:
    if separator == " ":
        source = (line.replace("\t", " ").rstrip(" \r\n") + "\n" for line in source)
    elif separator == "  ":
        source, separator = (_WIDE_GAP.sub("\t", line.strip()) + "\n" for line in source), "\t"
    return csv.reader(source, delimiter=separator, skipinitialspace=True, **options)
