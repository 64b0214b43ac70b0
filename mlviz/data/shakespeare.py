"""Tiny Shakespeare, and what was learnt from its first nine tenths."""

import bz2

import numpy as np

from mlviz.data import assets
from mlviz.maths.byte_pairs import Merge

SAMPLE_PROMPT = "ROMEO:\n"
"""Begins each sample of the training's history."""


def split(text: str) -> tuple[str, str]:
    """The training text, and the last tenth, which is held out."""
    end = len(text) * 9 // 10
    return text[:end], text[end:]


def load_text() -> tuple[str, str]:
    return split(bz2.decompress(assets.read_bytes("language/shakespeare.txt.bz2")).decode())


def load_merges() -> list[Merge]:
    rows = assets.read_json("language/merges.json")
    return [Merge(left.encode(), right.encode(), count) for left, right, count in rows]


def load_parameters() -> dict[str, np.ndarray]:
    """The first argument of `mlviz.maths.causal_transformer.read`."""
    stored = assets.read_arrays("language/weights.npz")
    return {name: a.astype(np.float32) if a.ndim else a for name, a in stored.items()}


def load_history() -> dict[str, np.ndarray]:
    """At each of its `steps`: held-out `losses`, `training_losses`, `samples`, `vectors`."""
    return assets.read_arrays("language/training.npz")


def load_maps() -> np.ndarray:
    """(checkpoint, character, 2): the history's vectors, laid out by t-SNE."""
    return assets.read_arrays("language/map.npz")["places"]


def load_reference() -> dict[str, np.ndarray]:
    """From torch: the `loss` on the held-out text, and `scores` and `attention` at its start."""
    return assets.read_arrays("language/reference.npz")
