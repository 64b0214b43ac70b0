"""A caller's labels, of any kind, as numbered classes with names."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from mlviz.errors import InputError
from mlviz.maths import column_kinds

MOST_CLASSES = 100
_MOST_LISTED = 8


@dataclass(frozen=True)
class Classes:
    codes: np.ndarray
    """For each row, the place of its label in `values`."""
    values: tuple[Any, ...]
    title: str = ""
    """The name of the column that held the labels."""

    @property
    def texts(self) -> tuple[str, ...]:
        return tuple(map(column_kinds.label, self.values))

    @property
    def names(self) -> tuple[str, ...]:
        """A bare 0 or 1 would say little in a legend, so it follows the column's name."""
        before = f"{self.title} = " if self.title else "Class "
        pairs = zip(self.values, self.texts, strict=True)
        return tuple(text if isinstance(value, str) else before + text for value, text in pairs)

    @property
    def have_plain_names(self) -> bool:
        """Whether the names leave it open which class is positive."""
        return len(column_kinds.named_positives(self.texts, self.title)) > 1

    def place_of_positive(self, positive: object) -> int:
        """Without a choice, the rule is the one for uploaded tables."""
        texts = self.texts
        if positive is None and len(texts) > 2:
            raise InputError(
                f"There are {len(texts)} classes: {listed(self.values)}. Choose one to set against "
                f"the rest, such as positive={self.values[-1]!r}."
            )
        if positive is None:
            counts = np.bincount(self.codes, minlength=len(texts)).tolist()
            return texts.index(column_kinds.likely_positive(texts, counts, self.title))
        for place, value in enumerate(self.values):
            if np.isscalar(positive) and positive in (value, texts[place]):
                return place
        raise InputError(
            f"No label is {positive!r}. Set positive= to one of {listed(self.values)}."
        )

    def against_rest(self, place: int) -> tuple[np.ndarray, tuple[str, str]]:
        """1 for one class and 0 for the others, with the names of the two sides."""
        names = self.names
        rest = names[1 - place] if len(names) == 2 else "The rest"
        return (self.codes == place).astype(np.int8), (rest, names[place])


def read(labels: Any, rows: int, counted: str, argument: str = "y") -> Classes:
    """`counted` says what the `rows` are that the labels must match, such as "scores"."""
    column = _column(labels, argument)
    if len(column) != rows:
        raise InputError(
            f"There are {len(column):,} labels but {rows:,} {counted}. Give both for the same "
            "rows, in the same order."
        )
    if gaps := int(column.isna().sum()):
        raise InputError(
            f"Labels are missing (NaN or None) in {gaps:,} of {rows:,} rows. Leave those rows out."
        )
    codes, found = pd.factorize(column)
    values = [value.item() if isinstance(value, np.generic) else value for value in found.tolist()]
    _check_count(values, argument)
    try:
        order = sorted(range(len(values)), key=values.__getitem__)
    except TypeError:
        raise InputError(
            f"The labels mix text with numbers: {listed(values)}. Make them all of one kind."
        ) from None
    title = column.name if isinstance(column.name, str) else ""
    return Classes(np.argsort(order)[codes], tuple(values[place] for place in order), title)


def listed(values: Iterable[object]) -> str:
    texts = [repr(value) for value in values]
    return ", ".join(texts[:_MOST_LISTED] + ["…"] * (len(texts) > _MOST_LISTED))


def _column(labels: Any, argument: str) -> pd.Series:
    labels = labels.to_pandas() if hasattr(labels, "to_pandas") else labels
    if isinstance(labels, pd.DataFrame) and labels.shape[1] == 1:
        labels = labels.iloc[:, 0]
    if isinstance(labels, pd.Series):
        return labels
    # As objects, or NumPy would turn a NaN among words into the word "nan".
    array = labels if isinstance(labels, np.ndarray) else np.array(labels, dtype=object)
    if array.shape[1:] == (1,):
        array = np.asarray(array)[:, 0]
    if array.ndim != 1 or (len(array) and not pd.api.types.is_scalar(array[0])):
        raise InputError(
            f"{argument} must be one list, array or column, with one label for each row. "
            f"If it has a column for each class, pass {argument}.argmax(axis=1)."
        )
    return pd.Series(array)


def _check_count(values: list[Any], argument: str) -> None:
    if not values:
        raise InputError("There are no rows. Give some rows of at least two classes.")
    if len(values) == 1:
        remedy = ", or leave the labels out" if argument == "labels" else ""
        raise InputError(
            f"Every row is in one class, {values[0]!r}. Give rows of at least two classes{remedy}."
        )
    fractions = sum(isinstance(value, float) and value % 1 != 0 for value in values)
    if len(values) > MOST_CLASSES or (fractions and len(values) > 2):
        raise InputError(
            f"{argument} has {len(values):,} different values, such as {listed(values[:3])}, so it "
            f"does not look like classes. Check the order of the arguments, or group the values "
            f"into at most {MOST_CLASSES} classes."
        )
