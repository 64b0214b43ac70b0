"""Lays the characters' vectors out flat, at each checkpoint that `language` has recorded."""

from pathlib import Path

import numpy as np
from scipy.linalg import orthogonal_procrustes
from sklearn.manifold import TSNE

from mlviz.build import _store
from mlviz.build.shakespeare import LICENCE, SOURCE
from mlviz.data import shakespeare

SEED, PERPLEXITY = 0, 12


def build(inputs: Path) -> None:
    """Each map starts from the one before, and is turned to match it, so the dots move little."""
    history = shakespeare.load_history()["vectors"].astype(float)
    maps = [np.random.default_rng(SEED).normal(size=(history.shape[1], 2))]
    for vectors in history:
        layout = TSNE(
            perplexity=PERPLEXITY,
            early_exaggeration=1,
            learning_rate=10,
            metric="cosine",
            init=maps[-1],
            method="exact",
        )
        places = layout.fit_transform(vectors)
        places = (places - places.mean(axis=0)) / places.std()
        maps.append(places @ orthogonal_procrustes(places, maps[-1])[0])
    origin = _store.Origin("language_map", f"Trained on {SOURCE}", LICENCE, SEED)
    _store.save_arrays("language/map.npz", {"places": np.array(maps[1:], np.float32)}, origin)
