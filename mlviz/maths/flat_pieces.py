"""Copies a function of one variable with flat pieces, cutting as a decision tree does."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from mlviz.errors import InputError
from mlviz.maths.decay import Decay, fit_decay

_SAMPLES = 512
_FITTED = 2 ** np.arange(2, 7)
_ROUNDING = 1e-12


@dataclass(frozen=True)
class Copies:
    """Row m of `heights` and `errors` is the copy with at most m + 1 pieces."""

    values: np.ndarray
    heights: np.ndarray
    errors: np.ndarray
    """The RMSE."""


def approximate(values: ArrayLike, most: int = 64) -> Copies:
    """Each piece lies at the mean of its values. Each new cut goes where it helps the most."""
    values = np.asarray(values, float)
    if values.ndim != 1 or values.size < 2 or not np.isfinite(values).all() or most < 1:
        raise InputError("Give two or more finite values, and ask for at least one piece.")
    copy, gains = np.empty(len(values)), np.zeros(len(values))
    edges, fresh, heights = [0, len(values)], [0, len(values)], []
    for _ in range(most):
        for start, end in pairwise(fresh):
            copy[start:end] = values[start:end].mean()
            gains[start:end] = cut_gains(values[start:end])
        heights.append(copy.copy())
        cut = int(gains.argmax())
        if gains[cut] > _ROUNDING:
            edges = sorted([*edges, cut])
            fresh = edges[edges.index(cut) - 1 :][:3]
    errors = np.sqrt(np.square(heights - values).mean(axis=1))
    return Copies(values, np.array(heights), errors)


def cut_gains(piece: np.ndarray) -> np.ndarray:
    """How far the sum of squared errors would fall with a cut just before each value."""
    left = np.arange(1, len(piece))
    surplus = np.cumsum(piece - piece.mean())[:-1]
    return np.append(0, surplus**2 / left + surplus**2 / (len(piece) - left))


def smoothness(copies: Copies) -> Decay:
    """The decay of the error over 4, 8, 16, 32 and 64 pieces."""
    counts = _FITTED[len(copies.errors) >= _FITTED]
    return fit_decay(counts, copies.errors[counts - 1])


def curves(seed: int = 0, jump: bool = False) -> dict[str, np.ndarray]:
    """A wave, a random walk and noise, scaled so that one piece misses each by an RMSE of 1."""
    x, rng = (np.arange(_SAMPLES) + 0.5) / _SAMPLES, np.random.default_rng(seed)
    found = {
        "wave": np.sin(7 * x) + (1.5 * (x > 0.6) if jump else 0),
        "rough": rng.normal(size=_SAMPLES).cumsum(),
        "noise": rng.uniform(size=_SAMPLES),
    }
    return {name: (values - values.mean()) / values.std() for name, values in found.items()}


def labels(seed: int = 0) -> dict[str, np.ndarray]:
    """The classes of 40 points in a row: in three groups, and dealt out at random."""
    grouped = np.repeat([0, 1, 0], [14, 18, 8])
    return {"grouped": grouped, "shuffled": np.random.default_rng(seed).permutation(grouped)}
