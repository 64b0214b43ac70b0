"""Tables that come with scikit-learn, ready for a model."""

import numpy as np
from sklearn.datasets import load_breast_cancer, load_iris
from sklearn.model_selection import train_test_split
from sklearn.preprocessing import StandardScaler

from mlviz.maths.clouds import Cloud

__all__ = ["breast_cancer", "iris_petals"]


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
