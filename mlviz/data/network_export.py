"""A trained perceptron as files that need nothing of mlviz."""

import json
from collections.abc import Sequence
from pprint import pformat

from mlviz.maths.network import Layers

_BENDS = {
    "tanh": "np.tanh(z)",
    "relu": "np.maximum(z, 0)",
    "sigmoid": "(1 + np.tanh(z / 2)) / 2",
    "linear": "z",
}
_PROGRAM = '''"""Trained in mlviz. Each row of X holds the FEATURES, as on the lesson's axes."""

import numpy as np

FEATURES = {features}
CLASSES = {classes}
LAYERS = {layers}


def probabilities(X):
    a = np.asarray(X, dtype=float)
    for layer in LAYERS[:-1]:
        z = a @ layer["weights"] + layer["biases"]
        a = {bend}
    z = a @ LAYERS[-1]["weights"] + LAYERS[-1]["biases"]
    e = np.exp(z - z.max(axis=-1, keepdims=True))
    return e / e.sum(axis=-1, keepdims=True)


def predict(X):
    return np.array(CLASSES)[probabilities(X).argmax(axis=-1)]
'''


def to_json(
    layers: Layers, activation: str, features: Sequence[str], classes: Sequence[str]
) -> str:
    network = {"features": features, "classes": classes, "activation": activation}
    return json.dumps(network | {"layers": _plain(layers)}, indent=1)


def to_python(
    layers: Layers, activation: str, features: Sequence[str], classes: Sequence[str]
) -> str:
    return _PROGRAM.format(
        features=list(features),
        classes=list(classes),
        layers=pformat(_plain(layers), compact=True, sort_dicts=False),
        bend=_BENDS[activation],
    )


def _plain(layers: Layers) -> list[dict[str, list[float]]]:
    return [{"weights": W.tolist(), "biases": b.tolist()} for W, b in layers]
