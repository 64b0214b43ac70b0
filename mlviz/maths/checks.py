"""Input checks that the public functions share."""

import numpy as np
from numpy.typing import ArrayLike

from mlviz.errors import InputError


def numbers(values: ArrayLike, what: str) -> np.ndarray:
    try:
        array = np.asarray(values, dtype=float)
    except (TypeError, ValueError) as error:
        raise InputError(f"The {what} must be numbers.") from error
    if np.isnan(array).any():
        raise InputError(f"Some {what} are missing. Fill them in or leave those rows out.")
    return array


def one_each(labels: np.ndarray, shape: tuple[int, ...], what: str) -> None:
    if labels.shape != shape:
        found = " x ".join(map(str, shape)) or "1"
        raise InputError(f"There are {len(labels)} labels but {found} {what}.")


def features(X: ArrayLike, labels: np.ndarray) -> np.ndarray:
    """One finite row for each label; a flat list counts as a single feature."""
    rows = numbers(X, "features")
    if rows.ndim == 1:
        rows = rows[:, None]
    if rows.ndim != 2 or not np.isfinite(rows).all():
        raise InputError("The features must be a table of finite numbers, one row for each point.")
    one_each(labels, rows.shape[:1], "points")
    return rows


def both_classes(labels: np.ndarray) -> None:
    if len(labels) == 0:
        raise InputError("There are no training points, so there is nothing to learn from.")
    if labels.min() == labels.max():
        raise InputError("All training points are in one class. A boundary needs points of both.")
