"""Gives each column a name, and makes it numbers or text."""

import unicodedata
from collections.abc import Collection
from dataclasses import dataclass

import numpy as np
import pandas as pd

from mlviz.data import room
from mlviz.data._layout import Grid, Remarks
from mlviz.data._words import DASHES
from mlviz.errors import InputError

MARKS = {".": "Point", ",": "Comma"}
_FEW_STRAYS, _MANY_NUMBERS = 0.05, 20
_LARGEST_WHOLE = 2**53
_REGION = "NA"  # North America, or Namibia


@dataclass(frozen=True)
class Rules:
    mark: str
    is_mark_chosen: bool
    """If not, the cells may overrule it."""
    missing: Collection[str] | None
    like: pd.DataFrame | None
    """Columns of the same name are of the same kind."""


def names(grid: Grid) -> dict[int, str]:
    """By place. A column with neither a name nor a value has none."""
    is_blank = (grid.words.text == "").to_numpy()
    found: dict[str, int] = {}
    for place, name in enumerate(grid.names):
        if name or not is_blank[grid.codes[:, place]].all():
            found[_free_name(name or f"Column {len(found) + 1}", found)] = place
    return {place: name for name, place in found.items()}


def as_typed(grid: Grid) -> pd.DataFrame:
    cells = grid.words.text.array
    return pd.DataFrame({name: cells.take(grid.codes[:, i]) for i, name in names(grid).items()})


def build(grid: Grid, rules: Rules, remarks: Remarks) -> tuple[pd.DataFrame, str, tuple[str, ...]]:
    """The table, its decimal mark, and the texts that stand for its missing values."""
    words, mark, is_chosen = grid.words, rules.mark, rules.is_mark_chosen
    like, titles = pd.DataFrame() if rules.like is None else rules.like, names(grid)
    has_words = words.is_word[grid.codes].sum(axis=0)
    numeric = words.is_number[grid.codes].sum(axis=0) > has_words
    for index, name in titles.items():
        if name in like:
            is_known = pd.api.types.is_numeric_dtype(like[name])
            numeric[index] = is_known and (numeric[index] or not has_words[index])
    # A cell such as 1,5 can be read in one way only, unlike 1,500.
    proofs = {
        mark: (words.is_number & np.isnan(words.numbers[other]))[grid.codes].sum(axis=0) * numeric
        for mark, other in (".,", ",.")
    }
    proven = [mark for mark in MARKS if proofs[mark].any()]
    if len(proven) == 1 and not is_chosen:
        mark = proven[0]

    columns: dict[str, object] = {}
    is_gap = np.zeros_like(words.is_missing)
    for index, name in titles.items():
        room.give_way()
        codes = grid.codes[:, index]
        own = max(MARKS, key=lambda m: (proofs[m][index], m == mark))
        if is_chosen and proofs[own][index] and not proofs[mark][index]:
            raise InputError(
                f"The numbers in “{name}” have a decimal {MARKS[own].lower()}. "
                "Choose that decimal mark."
            )
        values = _numbers(grid, codes, name, own, rules, remarks) if numeric[index] else None
        if values is None:
            gaps = _gaps_among_words(grid, codes, name, rules, remarks)
            columns[name] = words.text.array.take(np.where(gaps, -1, codes), allow_fill=True)
        else:
            gaps = np.isnan(values) & ~(words.is_word[codes] | words.is_number[codes])
            columns[name] = values
            if not (is_chosen or proofs[own][index] or len(proven) == 1):
                _doubt_the_mark(grid, codes, name, own, remarks)
        is_gap[codes[gaps]] = True
    missing = tuple(sorted(set(words.text[is_gap]) - {""}))
    return pd.DataFrame(columns, copy=False), mark, missing


def _free_name(name: str, taken: Collection[str]) -> str:
    name = candidate = unicodedata.normalize("NFC", " ".join(name.split()))
    count = 1
    while candidate in taken:
        count += 1
        candidate = f"{name} ({count})"
    return candidate


def _numbers(
    grid: Grid, codes: np.ndarray, name: str, mark: str, rules: Rules, remarks: Remarks
) -> np.ndarray | None:
    """None if the words in the column are too many to be slips, as "3+" is among 0, 1 and 2."""
    words = grid.words
    values = words.numbers[mark][codes]
    is_filled = words.is_word[codes] | words.is_number[codes]
    strays = np.flatnonzero(np.isnan(values) & is_filled)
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
    unmarked = np.flatnonzero(~(is_filled | words.is_missing[codes]))
    if len(unmarked):
        dashes = unmarked[words.text[codes[unmarked]].isin(DASHES).to_numpy()]
        _settle_dashes(values, dashes, name, rules, remarks)
    is_whole = (values == np.round(values)).all() and not too_long.any()
    return values.astype(np.int64) if is_whole else values


def _settle_dashes(
    values: np.ndarray, dashes: np.ndarray, name: str, rules: Rules, remarks: Remarks
) -> None:
    """A dash is a gap in a survey, and 0 in accounts."""
    if len(dashes) and rules.missing is None:
        remarks.doubts.append(
            f"Dashes in “{name}” count as missing. If they mean 0, as in accounts, take the dash "
            "off the list of missing values under “Read as”."
        )
    elif len(dashes):
        values[dashes] = 0
        remarks.doubts.append(
            f"Dashes in “{name}” count as 0, since they are not listed as missing."
        )


def _doubt_the_mark(grid: Grid, codes: np.ndarray, name: str, mark: str, remarks: Remarks) -> None:
    point, comma = grid.words.numbers["."][codes], grid.words.numbers[","][codes]
    for row in np.flatnonzero((point < comma) | (point > comma))[:1]:
        remarks.doubts.append(
            f"“{grid.words.text[codes[row]]}” in “{name}”, on line {grid.lines[row]:,}, could be "
            f"{point[row]:g} or {comma[row]:g}. It is read as "
            f"{grid.words.numbers[mark][codes[row]]:g}; if that is wrong, set the decimal mark."
        )


def _gaps_among_words(
    grid: Grid, codes: np.ndarray, name: str, rules: Rules, remarks: Remarks
) -> np.ndarray:
    gaps = grid.words.is_missing[codes]
    if rules.missing is not None or not gaps.any():
        return gaps
    cells = grid.words.text.take(codes)
    is_region = (cells == _REGION).to_numpy()
    if not is_region.any():
        return gaps
    if rules.like is not None and name in rules.like:
        return gaps & ~is_region if (rules.like[name] == _REGION).any() else gaps
    others = cells[~gaps]
    are_codes = others.str.fullmatch("[A-Z]{2}|EMEA|APAC|LATAM|APJ|ANZ|MEA|ROW|EUW|EUNE|OCE").all()
    if not (len(others) and are_codes) or others.isin(["NO", "OK"]).all():
        return gaps
    remarks.doubts.append(
        f"“{_REGION}” in “{name}” is read as a code, like “{others.iloc[0]}”. If it marks a gap, "
        "add it to the missing values under “Read as”."
    )
    return gaps & ~is_region
