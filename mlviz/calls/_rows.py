"""A caller's features, of any kind, as a table with named columns."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from mlviz.calls._labels import listed
from mlviz.errors import InputError

_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_LOPSIDED = 20  # times the other columns' spread


def read(X: Any) -> pd.DataFrame:
    """A flat list counts as one column. The result may share memory with X: never write to it."""
    X = X.to_pandas() if hasattr(X, "to_pandas") else X
    if hasattr(X, "toarray"):
        raise InputError("X is a sparse matrix. Pass X.toarray() instead.")
    try:
        if isinstance(X, list | tuple) and len({np.size(row) for row in X}) > 1:
            raise ValueError("rows of different lengths")
        table = pd.DataFrame(np.asarray(X) if _is_foreign_array(X) else X).infer_objects()
    except (TypeError, ValueError) as error:
        raise InputError(
            "X must be a table, with a row for each point and the same columns in every row. "
            "Flatten images with X.reshape(len(X), -1)."
        ) from error
    if table.empty:
        raise InputError("X is empty. Give a table with a row for each point.")
    if not table.columns.is_unique:
        twice = table.columns[table.columns.duplicated()]
        raise InputError(f"X has more than one column named {listed(twice)}. Rename or drop one.")
    return table


def _is_foreign_array(X: Any) -> bool:
    """Such as a tensor, whose rows pandas would take for single values."""
    return hasattr(X, "__array__") and not isinstance(X, pd.DataFrame | pd.Series)


def names(table: pd.DataFrame) -> dict[Any, str]:
    """Columns without names are x₁, x₂ and so on, as in the lessons."""
    if list(table.columns) == list(range(table.shape[1])):
        return {place: f"x{place + 1}".translate(_SUBSCRIPTS) for place in table.columns}
    return {column: str(column) for column in table.columns}


def is_numeric(column: pd.Series) -> bool:
    return pd.api.types.is_numeric_dtype(column) and not pd.api.types.is_complex_dtype(column)


def gaps(column: pd.Series) -> int:
    """How many values are missing or infinite."""
    if is_numeric(column):
        return int((~np.isfinite(column.to_numpy(float, na_value=np.nan))).sum())
    return int(column.isna().sum())


def check_complete(table: pd.DataFrame, columns: Sequence[Any]) -> None:
    for column in columns:
        if count := gaps(table[column]):
            raise InputError(
                f"The column {column!r} of X is missing (NaN) or infinite in {count:,} of "
                f"{len(table):,} rows. Fill those values in, or leave those rows out."
            )


def numbers(table: pd.DataFrame, columns: Sequence[Any]) -> np.ndarray:
    """A copy of some columns, all of them finite numbers."""
    check_complete(table, columns)
    if words := [column for column in columns if not is_numeric(table[column])]:
        raise InputError(
            f"These columns of X are not numbers: {listed(words)}. Leave them out, or turn them "
            "into numbers with pandas.get_dummies(X)."
        )
    return table[list(columns)].to_numpy(float, copy=True)


def chosen(table: pd.DataFrame, columns: Any) -> list[Any]:
    """The two columns that `columns=` names, each by its name or by its place from 0."""
    known = list(table.columns)
    wanted = [] if isinstance(columns, str) or not np.iterable(columns) else list(columns)
    found = []
    for column in wanted:
        if column in known:
            found.append(column)
        elif isinstance(column, int | np.integer) and -len(known) <= column < len(known):
            found.append(known[column])
        else:
            raise InputError(f"X has no column {column!r}. Choose two of {listed(known)}.")
    if len(found) != 2 or found[0] == found[1]:
        raise InputError(f"Name two different columns, such as columns={tuple(known[:2])!r}.")
    return found


def standardised(X: np.ndarray) -> np.ndarray:
    """Each column has mean 0 and standard deviation 1, or is all 0."""
    return (X - X.mean(axis=0)) / np.where(np.ptp(X, axis=0) > 0, X.std(axis=0), 1)


def dominant(X: np.ndarray) -> int | None:
    """The place of a column whose spread dwarfs that of most others, if there is one."""
    spreads = X.std(axis=0)
    usual = np.quantile(spreads[spreads > 0], 0.5, method="lower") if spreads.any() else 0
    return int(spreads.argmax()) if spreads.max() > _LOPSIDED * usual else None


def some(codes: np.ndarray, most: int) -> np.ndarray:
    """At most about `most` rows, in order. Classes keep their shares, but none vanishes."""
    if len(codes) <= most:
        return np.arange(len(codes))
    rng, kept = np.random.default_rng(0), []
    for code in np.unique(codes):
        rows = np.flatnonzero(codes == code)
        kept.append(rng.permutation(rows)[: max(most // 200, most * len(rows) // len(codes), 1)])
    return np.sort(np.concatenate(kept))


def check_number(argument: str, value: Any, low: float, high: float, whole: bool = False) -> None:
    kinds = (int, np.integer) if whole else (int, float, np.integer, np.floating)
    if not (isinstance(value, kinds) and np.isfinite(value) and low <= value <= high):
        bounds = f" from {low:,} to {high:,}" if np.isfinite(high) else ""
        raise InputError(f"Set {argument}= to a {'whole ' * whole}number{bounds}, not {value!r}.")
