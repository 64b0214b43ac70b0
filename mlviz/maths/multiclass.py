"""Point clouds with more than two classes."""

import numpy as np

from mlviz.maths.clouds import Cloud

__all__ = ["blobs", "pinwheel"]


def blobs(classes: int = 3, spread: float = 1.0, seed: int = 0, each: int = 100) -> Cloud:
    """Gaussian clouds on an uneven ring, `each` points apiece, half of them for training."""
    rng = np.random.default_rng(seed)
    angles = 2 * np.pi * (np.arange(classes) + rng.uniform(-0.12, 0.12, classes)) / classes + 0.4
    radii = (1.2 + 0.4 * classes) * rng.uniform(0.85, 1.15, classes)
    y = np.repeat(np.arange(classes), each)
    return _cloud(radii[y], angles[y], 0.8 * spread * rng.standard_normal((len(y), 2)), y)


def pinwheel(classes: int = 3, spread: float = 1.0, seed: int = 0, each: int = 200) -> Cloud:
    """One curved arm for each class, which no straight boundaries can separate."""
    rng = np.random.default_rng(seed)
    y = np.repeat(np.arange(classes), each)
    along = rng.random(len(y))
    noise = 0.15 * spread * rng.standard_normal((len(y), 2))
    return _cloud(0.4 + 3.2 * along, 2 * np.pi * y / classes + 4 * along, noise, y)


def _cloud(radii: np.ndarray, angles: np.ndarray, noise: np.ndarray, y: np.ndarray) -> Cloud:
    X = radii[:, None] * np.column_stack([np.cos(angles), np.sin(angles)]) + noise
    names = tuple(f"Class {label}" for label in np.unique(y))
    return Cloud(X, y, np.arange(len(y)) % 2 == 0, class_names=names)
