"""The Sparsity-Probe on every layer of every checkpoint of the ConvNets. Run after `networks`."""

from pathlib import Path

import numpy as np

from mlviz.build import _idx, _probing
from mlviz.build._store import Origin, save_arrays
from mlviz.data import image_sets, probes
from mlviz.maths import convnet, probe

_CENTRE_IMAGES = 10_000


def build(inputs: Path) -> None:
    for name in image_sets.CLASS_NAMES:
        origin = Origin("probe", _idx.SOURCES[name], _idx.LICENCES[name], _probing.SEEDS[0])
        save_arrays(f"{name}/probe.npz", _measure(inputs, name), origin)


def _measure(inputs: Path, name: str) -> dict[str, np.ndarray]:
    images, labels = (part[:_CENTRE_IMAGES] for part in _idx.read_split(inputs, name, "train"))
    test = image_sets.load(name)
    samples = _probing.SAMPLES
    alpha, mismatched, right = [], [], []
    for checkpoint in range(len(image_sets.images_seen(name))):
        network = image_sets.network(name, checkpoint)
        known, layers = (convnet.activations(network, batch) for batch in (images, test.images))
        predictions = layers["logits"].argmax(axis=1)
        right.append(predictions == test.labels)
        mismatched.append(
            [_probing.mismatched(known[key], labels, layers[key], predictions) for key in layers]
        )
        alpha.append(
            [
                [probe.layer_smoothness(X[rows], test.labels[rows], seed) for X in layers.values()]
                for seed, rows in zip(_probing.SEEDS, samples, strict=True)
            ]
        )
    return {
        "alpha": np.array(alpha),
        "mismatch": np.array(mismatched)[..., samples].mean(axis=-1).swapaxes(1, 2),
        "accuracy": np.mean(right, axis=1, keepdims=True).repeat(len(samples), axis=1),
        "shuffled": _probing.shuffled_alphas(layers["logits"], test.labels),
        "labels": test.labels[: probes.MAPPED],
        "mismatched": np.array(mismatched)[..., : probes.MAPPED],
    }
