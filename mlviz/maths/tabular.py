"""From a table of numbers, words and gaps to points that a model can take."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from sklearn.compose import ColumnTransformer
from sklearn.decomposition import PCA
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, OneHotEncoder, StandardScaler

from mlviz.errors import InputError
from mlviz.maths import _plain_encoding, column_kinds
from mlviz.maths.clouds import Cloud
from mlviz.maths.column_kinds import MOST_CLASSES, SPLIT, TEST, TRAINING

__all__ = ["Sample", "Task", "from_cloud", "moved_apart", "preprocessing", "sample", "to_cloud"]

MOST_ROWS = 2000
_MOST_SAVED_ROWS = 5000  # more than a drawn cloud can have
_LEAST_IN_A_CLASS = 10
MOST_CATEGORIES, MOST_ONE_HOT = 20, 1000
_LARGEST_NUMBER, _MOST_DEVIATIONS, _PLANE_REACH = 1e100, 100, 100
_COMPONENT_SPREAD = 1.5


@dataclass(frozen=True)
class Task:
    features: tuple[str, ...]
    target: str | None = None
    positive: str | None = None
    """The name of the positive class; by default the likeliest."""


@dataclass(frozen=True)
class Sample:
    """The rows in use, in the table's order."""

    X: pd.DataFrame
    y: np.ndarray
    """Indices into `class_names`. With two classes, 1 is the positive one."""
    train: np.ndarray
    class_names: tuple[str, ...]
    positive: int
    has_own_split: bool
    remarks: tuple[str, ...]
    """Accounts for every row that is not in use."""


def classes(table: pd.DataFrame, target: str) -> tuple[np.ndarray, tuple[str, ...]]:
    """Each row's class, or −1 if it has none, and the names in order."""
    codes, values = table[target].factorize(sort=True)
    if len(values) > MOST_CLASSES:
        raise InputError(
            f"“{target}” has {len(values):,} different values, and a target may have at most "
            f"{MOST_CLASSES} classes. Choose another target, or none."
        )
    return codes, tuple(map(column_kinds.label, values))


def likely_positive(table: pd.DataFrame, target: str) -> str:
    codes, names = classes(table, target)
    counts = np.bincount(codes[codes >= 0], minlength=len(names))
    in_use = [k for k in range(len(names)) if counts[k] > 1] or range(len(names))
    return column_kinds.likely_positive(
        tuple(names[k] for k in in_use), [counts[k] for k in in_use], target
    )


def sample(table: pd.DataFrame, task: Task, most: int = MOST_ROWS) -> Sample:
    """About `most` rows, keeping the classes' shares. Half of each class is for training."""
    _check(table, task)
    y, names, remarks = _labels(table, task)
    has_own_split = _has_own_split(table, task)
    usable = int((y >= 0).sum())
    share = 1.0 if has_own_split and usable <= _MOST_SAVED_ROWS else most / usable

    order = np.random.default_rng(0).permutation(len(y))
    chosen, train = np.zeros(len(y), dtype=bool), np.zeros(len(y), dtype=bool)
    for label in range(len(names)):
        rows = order[y[order] == label]
        rows = rows[: max(_LEAST_IN_A_CLASS, round(share * len(rows)))]
        chosen[rows], train[rows[::2]] = True, True
    if has_own_split:
        train = (table[SPLIT] == TRAINING).to_numpy()
    if not train[chosen].any():
        raise InputError(f"No row in use is marked “{TRAINING}” in the column “{SPLIT}”.")
    if chosen.sum() < usable:
        kind = "stratified" if task.target else "random"
        remarks.append(f"A {kind} sample of {chosen.sum():,} of the {usable:,} rows is in use.")

    X = table.loc[chosen, list(task.features)]
    if infinite := int(np.isinf(X.select_dtypes("float").to_numpy(dtype=float)).sum()):
        X = X.replace([np.inf, -np.inf], np.nan)
        remarks.append(f"Infinite values, which count as missing: {infinite:,}.")
    for name, values in X.select_dtypes("number").items():
        if values.abs().max() > _LARGEST_NUMBER:
            raise InputError(f"“{name}” has numbers too large to work with. Leave it out.")
    y, positive = y[chosen], 0
    if task.target is not None:
        is_given = task.positive in names
        positive = names.index(
            str(task.positive) if is_given else likely_positive(table, task.target)
        )
    if len(names) == 2 and positive == 0:
        y, names, positive = 1 - y, names[::-1], 1
    return Sample(X, y, train[chosen], names, positive, has_own_split, tuple(remarks))


def _has_own_split(table: pd.DataFrame, task: Task) -> bool:
    if SPLIT not in table or SPLIT in (task.target, *task.features):
        return False
    parts = set(table[SPLIT].unique())
    # A cloud that was drawn click by click has no test points.
    is_drawn = tuple(table)[:2] == Cloud.feature_names and parts == {TRAINING}
    return is_drawn or parts == {TRAINING, TEST}


def _check(table: pd.DataFrame, task: Task) -> None:
    for name in (*task.features, *filter(None, [task.target])):
        if name not in table:
            raise InputError(f"The table has no column named “{name}”.")
    if task.target in task.features:
        raise InputError("The target cannot also be a feature.")
    if not task.features:
        raise InputError("There are no features. Choose some, or check how the file is read.")
    if len(table) < 2:
        raise InputError("A picture needs at least 2 rows.")


def _labels(table: pd.DataFrame, task: Task) -> tuple[np.ndarray, tuple[str, ...], list[str]]:
    if task.target is None:
        return np.zeros(len(table), dtype=int), ("All rows",), []
    y, names = classes(table, task.target)
    if task.positive not in (None, *names):
        raise InputError(f"“{task.target}” has no class named “{task.positive}”.")
    remarks = []
    if unlabelled := (y < 0).sum():
        remarks.append(f"Rows left out for lack of a label: {unlabelled:,}.")
    enough = np.bincount(y[y >= 0], minlength=len(names)) > 1
    rare = ", ".join(f"“{name}”" for name, ok in zip(names, enough, strict=True) if not ok)
    if enough.sum() < 2:
        cause = f" These have one row only: {rare}." if rare else ""
        raise InputError(
            f"“{task.target}” needs two classes with at least 2 rows each.{cause} "
            "Add rows, or choose another target or none."
        )
    if rare:
        remarks.append(f"Rows left out as the only one of their class: {(~enough).sum()} ({rare}).")
    if len({name.casefold() for name in names}) < len(names):
        remarks.append("Some classes differ only in capital letters, and are kept apart.")
    renumbered = np.append(np.where(enough, enough.cumsum() - 1, -1), -1)
    return renumbered[y], tuple(n for n, ok in zip(names, enough, strict=True) if ok), remarks


def preprocessing(X: pd.DataFrame) -> ColumnTransformer:
    """Not yet fitted: fit it to training rows only. A missing word is a category of its own."""
    numeric = list(X.select_dtypes("number"))
    words = [name for name in X if name not in numeric]
    numbers = make_pipeline(
        SimpleImputer(strategy="median", keep_empty_features=True),
        StandardScaler(),
        FunctionTransformer(_tame, feature_names_out="one-to-one"),
    )
    most = _most_categories(len(words))
    one_hot = OneHotEncoder(
        handle_unknown="infrequent_if_exist",
        # Counting the values is slow, and changes nothing unless a column has this many.
        max_categories=most if (X[words].nunique(dropna=False) >= most).any() else None,
        sparse_output=False,
    )
    return ColumnTransformer([("numbers", numbers, numeric), ("words", one_hot, words)])


def encode(X: pd.DataFrame, train: np.ndarray) -> tuple[np.ndarray, tuple[str, ...]]:
    """All rows through `preprocessing` as fitted to the `train` rows, and the columns' titles."""
    numeric = [name for name, dtype in X.dtypes.items() if _plain_encoding.is_number(dtype)]
    words = [name for name, dtype in X.dtypes.items() if _plain_encoding.is_word(dtype)]
    most = _most_categories(len(words))
    parts = [part for name in words if (part := _plain_encoding.one_hot(X[name], train, most))]
    if len(numeric) + len(parts) < X.shape[1]:
        encoder = preprocessing(X).fit(X.iloc[train])
        return encoder.transform(X), tuple(map(_title, encoder.get_feature_names_out()))
    if numeric:
        scaled = _plain_encoding.scale_numbers(X[numeric].to_numpy(dtype=float), train)
        parts.insert(0, (_tame(scaled), [_title(f"numbers__{name}") for name in numeric]))
    points = np.hstack([columns for columns, _ in parts], dtype=float)
    return points, tuple(title for _, titles in parts for title in titles)


def _most_categories(columns: int) -> int:
    return int(np.clip(MOST_ONE_HOT // (columns or 1), 2, MOST_CATEGORIES))


def _tame(scaled: np.ndarray) -> np.ndarray:
    """A new row can lie any distance from the training rows, and overflow a model."""
    return scaled.clip(-_MOST_DEVIATIONS, _MOST_DEVIATIONS)


def to_cloud(
    rows: Sample,
    axes: Sequence[str] | None = None,
    *,
    multiclass: bool = False,
    all_features: bool = False,
) -> Cloud:
    """Two scaled columns, or without `axes` two principal components; or else `all_features`.

    Unless `multiclass`, the positive class stands against all the rest.
    """
    y, names = rows.y, rows.class_names
    if len(names) > 2 and not multiclass:
        y, names = y == rows.positive, (f"not {names[rows.positive]}", names[rows.positive])
    if axes and not all_features and not set(axes) <= set(rows.X.select_dtypes("number")):
        raise InputError("The axes must be features that hold numbers.")
    X = rows.X[list(axes)] if axes and not all_features else rows.X
    if (axes or all_features) and is_saved_cloud(rows):
        return Cloud(X.to_numpy(dtype=float), y.astype(np.int8), rows.train, tuple(X), names)
    if axes or all_features:
        points, labels = encode(X, rows.train)
        if len(labels) == 1:
            points, labels = np.pad(points, [(0, 0), (0, 1)]), (*labels, "No second feature")
    else:
        points, labels = components(rows, X)
    return Cloud(points, y.astype(np.int8), rows.train, labels, names)


def is_saved_cloud(rows: Sample) -> bool:
    """Such a table is already in the plane's units, and keeps them."""
    X = rows.X.select_dtypes("number")
    is_flat = rows.has_own_split and X.shape[1] == rows.X.shape[1] == 2
    return is_flat and bool((X.abs() <= _PLANE_REACH).all(axis=None))


def _title(encoded: str) -> str:
    kind, _, name = encoded.partition("__")
    return f"{name} (scaled)" if kind == "numbers" else name


def components(rows: Sample, X: pd.DataFrame) -> tuple[np.ndarray, tuple[str, ...]]:
    """`X` along the training rows' first two principal components, and the axes' names."""
    if X is rows.X:
        encoded, _ = encode(X, rows.train)
        training = encoded[rows.train]
    else:
        encoder = preprocessing(rows.X)
        training, encoded = encoder.fit_transform(rows.X[rows.train]), encoder.transform(X)
    points, shares = np.zeros((len(X), 2)), np.zeros(2)
    if np.ptp(training, axis=0).any():
        count = min(2, *training.shape)
        pca = PCA(count, random_state=0).fit(training)
        # One factor for both axes keeps the shape, and gives the few units that lessons expect.
        factor = _COMPONENT_SPREAD / pca.explained_variance_[0] ** 0.5
        points[:, :count] = factor * pca.transform(encoded)
        shares[:count] = pca.explained_variance_ratio_
    return points, tuple(f"Component {i + 1} ({s:.0%} of variance)" for i, s in enumerate(shares))


def moved_apart(cloud: Cloud, gap: float) -> Cloud:
    """With class 1 moved `gap` further from class 0, along the line through their centres."""
    X, y = cloud.training
    between = X[y == 1].mean(axis=0) - X[y == 0].mean(axis=0)
    direction = between / np.linalg.norm(between) if between.any() else np.eye(len(between))[0]
    return replace(cloud, X=cloud.X + gap * np.outer(cloud.y == 1, direction))


def from_cloud(cloud: Cloud) -> pd.DataFrame:
    """The cloud as a table, from which `sample` and `to_cloud` make it again."""
    table = pd.DataFrame(cloud.X, columns=list(cloud.feature_names))
    table[SPLIT] = np.where(cloud.train, TRAINING, TEST)
    table["class"] = np.array(cloud.class_names)[cloud.y]
    return table
