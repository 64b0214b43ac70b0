"""What each distinct cell of a table may mean: a number, a missing value or just text."""

from array import array
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa

from mlviz.data import room
from mlviz.data.table_files import TYPED

_MISSING = ["", "?", "na", "n/a", "n.a.", "nan", "null", "<na>", "\\n", "#n/a", "#na", "#nv"]
_MISSING += ["#div/0!", "#value!", "#ref!", "#num!", "#name?", "#null!"]
# Among words these can be real answers, as "None" is beside "High".
DASHES = ["-", "--", "–", "—", "−"]
_NO_NUMBER = ["none", "nil", "missing", "unknown", "nd", "n.d.", ".", "..", *DASHES]
_INFINITIES = {
    sign + word: -np.inf if sign == "-" else np.inf
    for sign in ("", "+", "-")
    for word in ("inf", "Inf", "INF", "infinity", "Infinity", "∞")
}
_PADDING = " \t\r\n\u00a0\u202f\u200b\ufeff\u3000"
_SPACES = " \u00a0\u202f\u2009"
_PLAIN = r"-?[0-9]+(\.[0-9]+)?"
_SLICE = 200_000


@dataclass(frozen=True)
class Words:
    text: pd.Series
    numbers: dict[str, np.ndarray]
    """The value under each decimal mark, or NaN."""
    is_number: np.ndarray
    is_missing: np.ndarray
    is_word: np.ndarray
    """Neither a number nor anything that stands for a missing one."""


def tidy(cells: list[str]) -> pd.Series:
    return pd.Series(cells, dtype="str").str.strip(_PADDING)


def as_shown(cells: pd.Series) -> pd.Series:
    return cells.str.removeprefix(TYPED)


def interpret(text: pd.Series, missing: Sequence[str] | None = None) -> Words:
    """`missing` takes the place of the usual ways to mark a gap. A blank always is one."""
    typed = text.str.startswith(TYPED).to_numpy()
    text = as_shown(text) if typed.any() else text
    numbers = {".": np.full(len(text), np.nan), ",": np.full(len(text), np.nan)}
    # Most cells are plain, and skip the slower patterns.
    plain = text.str.fullmatch(_PLAIN).to_numpy()
    numbers["."][plain] = _floats(text[plain])
    whole = plain & ~text.str.contains(".", regex=False).to_numpy()
    numbers[","][whole] = numbers["."][whole]
    grouped = plain & text.str.fullmatch(r"-?[1-9][0-9]{0,2}\.[0-9]{3}").to_numpy()
    numbers[","][grouped] = np.round(numbers["."][grouped] * 1000)
    dressed = ~(plain | typed)
    rest, exact = _undressed(text[dressed]), _floats(text[typed])
    # In accounts, a currency sign with a dash is 0.
    is_nil = (rest.isin(DASHES) & ~text[dressed].isin(DASHES)).to_numpy()
    is_infinite = rest.isin(list(_INFINITIES)).to_numpy()
    for mark, values in numbers.items():
        parsed = _parse(rest, mark)
        parsed[is_nil], parsed[is_infinite] = 0, rest[is_infinite].map(_INFINITIES)
        values[dressed], values[typed] = parsed, exact

    is_number = ~(np.isnan(numbers["."]) & np.isnan(numbers[","]))
    lowered = text[~is_number].str.lower()
    is_missing, is_word = np.zeros_like(is_number), np.zeros_like(is_number)
    is_missing[~is_number] = lowered.isin(_MISSING)
    is_word[~is_number] = ~lowered.isin(_MISSING + _NO_NUMBER)
    words = Words(text, numbers, is_number, is_missing, is_word)
    return words if missing is None else _with_missing(words, missing)


def _with_missing(words: Words, missing: Sequence[str]) -> Words:
    marks = interpret(tidy(["", *missing]))
    is_missing = words.text.str.lower().isin(marks.text.str.lower()).to_numpy()
    for mark, values in words.numbers.items():  # −999 stands for −999.0 as well.
        is_missing = is_missing | np.isin(values, marks.numbers[mark])
    numbers = {mark: np.where(is_missing, np.nan, values) for mark, values in words.numbers.items()}
    present = ~is_missing
    return Words(
        words.text, numbers, words.is_number & present, is_missing, words.is_word & present
    )


def _undressed(text: pd.Series) -> pd.Series:
    """Without currency signs and full-width digits, and with the ways to write a minus made one."""
    is_wide = text.str.contains("[！-～]")
    text = text.mask(is_wide, text[is_wide].str.normalize("NFKC"))
    for pattern, replacement in (
        (f"[{_SPACES}]?[$€£¥₪₹][{_SPACES}]?", ""),
        ("^[−–]", "-"),
        (r"^\((.+)\)$|^([0-9.,]+)-$", r"-\1\2"),
        (r"^['+]", ""),
        (f"[{_SPACES}]?%$", "e-2"),
    ):
        text = text.str.replace(pattern, replacement, regex=True)
    return text


def _parse(text: pd.Series, mark: str) -> np.ndarray:
    group = f"[{',' if mark == '.' else '.'}'’{_SPACES}]"
    whole = f"([0-9]+|[1-9][0-9]{{0,2}}({group}[0-9]{{3}})+)"
    pattern = f"-?({whole}([{mark}][0-9]*)?|[{mark}][0-9]+)([eE][-+]?[0-9]{{1,3}})?"
    fits = text.str.fullmatch(pattern).to_numpy()
    values = np.full(len(text), np.nan)
    values[fits] = _floats(text[fits].str.replace(group, "", regex=True).str.replace(mark, "."))
    return values


def _floats(text: pd.Series) -> np.ndarray:
    """Arrow rounds correctly, so that a saved number comes back to the last bit."""
    return text.astype("float64[pyarrow]").to_numpy(dtype=float)


class Encoder:
    """Turns cells into indices, batch by batch, and interprets each batch's distinct cells once.

    Batches share no indices: one hash table of a whole file's cells would take ten times its size.
    """

    def __init__(self) -> None:
        self._codes = array("i")  # which grows in place, where joining arrays would copy them
        self._texts: list[pa.Array] = []
        self.distinct = 0

    @property
    def cells(self) -> int:
        return len(self._codes)

    def add(self, batch: pd.Series) -> None:
        indices, distinct = batch.factorize()
        self._codes.frombytes((indices + self.distinct).astype(np.intc).tobytes())
        self._texts += pa.chunked_array(pa.array(distinct, pa.large_string())).chunks
        self.distinct += len(distinct)

    def finish(self, width: int, missing: Sequence[str] | None = None) -> tuple[np.ndarray, Words]:
        # In one piece, or Arrow would join the pieces anew whenever cells are picked from them.
        text = pd.Series(
            pa.chunked_array(self._texts, pa.large_string()).combine_chunks(), dtype="str"
        )
        self._texts.clear()
        return np.frombuffer(self._codes, np.intc).reshape(-1, width), _in_slices(text, missing)


def _in_slices(text: pd.Series, missing: Sequence[str] | None) -> Words:
    """`interpret` makes several copies of what it is given."""
    if len(text) <= _SLICE:
        return interpret(text, missing)
    numbers = {mark: np.empty(len(text)) for mark in ".,"}
    flags = np.empty((3, len(text)), dtype=bool)
    for start in range(0, len(text), _SLICE):
        span = slice(start, start + _SLICE)
        part = interpret(text.iloc[span], missing)
        room.give_way()
        flags[:, span] = part.is_number, part.is_missing, part.is_word
        for mark, values in numbers.items():
            values[span] = part.numbers[mark]
    return Words(as_shown(text) if text.str.startswith(TYPED).any() else text, numbers, *flags)
