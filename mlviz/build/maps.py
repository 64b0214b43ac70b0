"""Maps of pixel space and of the last hidden layer, with their measures. Run after `networks`."""

import itertools
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from sklearn.decomposition import PCA
from sklearn.manifold import TSNE

from mlviz.build import _idx
from mlviz.build._store import Origin, save_arrays
from mlviz.data import atlas, image_sets
from mlviz.maths import convnet, maps, umap_layout

SEED = 0
_NEIGHBOURS_KEPT = 10


def build(inputs: Path) -> None:
    for name in image_sets.CLASS_NAMES:
        origin = Origin("maps", _idx.SOURCES[name], _idx.LICENCES[name], SEED)
        data, network = image_sets.load(name), image_sets.network(name)
        spaces = [convnet.features(network, data.images, layer) for layer in atlas.SPACES]
        scores = [maps.separability(X, data.labels) for X in spaces]
        logits = convnet.features(network, data.images, "logits")
        facts = {
            "hidden": spaces[1].astype(np.float16),
            "predictions": logits.argmax(axis=1).astype(np.uint8),
            "neighbours": np.array([maps.nearest(X, _NEIGHBOURS_KEPT) for X in spaces], np.uint16),
            "linear": np.array([score.linear for score in scores]),
            "knn": np.array([score.knn for score in scores]),
        }
        save_arrays(f"{name}/spaces.npz", facts, origin)

        pairs = {key: atlas.as_stored(np.stack(pair)) for key, *pair in _map_pairs(*spaces)}
        by_space = np.stack(list(pairs.values()), axis=1)
        trust = np.transpose(list(map(maps.trustworthiness, spaces, by_space)))
        measures = {f"{key}.trustworthiness": row for key, row in zip(pairs, trust, strict=True)}
        save_arrays(f"{name}/maps.npz", pairs | measures, origin)


def _map_pairs(
    pixels: np.ndarray, hidden: np.ndarray
) -> Iterator[tuple[str, np.ndarray, np.ndarray]]:
    """Each hidden-layer map grows from its pixel map, so that clusters stay put where they can."""
    graphs = [umap_layout.connect(X, max(atlas.N_NEIGHBORS)) for X in (pixels, hidden)]
    reference = maps.align(umap_layout.lay_out(graphs[0], 15, 0.1, SEED)[-1])
    for settings in itertools.product(atlas.N_NEIGHBORS, atlas.MIN_DISTS):
        first = maps.align(umap_layout.lay_out(graphs[0], *settings, SEED)[-1], reference)
        second = umap_layout.lay_out(graphs[1], *settings, SEED, start=first)[-1]
        yield atlas.map_key("umap", *settings), first, maps.align(second, first)

    first = maps.align(_tsne(graphs[0], "pca"), reference)
    start = first[graphs[1].first_row]
    yield "tsne", first, maps.align(_tsne(graphs[1], 1e-4 * start / start.std()), first)

    first, second = (PCA(2, random_state=SEED).fit_transform(X) for X in (pixels, hidden))
    first = maps.align(first, reference)
    yield "pca", first, maps.align(second, first)


def _tsne(graph: umap_layout.Graph, init: str | np.ndarray) -> np.ndarray:
    model = TSNE(perplexity=30, max_iter=750, init=init, random_state=SEED)
    return model.fit_transform(graph.points)[graph.point_of_row]
