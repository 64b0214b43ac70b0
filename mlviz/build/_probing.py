"""What the two probe builders measure."""

import numpy as np

from mlviz.data import probes
from mlviz.maths import probe

SEEDS = (0, 1, 2)
# Disjoint sets of test images, drawn at random because MNIST's first half is the harder one.
SAMPLES = np.random.default_rng(SEEDS[0]).choice(10_000, (len(SEEDS), probes.SAMPLE), replace=False)


def mismatched(
    training: np.ndarray, labels: np.ndarray, test: np.ndarray, predictions: np.ndarray
) -> np.ndarray:
    """For each test image, whether its nearest class centre differs from the prediction."""
    return probe.nearest_centre(test, probe.class_centres(training, labels)) != predictions


def shuffled_alphas(layer: np.ndarray, labels: np.ndarray) -> np.ndarray:
    layer, labels = layer[SAMPLES[0]], labels[SAMPLES[0]]
    shuffles = {seed: np.random.default_rng(seed).permutation(labels) for seed in SEEDS}
    return np.array([probe.layer_smoothness(layer, y, seed) for seed, y in shuffles.items()])
