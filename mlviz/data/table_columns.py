"""Gives each column a name, and makes it numbers or text."""

import unicodedata

import numpy as np
import pandas as pd

from mlviz.data._layout import Grid, Remarks
from mlviz.errors import InputError

MARKS = {".": "Point", ",": "Comma"}
_FEW_STRAYS, _MANY_NUMBERS = 0.05, 20
_LARGEST_WHOLE = 2**53


def build(grid: Grid, mark: str, is_chosen: bool, remarks: Remarks) -> tuple[pd.DataFrame, str]:
    """The table and its decimal mark. Unless `mark` is chosen, the cells may overrule it."""
    words = grid.words
    numeric = words.is_number[grid.codes].sum(axis=0) > words.is_word[grid.codes].sum(axis=0)
    # A cell such as 1,5 can be read in one way only, unlike 1,500.
    proofs = {
        mark: (words.is_number & np.isnan(words.numbers[other]))[grid.codes].sum(axis=0) * numeric
        for mark, other in (".,", ",.")
    }
    proven = [mark for mark in MARKS if proofs[mark].any()]
    if len(proven) == 1 and not is_chosen:
        mark = proven[0]

    is_blank = (words.text == "").to_numpy()
    columns: dict[str, object] = {}
    for index, codes in enumerate(grid.codes.T):
        if not grid.names[index] and is_blank[codes].all():
            continue
        name = _free_name(grid.names[index] or f"Column {len(columns) + 1}", columns)
        own = max(MARKS, key=lambda m: (proofs[m][index], m == mark))
        if is_chosen and proofs[own][index] and not proofs[mark][index]:
            raise InputError(
                f"The numbers in “{name}” have a decimal {MARKS[own].lower()}. "
                "Choose that decimal mark."
            )
        values = _numbers(grid, codes, name, own, remarks) if numeric[index] else None
        if values is not None and not (is_chosen or proofs[own][index] or len(proven) == 1):
            _doubt_the_mark(grid, codes, name, own, remarks)
        columns[name] = _text(grid, codes) if values is None else values
    return pd.DataFrame(columns, copy=False), mark


def _free_name(name: str, taken: dict[str, object]) -> str:
    name = candidate = unicodedata.normalize("NFC", " ".join(name.split()))
    count = 1
    while candidate in taken:
        count += 1
        candidate = f"{name} ({count})"
    return candidate


def _numbers(
    grid: Grid, codes: np.ndarray, name: str, mark: str, remarks: Remarks
) -> np.ndarray | None:
    """None if the words in the column are too many to be slips, as "3+" is among 0, 1 and 2."""
    words = grid.words
    values = words.numbers[mark][codes]
    strays = np.flatnonzero(np.isnan(values) & (words.is_word[codes] | words.is_number[codes]))
    if len(strays):
        are_slips = len(strays) <= max(1, _FEW_STRAYS * len(codes))
        are_slips &= len(np.unique(values)) > _MANY_NUMBERS
        outcome = "They count as missing." if are_slips else "So the column is read as text."
        remarks.doubts.append(
            f"Values in “{name}” that are not numbers: {len(strays):,}, first "
            f"“{words.text[codes[strays[0]]][:40]}” on line {grid.lines[strays[0]]:,}. {outcome}"
        )
        if not are_slips:
            return None
    too_long = np.abs(values) >= _LARGEST_WHOLE
    if too_long.sum() > len(codes) / 2 and words.text[codes[too_long]].str.isdigit().all():
        return None  # Account numbers and the like, which would lose their last digits.
    is_whole = (values == np.round(values)).all() and not too_long.any()
    return values.astype(np.int64) if is_whole else values


def _doubt_the_mark(grid: Grid, codes: np.ndarray, name: str, mark: str, remarks: Remarks) -> None:
    point, comma = grid.words.numbers["."][codes], grid.words.numbers[","][codes]
    for row in np.flatnonzero(np.abs(point - comma) > 0)[:1]:
        remarks.doubts.append(
            f"“{grid.words.text[codes[row]]}” in “{name}”, on line {grid.lines[row]:,}, could be "
            f"{point[row]:g} or {comma[row]:g}. It is read as "
            f"{grid.words.numbers[mark][codes[row]]:g}; if that is wrong, set the decimal mark."
        )


def _text(grid: Grid, codes: np.ndarray) -> object:
    present = np.where(grid.words.is_missing[codes], -1, codes)
    return grid.words.text.array.take(present, allow_fill=True)
