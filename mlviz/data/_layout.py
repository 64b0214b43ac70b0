"""Finds the header and the rows of data among titles, notes and empty lines."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, islice

import numpy as np
import pandas as pd

from mlviz.data import _words
from mlviz.data._words import Words
from mlviz.data.table_files import MOST_ROWS, TOO_MANY_ROWS, Row, check_width, extent, fit
from mlviz.errors import InputError

_HEAD_ROWS, _BATCH_CELLS, _MOST_EMPTY_LINES = 100, 200_000, 1_100_000
_TOTALS = ("total", "totals", "grand total", "sum", "average", "mean")


@dataclass
class Remarks:
    skipped: dict[str, list[int]] = field(default_factory=dict)
    doubts: list[str] = field(default_factory=list)

    def skip(self, reason: str, lines: Iterable[int]) -> None:
        for line in lines:
            self.skipped.setdefault(reason, []).append(int(line))


@dataclass(frozen=True)
class Grid:
    names: list[str]
    """Empty where the header gives none."""
    header: int
    lines: np.ndarray
    codes: np.ndarray
    """For each cell, its place in `words`."""
    words: Words


def arrange(rows: Iterable[Row], header: int | None, remarks: Remarks) -> Grid:
    """`header` is a line number, 0 for none, or None to find it."""
    filled = _filled(rows, header or 0, remarks)
    head = list(islice(filled, _HEAD_ROWS))
    if not head:
        raise InputError("There is no table here: no line holds a value.")
    if header and head[0][0] != header:
        raise InputError(f"Line {header:,} is empty, so it cannot be the header.")
    if not header:
        start = _first_row(head)
        remarks.skip("above the header", (line for line, _ in head[:start]))
        head = head[start:]
    if header is None:
        header = head[0][0] if _has_header(head) else 0
    names = _words.as_shown(_words.tidy(head.pop(0)[1])).tolist() if header else []
    usual = Counter(extent(cells) for _, cells in head).most_common(1)[0][0] if head else 0
    width = len(names) if header else max(usual, len(head[0][1]))
    if header and usual == width + 1 and _are_row_names([cells[0] for _, cells in head]):
        names, width = ["", *names], usual

    lines, codes, words = _gather(chain(head, filled), width, remarks)
    grid = Grid(names or [""] * width, header, lines, codes, words)
    keep = _data_rows(grid, remarks)
    if not keep.any():
        raise InputError("The table has a header but no rows under it.")
    if keep.sum() > MOST_ROWS:
        raise InputError(TOO_MANY_ROWS)
    return grid if keep.all() else Grid(grid.names, header, lines[keep], codes[keep], words)


def _filled(rows: Iterable[Row], first: int, remarks: Remarks) -> Iterator[Row]:
    count = 0
    for line, cells in rows:
        if not "".join(cells).strip():
            remarks.skip("empty", [line])
        elif line < first:
            remarks.skip("above the header", [line])
        else:
            count += 1
            check_width(extent(cells))
            yield line, cells
        if line - count > _MOST_EMPTY_LINES:
            raise InputError(TOO_MANY_ROWS)


def _kinds(head: list[Row]) -> tuple[np.ndarray, Words]:
    width = max(extent(cells) for _, cells in head)
    return _encode([_words.tidy([c for _, cells in head for c in fit(cells, width)])], width)


def _first_row(head: list[Row]) -> int:
    """Titles are narrower than the table, or have gaps that the header under them has not."""
    codes, words = _kinds(head)
    filled = (words.text != "").to_numpy()[codes]
    has_number = words.is_number[codes].any(axis=1)
    extents = [extent(cells) for _, cells in head]
    wide = [width for width in reversed(extents) if width > 1]
    usual = Counter(wide).most_common(1)[0][0] if wide else 1
    for row in range(len(head) - 1):
        is_comment = head[row][1][0].startswith("# ") and not has_number[row + 1]
        header_follows = (
            filled[row + 1].sum() > filled[row].sum()
            and not has_number[row + 1]
            and has_number[row + 2 :].any()
        )
        # A narrow line right above numbers is their header, and the separator is at fault.
        is_title = extents[row] <= usual / 2 and (extents[row] == 1 or not has_number[row + 1])
        is_title |= extents[row] <= usual / 2 and extents[row + 1] < usual
        if not (is_comment or is_title or header_follows):
            return row
    return len(head) - 1


def _has_header(head: list[Row]) -> bool:
    codes, words = _kinds(head)
    first, body = codes[0], codes[1:][(codes[1:] != codes[0]).any(axis=1)]
    numeric = words.is_number[body].sum(axis=0) > words.is_word[body].sum(axis=0)
    if (words.is_word[first] & numeric).any() or not len(body):
        return not words.is_number[first].all()
    recurs = (body == first).any(axis=0)
    if not numeric.any():
        return bool(recurs.mean() < 0.5)
    # Numbers can be names too: years, or the 0, 1, 2 of a data frame without names.
    values = words.numbers["."][first[words.is_number[first]]]
    counts_up = len(values) > 2 and values[0] == 0 and (np.diff(values) == 1).all()
    years, below = np.arange(1900, 2100), words.numbers["."][body[:, words.is_number[first]]]
    are_years = len(values) > 0 and np.isin(values, years).all() and not np.isin(below, years).all()
    return bool((counts_up or are_years) and not recurs[words.is_word[first]].any())


def _are_row_names(cells: list[str]) -> bool:
    """R counts the rows in a first column that has no place in the header."""
    return len(cells) > 2 and cells == [str(number + 1) for number in range(len(cells))]


def _gather(
    rows: Iterable[Row], width: int, remarks: Remarks
) -> tuple[np.ndarray, np.ndarray, Words]:
    """Packs the cells batch by batch: as Python strings they would take 30 times the file."""
    lines, short, long = [], [], []
    batches, batch = [], []
    for line, cells in rows:
        if len(cells) > width and extent(cells) > width:
            long.append(line)
            continue
        if len(cells) == 1 < width:
            remarks.skip("a title or a note", [line])
            continue
        if len(cells) < width:
            short.append(line)
        lines.append(line)
        batch += fit(cells, width)
        if len(batch) > _BATCH_CELLS:
            batches.append(_words.tidy(batch))
            batch = []
    if len(long) > max(1, len(lines) / 10) or (long and not lines):
        raise InputError(
            f"Line {long[0]:,} has more values than the {width:,} of the header, and so have "
            f"{len(long) - 1:,} other lines. Check the separator and the header line. Values that "
            "hold the separator, such as decimal commas, need quotation marks."
        )
    remarks.skip("more values than the header", long)
    if short:
        remarks.doubts.append(
            f"Lines with fewer values than the header: {len(short):,}, first line {short[0]:,}. "
            "Their last columns count as missing."
        )
    return np.array(lines, dtype=int), *_encode([*batches, _words.tidy(batch)], width)


def _encode(batches: list[pd.Series], width: int) -> tuple[np.ndarray, Words]:
    """Each batch's distinct cells are interpreted once, and the cells become indices.

    Batches share no indices: one hash table of a whole file's cells would take ten times its size.
    """
    codes, texts, offset = [], [], 0
    while batches:
        indices, distinct = batches.pop(0).factorize()
        codes.append(indices.astype(np.int32) + offset)
        texts.append(pd.Series(distinct))
        offset += len(distinct)
    cells = np.concatenate(codes).reshape(-1, width)
    return cells, _words.interpret(pd.concat(texts, ignore_index=True))


def _data_rows(grid: Grid, remarks: Remarks) -> np.ndarray:
    codes, words = grid.codes, grid.words
    if not len(codes):
        return np.zeros(0, dtype=bool)
    is_number, is_word = words.is_number[codes], words.is_word[codes]
    filled = (words.text != "").to_numpy()[codes].sum(axis=1)
    repeated = words.text.isin(grid.names).to_numpy()[codes].all(axis=1) & bool(grid.header)
    for row in np.flatnonzero(repeated)[: _HEAD_ROWS * 10]:
        repeated[row] = words.text[codes[row]].tolist() == grid.names

    numeric = is_number.sum(axis=0) > is_word[~repeated].sum(axis=0)
    strays = is_word[:, numeric].sum(axis=1)
    opens_uniquely = ~words.text.take(codes[:, 0]).duplicated(keep=False).to_numpy()
    is_lone = (filled == 1) & is_word[:, 0] & (codes.shape[1] > 2) & opens_uniquely
    is_note = is_lone | (~is_number.any(axis=1) & ((strays > 1) | (strays == filled)))
    is_note &= codes.shape[1] > 1

    # Such as a row of units that has only dashes.
    is_void = ~np.where(numeric, is_number | is_word, ~words.is_missing[codes]).any(axis=1)
    is_void &= codes.shape[1] > 1
    is_note &= ~is_void

    is_total = np.zeros_like(is_note)
    last = np.flatnonzero(~(is_note | is_void))[-1:]
    for row in last:
        label = words.text[codes[row, 0]].lower().rstrip(":")
        is_total[row] = label in _TOTALS and opens_uniquely[row]
    remarks.skip("a repeated header", grid.lines[repeated])
    remarks.skip("a title or a note", grid.lines[is_note & ~repeated])
    remarks.skip("a total", grid.lines[is_total & ~repeated])
    remarks.skip("empty", grid.lines[is_void & ~repeated])
    return ~(repeated | is_note | is_total | is_void)
