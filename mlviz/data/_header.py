"""Finds the header among a file's first rows, and how many rows it takes."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field

import numpy as np

from mlviz.data import _words
from mlviz.data.table_files import Row, extent, fit

TARGET, ASIDE = "target", "aside"
ROW_NAME = "Row name"

_MOST_ROWS, _LONGEST_PREAMBLE, _MOST_WIDE_TITLES, _ENOUGH_ROWS = 4, 50, 2, 10
_YEARS = np.arange(1900, 2100)
_ORANGE_TYPE = re.compile(r"[cdst]|continuous|discrete|string|text|time|basket")
_ORANGE_FLAGS = re.compile(r"((class|meta|ignore|skip|weight|[cmiw]|-dc \S+|\S+=\S+) *)*")
_ORANGE_ROLES = dict.fromkeys(["class", "c"], TARGET)
_ORANGE_ROLES |= dict.fromkeys(["meta", "ignore", "skip", "weight", "m", "i", "w"], ASIDE)
# Its short header has both in the name, as in cD#species.
_ORANGE_PREFIX = re.compile(r"(?s)(?:([cmi]?)[CDST]?#)?(.*)")
_ORANGE_ROLE_PREFIX = re.compile(r"[cmi][CDST]#.")
# What SurveyMonkey and Qualtrics write under a question.
_SURVEY = re.compile(r'(Open-Ended )?Response$|\{"ImportId"')


@dataclass(frozen=True)
class Header:
    names: list[str]
    height: int = 1
    reason: str = "more of the header"
    """Why the rows after its first are skipped."""
    roles: dict[int, str] = field(default_factory=dict)
    doubts: list[str] = field(default_factory=list)


class _Cells:
    """What each cell of some rows holds."""

    def __init__(self, rows: list[Row]) -> None:
        self.extents = [extent(cells) for _, cells in rows]
        width = max(self.extents)
        texts = _words.tidy([cell for _, cells in rows for cell in fit(cells, width)])
        encoder = _words.Encoder()
        encoder.add(texts)
        self.codes, words = encoder.finish(width)
        self.text = words.text.to_numpy()[self.codes]
        self.filled = self.text != ""
        self.values = words.numbers["."][self.codes]
        self.is_number = words.is_number[self.codes] & ~np.isinf(self.values)  # "inf" names too
        self.is_word = words.is_word[self.codes]

    def numeric(self, rows: slice | np.ndarray) -> np.ndarray:
        return self.is_number[rows].sum(axis=0) > self.is_word[rows].sum(axis=0)


def usual_width(rows: list[Row]) -> int:
    return _commonest([extent(cells) for _, cells in rows])


def _commonest(widths: list[int]) -> int:
    return Counter(widths).most_common(1)[0][0] if widths else 0


def find(head: list[Row], expected: Collection[str]) -> tuple[int, bool]:
    """The table's first row, and whether it is a header."""
    cells = _Cells(head)
    for row, texts in enumerate(cells.text if expected else []):
        if 2 * len(set(texts) & set(expected)) > min(len(expected), cells.filled[row].sum()):
            return row, True
    start = max(_after_titles(head, cells), _after_preamble(head, cells))
    return start, _is_header(cells, start)


def _after_titles(head: list[Row], cells: _Cells) -> int:
    """Titles are narrower than the table, or have gaps that the header under them has not."""
    extents, filled, has_number = cells.extents, cells.filled, cells.is_number.any(axis=1)
    usual = _commonest([width for width in reversed(extents) if width > 1]) or 1
    for row in range(len(head) - 1):
        is_comment = head[row][1][0].startswith("# ") and not has_number[row + 1]
        header_follows = (
            filled[row + 1].sum() > filled[row].sum()
            and not has_number[row + 1]
            and has_number[row + 2 :].any()
            and not _completes(cells, row)
        )
        # A narrow line right above numbers is their header, and the separator is at fault.
        is_title = extents[row] <= usual / 2 and (extents[row] == 1 or not has_number[row + 1])
        is_title |= extents[row] <= usual / 2 and extents[row + 1] < usual
        if not (is_comment or (is_title and not _completes(cells, row)) or header_follows):
            return row
    return len(head) - 1


def _completes(cells: _Cells, row: int) -> bool:
    """Whether the next row names the parts of a header such as `ID, Which days?, (blank)`."""
    upper, lower, body = cells.filled[row], cells.filled[row + 1], cells.filled[row + 2 :]
    return bool(
        upper[0]
        and not lower[0]
        and upper.sum() > 1
        and (lower & ~upper).any()
        and len(body)
        and body[:, 0].all()
        and not cells.is_number[row : row + 2].any()
    )


def _after_preamble(head: list[Row], cells: _Cells) -> int:
    """A full row of names over numbers is the header, if what stands above has another shape."""
    extents = cells.extents
    for row in reversed(range(1, min(len(head) - 1, _LONGEST_PREAMBLE))):
        width, numeric = extents[row], cells.numeric(slice(row + 1, None))
        is_named = cells.is_word[row] | np.isin(cells.values[row], _YEARS) | ~cells.filled[row]
        is_full = (cells.filled[row] | ~cells.filled[row + 1 :].any(axis=0))[1:width].all()
        if not (numeric[1:].any() and is_named[numeric].all() and is_full):
            continue
        if width < _commonest(extents[:row:-1]) or cells.is_word[row].sum() < 1:
            continue
        wide = [above for above in range(row) if extents[above] >= width]
        is_apart = (
            head[row][0] - head[above][0] > row - above or len(head[above][1]) > len(head[row][1])
            for above in wide
        )
        if (
            len(wide) <= _MOST_WIDE_TITLES
            and all(is_apart)
            and _is_header(cells, row)
            and not _completes(cells, row - 1)
            and not any(set(cells.text[above]) >= set(cells.text[row]) for above in wide)
        ):
            return row
    return 0


def _is_header(cells: _Cells, row: int) -> bool:
    first, is_number, is_word = cells.codes[row], cells.is_number[row], cells.is_word[row]
    body = row + 1 + np.flatnonzero((cells.codes[row + 1 :] != first).any(axis=1))
    numeric = cells.numeric(body)
    if (is_word & numeric).any() or not len(body):
        return not is_number[: cells.extents[row]].all()
    recurs = (cells.codes[body] == first).any(axis=0)
    if not numeric.any():
        return bool(recurs[: max(cells.extents[row:])].mean() < 0.5)
    # Numbers can be names too: years, or the 0, 1, 2 of a data frame without names.
    values, below = cells.values[row, is_number], cells.values[body][:, is_number]
    counts_up = len(values) > 2 and values[0] == 0 and (np.diff(values) == 1).all()
    are_years_below = np.isin(below[~np.isnan(below)], _YEARS).all()
    are_years = len(values) > 0 and np.isin(values, _YEARS).all() and not are_years_below
    return bool((counts_up or are_years) and not recurs[is_word].any())


def read(head: list[Row], known: Mapping[str, bool], has_loose_commas: bool) -> Header:
    """The header that opens `head`. `known` says of some names whether they head numbers."""
    names = _words.as_shown(_words.tidy(head[0][1])).tolist()
    if any(map(_ORANGE_ROLE_PREFIX.match, names)):
        parts = [_ORANGE_PREFIX.findall(name)[0] for name in names]
        return Header([name for _, name in parts], roles=_roles(flag for flag, _ in parts))
    if len(head) < 2:
        return Header(names)
    if usual_width(head[1:]) == len(names) + 1:
        return _with_row_names(names, [cells[0] for _, cells in head[1:]], has_loose_commas)
    cells = _Cells(head)
    cells.is_number &= [known.get(name, True) for name in cells.text[0]]
    return _of_orange(names, head, cells) or _of_several_rows(names, head, cells)


def _with_row_names(names: list[str], first: list[str], has_loose_commas: bool) -> Header:
    """R names the rows in a first column that has no place in the header."""
    if len(first) > 2 and first == [str(number + 1) for number in range(len(first))]:
        return Header([ROW_NAME, *names])
    if has_loose_commas or len(set(first)) < len(first):
        return Header(names)
    doubt = (
        "The rows have one value more than the header. The first is taken as the row's name, "
        "which is how R writes a table."
    )
    return Header([ROW_NAME, *names], doubts=[doubt])


def _of_orange(names: list[str], head: list[Row], cells: _Cells) -> Header | None:
    """Orange gives each column's type on the second line, and its role on the third."""
    types, flags = cells.text[1], cells.text[min(2, len(head) - 1)]
    is_type = [bool(_ORANGE_TYPE.fullmatch(text)) for text in types]
    # A list of a column's values may stand for its type.
    if len(head) < 3 or any(t and " " not in t for t in types[np.logical_not(is_type)]):
        return None
    are_flags = all(map(_ORANGE_FLAGS.fullmatch, flags)) and not all(len(f) == 1 for f in flags)
    if are_flags and (any(is_type) or "class" in flags):
        return Header(names, 3, roles=_roles([text.split() for text in flags]))
    has_blank_flags = any(is_type) and head[2][0] > head[0][0] + 2
    return Header(names, 2) if has_blank_flags else None


def _roles(flags: Iterable[Iterable[str]]) -> dict[int, str]:
    pairs = ((place, flag) for place, own in enumerate(flags) for flag in own)
    return {place: _ORANGE_ROLES[flag] for place, flag in pairs if flag in _ORANGE_ROLES}


def _of_several_rows(names: list[str], head: list[Row], cells: _Cells) -> Header:
    """Under the names may stand their parts, their units or a survey's questions."""
    height, reason = 1, Header.reason
    for row in range(1, min(_MOST_ROWS, len(head) - 1)):
        if np.isfinite(cells.values[row]).any() or cells.is_number[row].any():
            break
        is_new, is_next = _has_new_words(cells, row), height == row
        if is_new and is_next and _has_units(cells, row):
            height, reason = row + 1, "a title or a note"
        elif _is_of_a_survey(cells, row) or (
            is_next and (_completes(cells, row - 1) or (is_new and _breaks_categories(cells, row)))
        ):
            height = row + 1
    if height == 1:
        return Header(names)

    parts, doubts, above = cells.text[1], [], ""
    names = fit(names, max(len(names), cells.extents[1] * _completes(cells, 0)))
    for place, name in enumerate(names[: len(parts)]):
        above = name or above
        names[place] = name or (parts[place] and f"{above} {parts[place]}".strip())
    if cells.filled[1, : cells.extents[0]].all():
        doubts.append(
            f"The names come from line {head[0][0]:,}, and line {head[1][0]:,} is skipped as more "
            "of the header. If that line has the names, set the header line under “Read as”."
        )
    return Header(names, height, reason, doubts=doubts)


def _has_new_words(cells: _Cells, row: int) -> bool:
    """None of them comes again in its column, and they do not just repeat the header."""
    codes = cells.codes[row]
    recurs = (cells.codes[row + 1 :] == codes)[:, cells.is_word[row]].any()
    return not (recurs or (codes == cells.codes[0]).all())


def _has_units(cells: _Cells, row: int) -> bool:
    """Words stand over at least half of the columns of numbers."""
    body = row + 1 + np.flatnonzero(cells.is_number[row + 1 :].any(axis=1))
    is_named = cells.is_word[row, cells.numeric(body)]
    return bool(is_named.any() and is_named.mean() >= 0.5)


def _breaks_categories(cells: _Cells, row: int) -> bool:
    """It has words over two columns that otherwise keep repeating a few."""
    body = cells.codes[row + 1 :]
    distinct = np.array([len(set(column)) for column in body.T])
    is_category = cells.is_word[row] & (distinct <= len(body) / _ENOUGH_ROWS + 1)
    return len(body) >= _ENOUGH_ROWS and is_category.sum() >= 2


def _is_of_a_survey(cells: _Cells, row: int) -> bool:
    places = [bool(_SURVEY.match(text)) for text in cells.text[row]]
    return any(places) and not (cells.codes[row + 1 :] == cells.codes[row])[:, places].any()
