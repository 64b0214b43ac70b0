"""Small, well-known data sets: as raw tables, and ready for a model."""

import numpy as np
import pandas as pd
from sklearn.datasets import load_breast_cancer, load_iris, load_wine
from sklearn.model_selection import train_test_split
from sklearn.preprocessing import StandardScaler

from mlviz.data import titanic
from mlviz.errors import InputError
from mlviz.maths.clouds import Cloud

__all__ = ["breast_cancer", "iris_petals", "table"]

_TABLES = {
    "iris": (load_iris, "species"),
    "wine": (load_wine, "cultivar"),
    "cancer": (load_breast_cancer, "diagnosis"),
}


def table(name: str) -> pd.DataFrame:
    """The raw table "iris", "wine", "cancer" or "titanic", with its classes by name."""
    if name == "titanic":
        passengers = titanic.passengers()
        return passengers.assign(Survived=passengers["Survived"].map({0: "died", 1: "survived"}))
    if name not in _TABLES:
        raise InputError(f"The table must be one of: {', '.join(_TABLES)}, titanic.")
    load, target = _TABLES[name]
    bunch = load(as_frame=True)
    return bunch.data.assign(**{target: bunch.target_names[bunch.target]})


def breast_cancer() -> Cloud:
    """Malignant is positive (scikit-learn codes it 0). Half the rows train, and set the scale."""
    table = load_breast_cancer()
    y = (table.target_names[table.target] == "malignant").astype(np.int8)
    rows = np.arange(len(y))
    train = np.isin(rows, train_test_split(rows, test_size=0.5, stratify=y, random_state=0)[0])
    X = StandardScaler().fit(table.data[train]).transform(table.data)
    return Cloud(X, y, train, tuple(map(str, table.feature_names)), ("benign", "malignant"))


def iris_petals() -> Cloud:
    """Three species by two measurements. Every other row trains, and sets the scale."""
    table = load_iris()
    petals, train = table.data[:, 2:], np.arange(len(table.target)) % 2 == 0
    X = StandardScaler().fit(petals[train]).transform(petals)
    names = ("Petal length (scaled)", "Petal width (scaled)")
    return Cloud(X, table.target, train, names, tuple(map(str, table.target_names)))
