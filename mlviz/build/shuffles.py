"""The trained ConvNet and a vote of neighbours, on shuffled pixels. Run after `networks`."""

from pathlib import Path

import numpy as np

from mlviz.build import _idx
from mlviz.build._store import Origin, save_arrays
from mlviz.data import image_sets
from mlviz.maths import shuffling

COUNT, SEED = 1000, 0
SHARES = np.linspace(0, 1, 11)


def build(inputs: Path) -> None:
    for name in image_sets.CLASS_NAMES:
        data, network = image_sets.load(name), image_sets.network(name)
        images, labels = data.images[:COUNT], data.labels[:COUNT]
        orders = np.array([shuffling.permutation(share, SEED) for share in SHARES])
        steps = [vars(shuffling.measure(network, images, labels, order)) for order in orders]
        arrays = {key: np.array([step[key] for step in steps]) for key in steps[0]}
        origin = Origin("shuffles", _idx.SOURCES[name], _idx.LICENCES[name], SEED)
        save_arrays(f"{name}/shuffles.npz", arrays | {"orders": orders}, origin)
