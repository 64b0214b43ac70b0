"""Diffusion: adding noise to data, guessing where a noisy point came from, and walking back.

Time runs from 0, the clean data, to 1, pure noise.
"""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike
from scipy.spatial import KDTree

Denoiser: TypeAlias = Callable[[np.ndarray, float], np.ndarray]
"""From noisy places (n, d) and their time to a guess (n, d) of where each began."""

COPY_DISTANCE = 0.01
"""A particle this near to a training point counts as its copy, in a cloud of spread 1."""
_FAINTEST = -50  # lower scores add nothing, and their tiny exponentials are slow to work with
_CHUNK = 250


@dataclass(frozen=True)
class Walk:
    """From pure noise to data. The first entry of each array is the start."""

    times: np.ndarray
    places: np.ndarray
    """(steps + 1, particles, d)."""
    guesses: np.ndarray
    """The same shape. At the end, where no noise is left, each place is its own guess."""


def mixture(time: float) -> tuple[float, float]:
    """How much of the data is kept, and how much noise is added. Their squares add up to 1."""
    return float(np.cos(np.pi / 2 * time)), float(np.sin(np.pi / 2 * time))


def add_noise(points: np.ndarray, noise: np.ndarray, time: float) -> np.ndarray:
    kept, added = mixture(time)
    return kept * points + added * noise


def pure_noise(shape: tuple[int, ...], seed: int) -> np.ndarray:
    return np.random.default_rng(seed).standard_normal(shape, np.float32)


def votes(points: np.ndarray, places: np.ndarray, time: float) -> np.ndarray:
    """(places, points): the chance that a noisy place began as each point. It is a soft-max."""
    kept, added = mixture(time)
    shrunk = kept * points
    # This is −distance² / 2, less a term that is the same for all points and so changes nothing.
    scores = places @ shrunk.T - (shrunk**2).sum(axis=1) / 2
    scores = (scores - scores.max(axis=1, keepdims=True)) / added**2
    exponentials = np.exp(np.maximum(scores, _FAINTEST))
    return exponentials / exponentials.sum(axis=1, keepdims=True)


def exact_denoiser(points: np.ndarray) -> Denoiser:
    """Guesses the average of the points, weighted by their votes."""

    def guess(places: np.ndarray, time: float) -> np.ndarray:
        chunks = (places[start : start + _CHUNK] for start in range(0, len(places), _CHUNK))
        return np.concatenate([votes(points, chunk, time) @ points for chunk in chunks])

    return guess


def arrows(denoiser: Denoiser, places: np.ndarray, time: float) -> np.ndarray:
    """From each place to its shrunken guess: added² times the gradient of the log density."""
    kept, _ = mixture(time)
    return kept * denoiser(places, time) - places


def density(points: np.ndarray, across: np.ndarray, time: float) -> np.ndarray:
    """Of a noisy cloud in the plane, on the square grid of these coordinates; rows go up."""
    kept, added = mixture(time)
    scores = -(((across[:, None, None] - kept * points) / added) ** 2) / 2
    bells = np.exp(np.maximum(scores, _FAINTEST))
    return bells[..., 1] @ bells[..., 0].T / (2 * np.pi * added**2 * len(points))


def countdown(steps: int) -> np.ndarray:
    """Times from 1 to 0. The steps shorten towards the end, where the fine detail is settled."""
    return np.linspace(1, 0, steps + 1) ** 2


def walk_back(
    denoiser: Denoiser, start: np.ndarray, times: ArrayLike, rng: np.random.Generator | None = None
) -> Walk:
    """Each step guesses the clean point, and mixes it with a little less noise than before.

    With `rng`, each step also swaps some of the old noise for fresh noise.
    """
    places, guesses = [start], []
    for now, then in pairwise(np.asarray(times).tolist()):
        (kept, added), (kept_then, added_then) = mixture(now), mixture(then)
        guess = denoiser(places[-1], now)
        noise = (places[-1] - kept * guess) / added
        if rng is not None:
            old = kept * added_then / (kept_then * added)
            noise = old * noise + (1 - old**2) ** 0.5 * rng.standard_normal(noise.shape, np.float32)
        places.append(add_noise(guess, noise, then))
        guesses.append(guess)
    return Walk(np.asarray(times), np.array(places), np.array([*guesses, places[-1]]))


def copies(places: np.ndarray, points: np.ndarray) -> np.ndarray:
    """Which places lie on one of the points."""
    return KDTree(points).query(places, distance_upper_bound=COPY_DISTANCE)[0] < COPY_DISTANCE


def like_neighbours(places: np.ndarray, labels: np.ndarray) -> float:
    """The share of points whose nearest neighbour has the same label; nan for a lone point."""
    if len(places) < 2:
        return np.nan
    first, second = KDTree(places).query(places, k=2)[1].T
    # Where points coincide, a point need not come first among its own neighbours.
    neighbours = np.where(first == np.arange(len(places)), second, first)
    return float(np.mean(labels[neighbours] == labels))
