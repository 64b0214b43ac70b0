"""Precomputed Sparsity-Probe and SVSL results for `"mnist"` and `"fashion"`.

α is `mlviz.maths.probe.layer_smoothness` on SAMPLE test images, the same number everywhere so
that values can be compared. Class centres come from training images. Nothing here is cached.
"""

from dataclasses import dataclass

import numpy as np

from mlviz.data import assets, atlas
from mlviz.data.image_sets import _read
from mlviz.maths.probe import Probe

__all__ = [
    "LOSSES",
    "MAPPED",
    "PUBLISHED",
    "SAMPLE",
    "SVSL_LAYERS",
    "Experiment",
    "convnet_probe",
    "svsl_experiment",
]

SAMPLE = 3_000
MAPPED = 2_000  # the first test images
LOSSES = ("plain", "svsl")
SVSL_LAYERS = ("pixels", "block1", "block2", "block3", "hidden")

# Quoted from Ben-Shaul and Dekel (2022), for a far larger network: test accuracy in per cent
# for each of LOSSES, when the training error first reaches zero and at the end of training.
PUBLISHED = {
    "mnist": {"threshold": (99.37, 99.36), "end": (99.61, 99.69)},
    "fashion": {"threshold": (91.78, 93.13), "end": (93.82, 93.88)},
}


@dataclass(frozen=True)
class Experiment:
    """One small network trained with each of LOSSES, from three random starts."""

    probe: Probe
    a: float
    validation: dict[float, float]  # accuracy for each a that was tried; 0 is plain training
    threshold_epoch: np.ndarray  # (losses, seeds); nan if the training error never reached zero
    threshold_accuracy: np.ndarray  # (losses, seeds), on test images at that epoch
    training_images: int
    validation_images: int
    epochs: int
    parameters: int


def convnet_probe(name: str = "mnist") -> Probe:
    """The checkpoints of `image_sets.network`. A seed picks the test images and the forest."""
    arrays = _read(name, "probe")
    checkpoints = range(len(arrays["alpha"]))
    layouts = [atlas.layer_maps(name, index).layouts[:, :MAPPED] for index in checkpoints]
    return Probe(**arrays, layouts=np.stack(layouts))


def svsl_experiment(name: str = "mnist") -> Experiment:
    """A seed picks the starting weights, the batches and the forest."""
    arrays = _read(name, "svsl_probe")
    record = assets.read_json(f"svsl/{name}_training.json")
    thresholds = [[run or (np.nan, np.nan) for run in record["threshold"][key]] for key in LOSSES]
    epoch, accuracy = np.moveaxis(np.array(thresholds, float), -1, 0)
    sizes = ("training_images", "validation_images", "epochs", "parameters")
    return Experiment(
        Probe(**arrays | {"layouts": atlas._coordinates(arrays["layouts"])}),
        record["a"],
        dict(record["validation"]),
        epoch,
        accuracy,
        **{key: record[key] for key in sizes},
    )
