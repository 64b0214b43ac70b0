"""Whether a table's classes can be told apart: three models against the majority baseline."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pandas as pd
from sklearn.base import ClassifierMixin
from sklearn.dummy import DummyClassifier
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline

from mlviz.errors import InputError
from mlviz.maths import column_kinds, metrics, tabular
from mlviz.maths._ensembles import grow_forest
from mlviz.maths.scored import Scored, drawable
from mlviz.maths.tabular import Sample

__all__ = ["Score", "compare", "given_scores", "predict", "verdict"]

MODELS = {
    "baseline": "Majority baseline",
    "linear": "Linear model",
    "neighbours": "Nearest neighbours",
    "forest": "Forest",
}
FOLDS, NEIGHBOURS = 5, 7
TREES, FEWER_TREES, RARE_SHARE = 100, 40, 0.2
_LEAST_ROWS_TO_TELL = 20
_WELL_APART, _AS_GOOD = 0.75, 0.03
_BATCH_ROWS = 2000


@dataclass(frozen=True)
class Score:
    """Each row is predicted by a model that was fitted without it."""

    predicted: np.ndarray
    folds: np.ndarray
    """The accuracy in each fold."""
    balanced: float
    auc: float
    """Of each class against the rest, averaged over the classes and the folds."""

    @property
    def accuracy(self) -> float:
        return float(self.folds.mean())


def _model(key: str, y: np.ndarray) -> ClassifierMixin:
    return {
        "baseline": DummyClassifier(),
        "linear": LogisticRegression(max_iter=1000),
        "neighbours": KNeighborsClassifier(int(np.clip(len(y) // 4, 1, NEIGHBOURS))),
        "forest": RandomForestClassifier(_trees(y), random_state=0),
    }[key]


def _trees(y: np.ndarray) -> int:
    """Few trees ever vote for a rare class, so a small forest cannot rank its rows."""
    return TREES if np.bincount(y).min() < RARE_SHARE * len(y) else FEWER_TREES


def split(rows: Sample) -> list[tuple[np.ndarray, np.ndarray]]:
    """The training rows and the test rows of each fold."""
    splitter = StratifiedKFold(min(FOLDS, np.bincount(rows.y).min()), shuffle=True, random_state=0)
    return list(splitter.split(rows.X, rows.y))


def compare(rows: Sample, *, after_fit: Callable[[], None] = lambda: None) -> dict[str, Score]:
    """Cross-validates the baseline and the models, with fewer folds if a class is very small."""
    _need_classes(rows)
    X, y, folds = rows.X, rows.y, split(rows)
    chances = {key: np.zeros((len(y), len(rows.class_names))) for key in MODELS}
    for train, test in folds:
        # The held-out rows have no say in the medians, the scales or the categories.
        points, _ = tabular.encode(X, train)
        known, held = points[train], points[test]
        for key in MODELS:
            chances[key][test] = _chances(key, known, y[train], held)
            after_fit()
    return {key: _score(y, chances[key], [test for _, test in folds]) for key in MODELS}


def _chances(key: str, X: np.ndarray, y: np.ndarray, held: np.ndarray) -> np.ndarray:
    if key == "forest":
        return sum(grow_forest(X, y, _trees(y)).answers(held), np.zeros(1)) / _trees(y)
    return _model(key, y).fit(X, y).predict_proba(held)


def _score(y: np.ndarray, chances: np.ndarray, tests: list[np.ndarray]) -> Score:
    predicted, labels = chances.argmax(axis=1), range(chances.shape[1])
    right = predicted == y
    areas = [metrics.auc(y[test] == k, chances[test, k]) for test in tests for k in labels]
    return Score(
        predicted,
        np.array([right[test].mean() for test in tests]),
        float(np.mean([right[y == k].mean() for k in labels])),
        float(np.mean(areas)),
    )


def best(scores: dict[str, Score]) -> str:
    return max(list(MODELS)[1:], key=lambda key: scores[key].accuracy)


def verdict(rows: Sample, scores: dict[str, Score]) -> str:
    """The comparison in one sentence."""
    if len(rows.y) < _LEAST_ROWS_TO_TELL:
        return f"Too few rows to tell: with {len(rows.y)}, any score may be luck."
    key, counts = best(scores), np.bincount(rows.y)
    chance, baseline = 1 / len(counts), scores["baseline"].accuracy
    are_apart = (scores[key].balanced - chance) / (1 - chance) >= _WELL_APART
    is_flat = scores["linear"].balanced >= scores[key].balanced - _AS_GOOD
    key = "linear" if are_apart and is_flat else key
    top = scores[key]
    result = (
        f"{'' if key == 'neighbours' else 'the '}{MODELS[key].lower()} "
        f"{'get' if key == 'neighbours' else 'gets'} {top.accuracy:.1%} right, against "
        f"{baseline:.1%} for always guessing the largest class"
    )
    if are_apart:
        shape = "and flat boundaries are enough" if is_flat else "but need curved boundaries"
        return f"The classes lie apart, {shape}: {result}."
    # The deviation of a guesser's AUC, as in the Mann-Whitney test.
    luck = np.sqrt((len(rows.y) + 1) / (12 * counts * (len(rows.y) - counts))).mean()
    if max(score.auc for score in scores.values()) < 0.5 + 3.5 * luck:
        return f"None of these models clearly beats luck: {result}."
    if top.accuracy < baseline + 0.01:
        return f"The classes differ only a little: {result}."
    return f"The classes differ, but they overlap: {result}."


def predict(
    rows: Sample, new: pd.DataFrame, model: str = "linear", shown: pd.DataFrame | None = None
) -> pd.DataFrame:
    """`new` with its predicted class and each class's probability, from a fit to all of `rows`.

    `shown` takes the place of `new` in the result, such as the same cells as they were typed.
    """
    _need_classes(rows)
    if model not in MODELS:
        raise InputError(f"The model must be one of: {', '.join(MODELS)}.")
    X = like(rows, new)
    pipeline = make_pipeline(tabular.preprocessing(rows.X), _model(model, rows.y))
    pipeline.fit(rows.X, rows.y)
    starts = range(0, len(X), _BATCH_ROWS)
    chances = np.concatenate([pipeline.predict_proba(X[i : i + _BATCH_ROWS]) for i in starts])
    added = {"predicted": np.array(rows.class_names, dtype=object)[chances.argmax(axis=1)]}
    added |= {f"P({name})": chances[:, k].round(4) for k, name in enumerate(rows.class_names)}
    given = new if shown is None else shown
    return given.rename(columns={name: f"{name} (given)" for name in added}).assign(**added)


def like(rows: Sample, new: pd.DataFrame) -> pd.DataFrame:
    """The features of `new`, of the same kinds as those that the model knows."""
    if absent := [name for name in rows.X if name not in new]:
        names = ", ".join(f"“{name}”" for name in absent[:5]) + ", …" * (len(absent) > 5)
        raise InputError(f"The new rows lack {names}. Add them, or leave those features out.")
    if new.empty:
        raise InputError("There are no new rows to predict.")
    columns = {}
    for name, known in rows.X.items():
        values = new[name]
        if not pd.api.types.is_numeric_dtype(known):
            columns[name] = _as_categories(values, known)
            continue
        numbers = pd.to_numeric(values, errors="coerce").astype(float)
        for word in values[values.notna() & numbers.isna()][:1]:
            raise InputError(f"“{name}” must hold numbers, but a new row has “{word}”.")
        columns[name] = numbers.where(np.isfinite(numbers))
    return pd.DataFrame(columns)


def _as_categories(values: pd.Series, known: pd.Series) -> pd.Series:
    """A spreadsheet turns the code 01 into 1. That is the known code, if only one fits."""
    is_text = isinstance(values.dtype, pd.StringDtype)
    words = (values if is_text else values.map(column_kinds.label, na_action="ignore")).astype(
        "str"
    )
    categories = pd.Series(known.dropna().unique(), dtype="str")
    codes = categories.set_axis(pd.to_numeric(categories, errors="coerce").astype(float))
    codes = codes[codes.index.notna() & ~codes.index.duplicated(keep=False)]
    if codes.empty:
        return words
    fitting = pd.to_numeric(words, errors="coerce").astype(float).map(codes)
    return words.where(words.isin(categories) | fitting.isna(), fitting).astype("str")


def unseen(rows: Sample, features: pd.DataFrame) -> dict[str, list[str]]:
    """By column, the words in the result of `like` that no known row has."""
    words = rows.X.select_dtypes(exclude=["number", "bool"])
    found = {name: set(features[name].dropna()) - set(words[name].astype("str")) for name in words}
    return {name: sorted(values) for name, values in found.items() if values}


def given_scores(table: pd.DataFrame, label: str, score: str, positive: str) -> Scored:
    """Any outside model's scores, for `positive` against the rest. Skips rows with a gap.

    An infinite score keeps its rank, and stands a little beyond the others so that it can be drawn.
    """
    for name in (label, score):
        if name not in table:
            raise InputError(f"The table has no column named “{name}”.")
    if not pd.api.types.is_numeric_dtype(table[score]):
        raise InputError(f"The scores in “{score}” must be numbers.")
    codes, names = tabular.classes(table, label)
    if positive not in names:
        raise InputError(f"“{label}” has no class named “{positive}”.")
    values = table[score].to_numpy(dtype=float)
    whole = (codes >= 0) & ~np.isnan(values)
    if not whole.any():
        raise InputError(f"No row has both a label in “{label}” and a score in “{score}”.")
    others = [name for name in names if name != positive]
    negative = others[0] if len(others) == 1 else f"not {positive}"
    y = (codes[whole] == names.index(positive)).astype(np.int8)
    return Scored(y, drawable(values[whole], f"The scores in “{score}”"), (negative, positive))


def _need_classes(rows: Sample) -> None:
    if len(rows.class_names) < 2:
        raise InputError("A model needs classes to learn. Choose a target.")
