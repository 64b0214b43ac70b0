"""Accuracy, α, mismatch and maps of the networks that `svsl` trained. Run after `svsl`."""

from pathlib import Path

import numpy as np
import torch

from mlviz.build import _idx, _probing, _svsl_net
from mlviz.build._store import Origin, save_arrays
from mlviz.data import assets, atlas, probes
from mlviz.maths import maps, probe, umap_layout

_N_NEIGHBORS, _MIN_DIST = 15, 0.1
_REFERENCE_IMAGES = 24


def build(inputs: Path) -> None:
    for name in _idx.SOURCES:
        origin = Origin("svsl_probe", _idx.SOURCES[name], _idx.LICENCES[name], _probing.SEEDS[0])
        save_arrays(f"{name}/svsl_probe.npz", _measure(inputs, name), origin)
        if name == "mnist":
            save_arrays("svsl/torch_penalty.npz", _reference(inputs, name), origin)


def _measure(inputs: Path, name: str) -> dict[str, np.ndarray]:
    training = _idx.read_split(inputs, name, "train")
    images, labels = (part[: _svsl_net.TRAINING_IMAGES] for part in training)
    test_images, test_labels = _idx.read_split(inputs, name, "t10k")
    sample = _probing.SAMPLES[0]
    alpha, mismatched, accuracy, layouts = [], [], [], []
    for loss in probes.LOSSES:
        for seed in _probing.SEEDS:
            net = _load(name, loss, seed)
            (_, known), (predictions, layers) = _run(net, images), _run(net, test_images)
            accuracy.append(np.mean(predictions == test_labels))
            alpha += [probe.layer_smoothness(X[sample], test_labels[sample], seed) for X in layers]
            mismatched += [
                _probing.mismatched(before, labels, X, predictions)
                for before, X in zip(known, layers, strict=True)
            ]
            if seed == _probing.SEEDS[0]:
                layouts.append(_maps(layers))
    shape = len(probes.LOSSES), len(_probing.SEEDS), len(probes.SVSL_LAYERS)
    by_image = np.reshape(mismatched, (*shape, -1))
    return {
        "alpha": np.reshape(alpha, shape),
        "mismatch": by_image.mean(axis=-1),
        "accuracy": np.reshape(accuracy, shape[:2]),
        "shuffled": _probing.shuffled_alphas(layers[-1], test_labels),
        "labels": test_labels[: probes.MAPPED],
        "layouts": atlas.as_stored(np.array(layouts)),
        "mismatched": by_image[:, 0, :, : probes.MAPPED],
    }


def _load(name: str, loss: str, seed: int) -> _svsl_net.SmallNet:
    net = _svsl_net.SmallNet()
    keys = list(net.state_dict())
    stored = assets.read_arrays(f"svsl/{name}_weights.npz", *[f"{loss}/{seed}/{k}" for k in keys])
    net.load_state_dict(dict(zip(keys, map(torch.tensor, stored.values()), strict=True)))
    return net.eval().requires_grad_(False)


def _run(net: _svsl_net.SmallNet, images: np.ndarray) -> tuple[np.ndarray, list[np.ndarray]]:
    scores, layers = net(torch.from_numpy(images))
    return scores.argmax(1).numpy(), [layer.numpy() for layer in layers]


def _maps(layers: list[np.ndarray]) -> list[np.ndarray]:
    """Each layer's map grows from the one before, so that clusters stay put where they can."""
    layouts: list[np.ndarray] = []
    for X in layers:
        previous = layouts[-1] if layouts else None
        graph = umap_layout.connect(X[: probes.MAPPED], _N_NEIGHBORS)
        layout = umap_layout.lay_out(graph, _N_NEIGHBORS, _MIN_DIST, _probing.SEEDS[0], previous)[
            -1
        ]
        layouts.append(maps.align(layout, previous))
    return layouts


def _reference(inputs: Path, name: str) -> dict[str, np.ndarray]:
    """One batch, and the penalty that training gives it: a check on the formula in the lesson."""
    images, labels = (part[:_REFERENCE_IMAGES] for part in _idx.read_split(inputs, name, "t10k"))
    layers = _load(name, "plain", _probing.SEEDS[0])(torch.from_numpy(images))[1][-2:]
    penalty = _svsl_net.svsl_penalty(layers, torch.from_numpy(labels).long())
    block3, hidden = (layer.numpy() for layer in layers)
    return {"block3": block3, "hidden": hidden, "labels": labels, "penalty": penalty.numpy()}
