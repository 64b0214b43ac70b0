"""Finds the rows of data among titles, headers, notes and empty lines."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, islice

import numpy as np

from mlviz.data import _header, _words, room
from mlviz.data._words import Words
from mlviz.data.table_files import MOST_ROWS, TOO_MANY_ROWS, Row, Source, check_width, extent, fit
from mlviz.errors import InputError

_HEAD_ROWS, _BATCH_CELLS, _MOST_EMPTY_LINES = 100, 200_000, 1_100_000
_CELL_BYTES = 10  # what a gathered cell has yet to take, on its way into a column
_WORD_BYTES = 30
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
    roles: dict[int, str] = field(default_factory=dict)
    """What the header says that a column is for, by its place."""


@dataclass(frozen=True)
class Hints:
    """What is known before the rows are read."""

    header: int | None = None
    """A line number, 0 for none, or None to find it."""
    missing: Sequence[str] | None = None
    known: Mapping[str, bool] = field(default_factory=dict)
    """The names to expect, and whether each is that of a column of numbers."""
    has_loose_commas: bool = False
    """Then a value more than the header has is likelier a decimal comma than a row's name."""


def arrange(source: Source, hints: Hints, remarks: Remarks) -> Grid:
    if source.names is None:
        grid = _found(source.rows, hints, remarks)
        keep = _data_rows(grid, hints, remarks)
    else:
        grid = Grid(source.names, 0, *_gather(source.rows, len(source.names) or 1, hints, remarks))
        keep = np.ones(len(grid.lines), dtype=bool)
    if not keep.any():
        raise InputError("The table has a header but no rows under it.")
    if keep.sum() > MOST_ROWS:
        raise InputError(TOO_MANY_ROWS)
    return grid if keep.all() else replace(grid, lines=grid.lines[keep], codes=grid.codes[keep])


def _found(rows: Iterable[Row], hints: Hints, remarks: Remarks) -> Grid:
    header = hints.header
    filled = _filled(rows, header or 0, remarks)
    head = list(islice(filled, _HEAD_ROWS))
    if not head:
        raise InputError("There is no table here: no line holds a value.")
    if header and head[0][0] != header:
        raise InputError(f"Line {header:,} is empty, so it cannot be the header.")
    if not header:
        start, has_header = _header.find(head, hints.known)
        remarks.skip("above the header", (line for line, _ in head[:start]))
        head = head[start:]
        header = head[0][0] if has_header and header is None else 0

    names: list[str] = []
    roles: dict[int, str] = {}
    if header:
        top = _header.read(head, hints.known, hints.has_loose_commas)
        names, roles = top.names, top.roles
        remarks.doubts += top.doubts
        remarks.skip(top.reason, (line for line, _ in head[1 : top.height]))
        head = head[top.height :]
    width = len(names) if header else max(_header.usual_width(head), len(head[0][1]))
    cells = _gather(chain(head, filled), width, hints, remarks)
    return Grid(names or [""] * width, header, *cells, roles)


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


def _gather(
    rows: Iterable[Row], width: int, hints: Hints, remarks: Remarks
) -> tuple[np.ndarray, np.ndarray, Words]:
    """Packs the cells batch by batch: as Python strings they would take 30 times the file."""
    lines, short, long = [], [], []
    encoder, batch = _words.Encoder(), []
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
            encoder.add(_words.tidy(batch))
            batch = []
            room.give_way()
            # Short lines are filled up, so a small file can still make a huge table.
            room.take(encoder.cells * _CELL_BYTES + encoder.distinct * _WORD_BYTES)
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
    encoder.add(_words.tidy(batch))
    return np.array(lines, dtype=int), *encoder.finish(width, hints.missing)


def _data_rows(grid: Grid, hints: Hints, remarks: Remarks) -> np.ndarray:
    codes, words = grid.codes, grid.words
    if not len(codes):
        return np.zeros(0, dtype=bool)
    is_number, is_word = words.is_number[codes], words.is_word[codes]
    filled = (words.text != "").to_numpy()[codes].sum(axis=1)
    repeated = words.text.isin(grid.names).to_numpy()[codes].all(axis=1) & bool(grid.header)
    for row in np.flatnonzero(repeated)[: _HEAD_ROWS * 10]:
        repeated[row] = words.text[codes[row]].tolist() == grid.names

    numeric = is_number.sum(axis=0) > is_word[~repeated].sum(axis=0)
    numeric &= [hints.known.get(name, True) for name in grid.names]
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
