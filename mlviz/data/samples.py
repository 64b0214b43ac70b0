"""scikit-learn's breast-cancer table, ready for a model."""

import numpy as np
from sklearn.datasets import load_breast_cancer
from sklearn.model_selection import train_test_split
from sklearn.preprocessing import StandardScaler

from mlviz.maths.clouds import Cloud

__all__ = ["breast_cancer"]


def breast_cancer() -> Cloud:
    """Malignant is positive (scikit-learn codes it 0). Half the rows train, and set the scale."""
    table = load_breast_cancer()
    y = (table.target_names[table.target] == "malignant").astype(np.int8)
    rows = np.arange(len(y))
    train = np.isin(rows, train_test_split(rows, test_size=0.5, stratify=y, random_state=0)[0])
    X = StandardScaler().fit(table.data[train]).transform(table.data)
    return Cloud(X, y, train, tuple(map(str, table.feature_names)), ("benign", "malignant"))
