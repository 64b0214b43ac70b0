"""Turns two classes of any coding into 0 and 1."""

import numpy as np
from numpy.typing import ArrayLike

from mlviz.errors import InputError

__all__ = ["binary"]


def binary(y: ArrayLike, positive: object = None) -> np.ndarray:
    """1 where `y` is the positive class, which by default is the one that sorts last."""
    labels = np.asarray(y)
    if labels.ndim != 1:
        raise InputError("The labels must be one flat list, with one label for each point.")
    if np.any(labels != labels):
        raise InputError("Some labels are missing. Leave those rows out.")
    if positive is not None:
        return (labels == positive).astype(np.int8)
    if labels.dtype.kind in "biuf" and np.all((labels == 0) | (labels == 1)):
        return labels.astype(np.int8)
    try:
        classes = np.unique(labels)
    except TypeError as error:
        raise InputError("The labels mix text with numbers or missing values.") from error
    if len(classes) != 2:
        raise InputError(
            f"Expected two classes but found {len(classes)}. Code the positive class as 1 "
            "and the rest as 0."
        )
    return (labels == classes[1]).astype(np.int8)
