"""What `tabular.preprocessing` does to plain columns, without a ColumnTransformer's overhead."""

import numpy as np
import pandas as pd
from sklearn.preprocessing import StandardScaler


def scale_numbers(values: np.ndarray, train: np.ndarray) -> np.ndarray:
    """Fills gaps with the training rows' medians, and scales by those rows."""
    values, gaps = np.array(values, dtype=float, order="F"), np.isnan(values)
    for column in np.flatnonzero(gaps.any(axis=0)):
        known = values[train, column][~gaps[train, column]]
        values[gaps[:, column], column] = np.median(known) if len(known) else 0
    scaler = StandardScaler().fit(np.asfortranarray(values[train]))
    return (values - scaler.mean_) / scaler.scale_


def one_hot(words: pd.Series, train: np.ndarray, most: int) -> tuple[np.ndarray, list[str]] | None:
    """A column for each word of the training rows. None if rare words might have to be pooled."""
    codes, values = words.factorize(sort=True)
    names = [*values.tolist(), np.nan]
    codes = np.where(codes < 0, len(values), codes)
    if np.count_nonzero(np.bincount(codes)) >= most:
        return None
    seen = np.unique(codes[train])
    return codes[:, None] == seen, [f"{words.name}_{names[code]}" for code in seen]


def is_number(dtype: object) -> bool:
    return dtype in (np.dtype(np.float64), np.dtype(np.int64))


def is_word(dtype: object) -> bool:
    return dtype == np.dtype(bool) or (
        isinstance(dtype, pd.StringDtype) and dtype.na_value is not pd.NA
    )
