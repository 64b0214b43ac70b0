"""A map and two accuracies for every layer at every checkpoint. Run after `maps`."""

from pathlib import Path

import numpy as np
from sklearn.decomposition import PCA

from mlviz.build import _idx
from mlviz.build._store import Origin, save_arrays
from mlviz.data import atlas, image_sets
from mlviz.maths import convnet, maps, umap_layout

SEED = 0
_N_NEIGHBORS, _MIN_DIST = 15, 0.1
_ANCHOR_ROWS = np.arange(0, 10_000, 3, dtype=np.uint16)
_ANCHOR_DIMENSIONS = 32


def build(inputs: Path) -> None:
    for name in image_sets.CLASS_NAMES:
        for checkpoint in reversed(range(len(image_sets.images_seen(name)))):
            _build_checkpoint(name, checkpoint)


def _build_checkpoint(name: str, checkpoint: int) -> None:
    data, network = image_sets.load(name), image_sets.network(name, checkpoint)
    outputs = convnet.activations(network, data.images)
    spaces = {layer: output.reshape(len(output), -1) for layer, output in outputs.items()}

    known = atlas.spaces(name)  # training does not change the pixels
    layouts = [atlas.map_pair(name, "umap", _N_NEIGHBORS, _MIN_DIST).layouts[0]]
    scores = [maps.Separability(known.linear[0], known.knn[0])]
    for layer in convnet.LAYERS[1:]:
        graph = umap_layout.connect(spaces[layer], _N_NEIGHBORS)
        layout = umap_layout.lay_out(graph, _N_NEIGHBORS, _MIN_DIST, SEED, start=layouts[-1])[-1]
        layouts.append(maps.align(layout, layouts[-1]))
        scores.append(maps.separability(spaces[layer], data.labels))

    origin = Origin("layers", _idx.SOURCES[name], _idx.LICENCES[name], SEED)
    arrays = {
        "layouts": atlas.as_stored(np.stack(layouts)),
        "linear": np.array([score.linear for score in scores]),
        "knn": np.array([score.knn for score in scores]),
        "predictions": spaces["logits"].argmax(axis=1).astype(np.uint8),
    }
    save_arrays(f"{name}/layers{checkpoint}.npz", arrays, origin)
    if name == "mnist":  # only digits can be drawn
        anchors = {"rows": _ANCHOR_ROWS}
        for layer, X in spaces.items():
            anchors |= {f"{layer}.{key}": part for key, part in _anchors(X[_ANCHOR_ROWS]).items()}
        save_arrays(f"{name}/anchors{checkpoint}.npz", anchors, origin)


def _anchors(X: np.ndarray) -> dict[str, np.ndarray]:
    """X in its leading principal components, in bytes: points ≈ (X − mean) @ basis / step."""
    pca = PCA(min(_ANCHOR_DIMENSIONS, X.shape[1]), random_state=SEED).fit(X)
    basis, _ = _to_bytes(pca.components_.T)
    points, step = _to_bytes((X - pca.mean_) @ basis)
    return {"mean": pca.mean_, "basis": basis, "points": points, "step": np.array(step)}


def _to_bytes(values: np.ndarray) -> tuple[np.ndarray, float]:
    step = np.abs(values).max() / 127
    return np.round(values / step).astype(np.int8), step
