"""Trains one small ConvNet with and without SVSL. `svsl_probe` measures the results."""

from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import torch

from mlviz.build import _idx, _svsl_net
from mlviz.build._store import Origin, save_arrays, save_json

_SEEDS = (0, 1, 2)
_CANDIDATES = (1e-4, 1e-3, 1e-2, 1e-1)
_VALIDATION_IMAGES = 10_000


def build(inputs: Path) -> None:
    torch.set_num_threads(1)
    for dataset in _idx.SOURCES:
        record, weights = _experiment(inputs, dataset)
        source = f"Trained on {_idx.SOURCES[dataset]}"
        origin = Origin("svsl", source, _idx.LICENCES[dataset], _SEEDS[0])
        save_json(f"svsl/{dataset}_training.json", record, origin)
        save_arrays(f"svsl/{dataset}_weights.npz", weights, origin)


def _experiment(inputs: Path, dataset: str) -> tuple[dict[str, Any], dict[str, np.ndarray]]:
    images, labels = _idx.read_split(inputs, dataset, "train")
    training = images[: _svsl_net.TRAINING_IMAGES], labels[: _svsl_net.TRAINING_IMAGES]
    validation = images[-_VALIDATION_IMAGES:], labels[-_VALIDATION_IMAGES:]
    test = _idx.read_split(inputs, dataset, "t10k")

    @cache
    def run(a: float, seed: int) -> _svsl_net.Run:
        print(f"{dataset}: a = {a:g}, seed {seed}", flush=True)
        return _svsl_net.train(training, test, a, seed)

    scores = {a: _svsl_net.accuracy(run(a, _SEEDS[0]).net, validation) for a in (0, *_CANDIDATES)}
    chosen = max(_CANDIDATES, key=scores.__getitem__)
    losses = {"plain": 0, "svsl": chosen}
    record = {
        "training_images": _svsl_net.TRAINING_IMAGES,
        "validation_images": _VALIDATION_IMAGES,
        "epochs": _svsl_net.EPOCHS,
        "parameters": sum(p.numel() for p in run(0, _SEEDS[0]).net.parameters()),
        "validation": list(scores.items()),
        "a": chosen,
        "seeds": _SEEDS,
        "threshold": {name: [run(a, s).threshold for s in _SEEDS] for name, a in losses.items()},
    }
    weights = {
        f"{name}/{seed}/{key}": value.numpy().astype(np.float16)
        for name, a in losses.items()
        for seed in _SEEDS
        for key, value in run(a, seed).net.state_dict().items()
    }
    return record, weights
