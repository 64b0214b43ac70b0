"""One gradient descent, on points with 1, 2 or 3 features and on images with 784."""

from dataclasses import dataclass

import numpy as np

from mlviz.errors import InputError
from mlviz.maths import logistic
from mlviz.maths.clouds import Cloud

RATE, STEPS = 0.1, 300
PIXELS = 784

_POINTS = 200
_FEATURES = ("x₁", "x₂", "x₃")
# A poor boundary, so that there is a move to watch. Its first weight has the right sign, or the
# boundary in one dimension would leave for infinity and come back from the other side.
_FIRST_WEIGHTS, _FIRST_BIAS = (1.0, -1.5, -0.5), 2.5


@dataclass(frozen=True)
class Training:
    cloud: Cloud
    descent: logistic.Descent
    test_scores: np.ndarray
    """z for each step and test point."""

    @property
    def test_accuracies(self) -> np.ndarray:
        return ((self.test_scores >= 0) == self.cloud.test[1]).mean(axis=1)


def two_clouds(dimension: int) -> Cloud:
    """The first features of the same points. In each, the classes' means are −1 and 1."""
    rows = np.arange(_POINTS)
    y = rows % 2
    X = np.random.default_rng(0).normal(2 * y[:, None] - 1, 1, (_POINTS, len(_FEATURES)))
    return Cloud(X[:, :dimension], y, rows % 4 < 2, _FEATURES[:dimension])


def two_digits(images: np.ndarray, labels: np.ndarray, first: int, second: int) -> Cloud:
    """Pixels run from 0 to 1, and `second` is class 1. The even rows of `images` are trained on."""
    if first == second:
        raise InputError("Choose two different digits, so that there is something to tell apart.")
    rows = np.flatnonzero(np.isin(labels, (first, second)))
    return Cloud(
        images[rows].reshape(len(rows), PIXELS) / 255,
        (labels[rows] == second).astype(int),
        rows % 2 == 0,
        tuple(f"Pixel {i + 1}" for i in range(PIXELS)),
        (str(first), str(second)),
    )


def train(cloud: Cloud) -> Training:
    """Images start from θ = 0, so that all that shows in β has been learnt."""
    dimension = cloud.X.shape[1]
    start = None if dimension == PIXELS else [*_FIRST_WEIGHTS[:dimension], _FIRST_BIAS]
    descent = logistic.descend(*cloud.training, RATE, STEPS, start=start)
    thetas = descent.thetas
    return Training(cloud, descent, thetas[:, :-1] @ cloud.test[0].T + thetas[:, -1:])


def on_planes(thetas: np.ndarray, places: np.ndarray) -> np.ndarray:
    """Lays `places` (..., 2) on each plane z = 0 of `thetas` (n, 4), and gives (n, ..., 3).

    They are measured from the plane's point nearest to the origin, first level and then uphill.
    No plane may be level itself.
    """
    lengths = np.linalg.norm(thetas[:, :3], axis=1, keepdims=True)
    normals = thetas[:, :3] / lengths
    level = np.cross([0, 0, 1], normals)
    level /= np.linalg.norm(level, axis=1, keepdims=True)
    frames = np.stack([level, np.cross(normals, level), -normals * thetas[:, 3:] / lengths], axis=1)
    lifted = np.concatenate([places, np.ones_like(places[..., :1])], axis=-1)
    return np.einsum("...k,nkd->n...d", lifted, frames)
