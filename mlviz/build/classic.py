"""Four classic classifiers on pixels and on the ConvNet's hidden layer. Run after `networks`.

All are fitted on the even-numbered test images and scored on the odd-numbered ones. Their
settings were fixed beforehand and are the same in both spaces.
"""

from pathlib import Path
from typing import Any

import numpy as np
from sklearn.ensemble import HistGradientBoostingClassifier, RandomForestClassifier
from sklearn.svm import SVC

from mlviz.build import _idx
from mlviz.build._store import Origin, save_arrays
from mlviz.data import atlas, image_sets
from mlviz.maths import convnet, maps

SEED = 0


def build(inputs: Path) -> None:
    for name in image_sets.CLASS_NAMES:
        data, network = image_sets.load(name), image_sets.network(name)
        columns = [
            accuracies(convnet.features(network, data.images, layer), data.labels)
            for layer in atlas.SPACES
        ]
        origin = Origin("classic", _idx.SOURCES[name], _idx.LICENCES[name], SEED)
        save_arrays(f"{name}/classic.npz", {"accuracies": np.transpose(columns)}, origin)


def accuracies(X: np.ndarray, labels: np.ndarray) -> list[float]:
    """In the order of `atlas.CLASSIFIERS`."""
    models: list[Any] = [
        SVC(kernel="rbf", C=10),
        RandomForestClassifier(100, random_state=SEED),
        HistGradientBoostingClassifier(
            learning_rate=0.2, max_iter=60, max_leaf_nodes=15, max_bins=32, random_state=SEED
        ),
    ]
    scores = [model.fit(X[::2], labels[::2]).score(X[1::2], labels[1::2]) for model in models]
    return [maps.separability(X, labels).linear, *scores]
