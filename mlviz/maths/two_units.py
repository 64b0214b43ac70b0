"""A network small enough to build by hand: two tanh units, and a line through their outputs."""

import numpy as np

from mlviz.maths.clouds import Cloud

WEIGHTS, BIASES = np.array([[2.0, -2.0], [1.0, 1.0]]), np.array([1.5, 1.5])
"""One column for each unit. Their two lines form a V."""
REACH = 2.0
_CLEARING = 0.5
_LONGEST_ARM = 8.0


def sums(X: np.ndarray) -> np.ndarray:
    return X @ WEIGHTS + BIASES


def outputs(X: np.ndarray) -> np.ndarray:
    return np.tanh(sums(X))


def wedge() -> Cloud:
    """Class 1 lies inside the V and class 0 outside it, with a clear strip between them."""
    ticks = np.linspace(-0.9 * REACH, 0.9 * REACH, 11)
    X = np.stack(np.meshgrid(ticks, ticks), axis=-1).reshape(-1, 2)
    X += np.random.default_rng(0).uniform(-0.12, 0.12, X.shape)
    depth = sums(X).min(axis=1)
    kept = np.abs(depth) > _CLEARING
    return Cloud(X[kept], (depth[kept] > 0).astype(np.int8), np.ones(kept.sum(), dtype=bool))


def predict(X: np.ndarray, thresholds: np.ndarray) -> np.ndarray:
    """(thresholds, points): class 1 where the two outputs add up to the threshold or more."""
    return outputs(X).sum(axis=1) >= thresholds[:, None]


def boundaries(thresholds: np.ndarray, count: int = 40) -> np.ndarray:
    """(thresholds, 2 count − 1, 2): the places in the plane where the outputs add up to each.

    The thresholds lie between 0 and 2. Each curve's tip is its middle point.
    """
    totals = thresholds[:, None]
    first = np.arctanh(totals / 2) + _LONGEST_ARM * np.linspace(0, 1, count) ** 2
    arm = np.stack([first, np.arctanh(totals - np.tanh(first))], axis=-1)
    both = np.concatenate([arm[:, :0:-1, ::-1], arm], axis=1)
    return (both - BIASES) @ np.linalg.inv(WEIGHTS)
