"""A flat slice of a table's space: two columns vary, and the others hold typical values."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from mlviz.calls import _rows
from mlviz.calls._model import Classifier
from mlviz.drawing.views import Range, span

_MOST_CATEGORIES = 12
_MOST_VALUES_AT_ONCE = 4_000_000
_MOST_TRIED, _TRIAL_ROWS = 40, 200


@dataclass(frozen=True)
class Side:
    """One column, laid along a side of the picture."""

    places: np.ndarray
    """Where each row is drawn."""
    range: Range
    categories: pd.Series | None = None
    """The values at the places 0, 1, 2 and so on, if the model knows none between them."""

    def values(self, cells: int) -> pd.Series:
        """The column's value at the centre of each of so many equal cells."""
        low, high = self.range
        centres = low + (np.arange(cells) + 0.5) / cells * (high - low)
        if self.categories is None:
            return pd.Series(centres)
        return self.categories.iloc[centres.round().astype(int)]


def can_be_a_side(column: pd.Series) -> bool:
    return _rows.is_numeric(column) or column.nunique() <= _MOST_CATEGORIES


def side(column: pd.Series, model: Classifier) -> Side:
    if _is_measured(column, model):
        places = column.to_numpy(float)
        return Side(places, span(places))
    categories = column.drop_duplicates()
    categories = categories.sort_values(key=None if column.dtype != object else _as_text)
    places = pd.Index(categories).get_indexer(column) + 0.6 * scatter(len(column), column.name)
    return Side(places, (-0.5, len(categories) - 0.5), categories)


def scatter(count: int, salt: object = "") -> np.ndarray:
    """Offsets from −0.5 to 0.5, which only keep dots from covering each other."""
    return np.random.default_rng(list(str(salt).encode())).random(count) - 0.5


def _as_text(column: pd.Series) -> pd.Series:
    return column.astype(str)


def _is_whole(column: pd.Series) -> bool:
    return bool((column.to_numpy(float) % 1 == 0).all())


def _is_measured(column: pd.Series, model: Classifier) -> bool:
    """An encoder would take class 1.5 of a ticket for an unknown category."""
    if not _rows.is_numeric(column) or pd.api.types.is_bool_dtype(column):
        return False
    is_code = model.encodes_categories and column.nunique() <= _MOST_CATEGORIES
    return not (is_code and _is_whole(column))


def _known(column: pd.Series) -> pd.Series:
    known = column.dropna()
    return known[np.isfinite(known.to_numpy(float))] if _rows.is_numeric(column) else known


def _is_ordered(column: pd.Series) -> bool:
    return _rows.is_numeric(column) and not pd.api.types.is_bool_dtype(column)


def quantiles(column: pd.Series, shares: Sequence[float]) -> list[Any]:
    """Whole numbers stay values that occur, since they may be codes or counts."""
    known = _known(column)
    return known.quantile(shares, "lower" if _is_whole(known) else "linear").tolist()


def typical(column: pd.Series) -> Any:
    """The median of numbers, and the commonest of anything else."""
    known = _known(column)
    if known.empty:
        return column.iloc[0]
    return quantiles(column, [0.5])[0] if _is_ordered(column) else known.value_counts().index[0]


def levels(column: pd.Series) -> list[Any]:
    """Values to slide a held column through. The typical one is among them."""
    known = _known(column)
    if not _is_ordered(column):
        return sorted(known.value_counts().index[:7], key=str)
    return sorted(set(quantiles(column, [0.05, 0.2, 0.35, 0.5, 0.65, 0.8, 0.95])))


def by_influence(
    table: pd.DataFrame, columns: Sequence[Any], y: np.ndarray, model: Classifier
) -> list[Any]:
    """The columns in the order of how far shuffling each one moves the model's answers."""
    rows = _rows.some(y, _TRIAL_ROWS)
    if len(columns) > _MOST_TRIED:
        columns = by_separation(table, columns, y)[:_MOST_TRIED]
    sample, order = table.iloc[rows], np.random.default_rng(0).permutation(len(rows))

    def answers(X: pd.DataFrame) -> np.ndarray:
        if model.has_scores:
            return model.scores(X).clip(-1e9, 1e9)
        return np.eye(len(model.model.classes_))[model.predict(X)]

    def influence(column: Any) -> float:
        shuffled = sample.copy()
        shuffled[column] = sample[column].array[order]
        return float(np.abs(answers(shuffled) - before).mean())

    before = answers(sample)
    return sorted(columns, key=influence, reverse=True)


def by_separation(table: pd.DataFrame, columns: Sequence[Any], y: np.ndarray) -> list[Any]:
    """Numeric columns in the order of the share of their variance that lies between classes."""
    numeric = table[[column for column in columns if _rows.is_numeric(table[column])]].astype(float)
    shares = numeric.groupby(y).transform("mean").var() / numeric.var()
    ranked = list(shares.sort_values(ascending=False, kind="stable").index)
    return [*(column for column in columns if column not in numeric.columns), *ranked]


def over_grid(
    answer: Callable[[pd.DataFrame], np.ndarray],
    table: pd.DataFrame,
    sides: Mapping[Any, Side],
    held: Mapping[Any, Any],
    cells: int,
) -> np.ndarray:
    """The answers (cells, cells, ...) at the cells' centres. The first side runs across."""
    one_row = pd.DataFrame({c: _like(table[c], held.get(c, table[c].iloc[0])) for c in table})
    # One array for each dtype, since a wide table is slow to repeat column by column.
    one_row = one_row.copy()
    pieces = -(-(cells**2) * table.shape[1] // _MOST_VALUES_AT_ONCE)
    found = []
    for part in np.array_split(np.arange(cells**2), pieces):
        grid = one_row.iloc[np.zeros(len(part), int)].reset_index(drop=True)
        for (column, along), at in zip(sides.items(), (part % cells, part // cells), strict=False):
            grid[column] = along.values(cells).array[at]
        found.append(answer(grid))
    answers = np.concatenate(found)
    return answers.reshape(cells, cells, *answers.shape[1:])


def _like(column: pd.Series, value: Any) -> pd.Series:
    return pd.Series([value], dtype=column.dtype)
