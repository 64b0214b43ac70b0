"""Tries many lines on a cloud that is small enough to count by eye."""

from dataclasses import replace

import numpy as np

from mlviz.maths.clouds import Cloud


def with_few_for_training(cloud: Cloud, each: int) -> Cloud:
    """The first `each` points of every class are for training, and all others for testing."""
    train = np.zeros(len(cloud.y), dtype=bool)
    for label in np.unique(cloud.y):
        train[np.flatnonzero(cloud.y == label)[:each]] = True
    return replace(cloud, train=train)


def mistakes(thetas: np.ndarray, X: np.ndarray, y: np.ndarray) -> np.ndarray:
    """Which points a line θ = (β₁, β₂, β₀) gets wrong, for one line or a whole stack of them."""
    sums = thetas[..., :2] @ X.T + thetas[..., 2:]
    return (sums >= 0) != y
