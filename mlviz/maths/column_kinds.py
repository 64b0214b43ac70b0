"""What each column of a table holds, and which ones are likely to be of use."""

import re
from dataclasses import dataclass

import numpy as np
import pandas as pd

MOST_CLASSES = 20
SPLIT, TRAINING, TEST = "split", "training", "test"

TARGET_NAMES = {"target", "label", "labels", "class", "classes", "y", "outcome", "survived"}
TARGET_NAMES |= {"species", "diagnosis", "churn", "actual", "truth", "y_true"}
_ID_NAME = re.compile(r"(?i:(^|[\W_])(id|index|no|nr|number)\.?$)|[a-z](ID|Id)$")
_NEGATIVE = re.compile(r"(?i)(no|not|non|none|false|negative|benign|normal|healthy)\b")
_LEAST_FOR_AN_ID = 10


@dataclass(frozen=True)
class Column:
    name: str
    is_numeric: bool
    missing: int
    distinct: int
    flaw: str = ""
    """Why it is no feature by default."""


def describe(table: pd.DataFrame) -> tuple[Column, ...]:
    return tuple(_describe(name, table[name].dropna(), len(table)) for name in table)


def _describe(name: str, values: pd.Series, rows: int) -> Column:
    is_numeric, distinct = pd.api.types.is_numeric_dtype(values), values.nunique()
    flaw = ""
    if distinct < 2:
        flaw = "constant" if distinct else "empty"
    elif name == SPLIT and len(values) == rows and values.isin([TRAINING, TEST]).all():
        flaw = "marks the test rows"
    elif _is_id(name, values, is_numeric, distinct):
        flaw = "like an ID"
    return Column(name, is_numeric, rows - len(values), distinct, flaw)


def _is_id(name: str, values: pd.Series, is_numeric: bool, distinct: int) -> bool:
    if _ID_NAME.search(name) and distinct > 0.9 * len(values):
        return not is_numeric or bool((values % 1 == 0).all())
    if len(values) < _LEAST_FOR_AN_ID:
        return False
    if is_numeric:
        return bool((np.diff(values) == 1).all())
    return distinct == len(values) or distinct > max(MOST_CLASSES, len(values) / 2)


def likely_target(columns: tuple[Column, ...]) -> str | None:
    usable = [c for c in columns if c.distinct <= MOST_CLASSES and not c.flaw]
    named = [c for c in usable if c.name.lower() in TARGET_NAMES]
    words = [c for c in usable if not c.is_numeric]
    last = [c for c in usable if c == columns[-1]]
    ends = [c for c in (columns[-1], columns[0]) if c in words]
    ranked = [c for c in reversed(named) if c.name != "y" or c in words + last]
    ranked += ends + [c for c in last if c.distinct == 2] + words[::-1] + last
    return ranked[0].name if ranked and len(columns) > 1 else None


def likely_positive(classes: tuple[str, ...]) -> str:
    """The last, unless its name denies something, as "not fire" does."""
    return next((name for name in reversed(classes) if not _NEGATIVE.match(name)), classes[-1])


def label(value: object) -> str:
    """1 and 1.0 are the same class."""
    return repr(float(value)).removesuffix(".0") if isinstance(value, float) else str(value)
