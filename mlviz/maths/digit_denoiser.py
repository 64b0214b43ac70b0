"""The digit denoiser's forward pass, in NumPy. `mlviz.data.denoiser` has its trained weights.

An image is a row of 784 numbers, from −1 for the background to 1 for full ink.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from scipy.spatial.distance import pdist
from scipy.special import expit

from mlviz.maths import diffusion

Parameters: TypeAlias = Mapping[str, np.ndarray]

ANY_DIGIT = 10
"""The label that tells the network nothing."""
STEPS, GUIDANCE = 20, 2.0
_SIDE = 28


@dataclass(frozen=True)
class Nearest:
    """For each of some images, the training image that is nearest to it."""

    images: np.ndarray
    distances: np.ndarray


@dataclass(frozen=True)
class Practice:
    """One image, and for each time its noisy form and the network's guess. All are grey levels."""

    clean: np.ndarray
    noisy: np.ndarray
    guesses: np.ndarray


def logits(net: Parameters, noisy: np.ndarray, time: float, labels: np.ndarray) -> np.ndarray:
    """For each pixel of each clean image, the logit of its ink."""

    def dense(name: str, x: np.ndarray) -> np.ndarray:
        return x @ net[f"{name}.weight"].T + net[f"{name}.bias"]

    waves = np.cos(np.pi / 2 * time * np.arange(net["time.weight"].shape[1], dtype=np.float32))
    context = _silu(dense("time", waves) + net["label.weight"][labels])
    state = dense("read", noisy - diffusion.mixture(time)[0] * net["mean"])
    for block in range(sum(name.endswith("steer.bias") for name in net)):
        scale, shift = np.split(dense(f"blocks.{block}.steer", context), 2, axis=1)
        wide = _silu(dense(f"blocks.{block}.expand", _normalised(state) * (1 + scale) + shift))
        state = state + dense(f"blocks.{block}.shrink", wide)
    return dense("write", _normalised(state)) + dense("trust", waves) * noisy


def guided(net: Parameters, digit: int, guidance: float) -> diffusion.Denoiser:
    """Guesses with the label and without it, and multiplies the difference by `guidance`."""

    def guess(noisy: np.ndarray, time: float) -> np.ndarray:
        labels = np.repeat([digit, ANY_DIGIT], len(noisy))
        told, untold = np.split(logits(net, np.vstack([noisy, noisy]), time, labels), 2)
        return 2 * expit(untold + guidance * (told - untold)) - 1

    return guess


def generate(
    net: Parameters, digit: int, seeds: Iterable[int], guidance: float = GUIDANCE
) -> diffusion.Walk:
    """One image for each seed, which chooses the noise that it starts from."""
    start = np.array([diffusion.pure_noise((_SIDE**2,), seed) for seed in seeds])
    return diffusion.walk_back(guided(net, digit, guidance), start, np.linspace(1, 0, STEPS + 1))


def as_images(rows: np.ndarray) -> np.ndarray:
    """(..., 28, 28) of grey levels. Noise beyond black or white is cut off."""
    levels = np.rint(127.5 * (np.clip(rows, -1, 1) + 1)).astype(np.uint8)
    return levels.reshape(*rows.shape[:-1], _SIDE, _SIDE)


def as_rows(images: np.ndarray) -> np.ndarray:
    """The reverse of `as_images`."""
    return 2 * _ink(images) - 1


def practise(net: Parameters, image: np.ndarray, times: np.ndarray, seed: int) -> Practice:
    """Adds more and more of one noise to an image. The network guesses, and is told no label."""
    clean = as_rows(image[None])
    noise, guess = diffusion.pure_noise(clean.shape, seed), guided(net, ANY_DIGIT, 1)
    noisy = np.array([diffusion.add_noise(clean, noise, time) for time in times])
    guesses = np.array([guess(row, time) for row, time in zip(noisy, times.tolist(), strict=True)])
    return Practice(image, as_images(noisy[:, 0]), as_images(guesses[:, 0]))


def distances(images: np.ndarray, others: np.ndarray) -> np.ndarray:
    """Euclidean, image by image, with black as 0 and white as 1."""
    return np.linalg.norm(_ink(images) - _ink(others), axis=1)


def nearest(images: np.ndarray, batches: Iterable[np.ndarray]) -> Nearest:
    wanted = _ink(images)
    found, least = np.zeros_like(images), np.full(len(images), np.inf)
    for batch in batches:
        ink = _ink(batch)
        best = (np.einsum("ij,ij->i", ink, ink) - 2 * wanted @ ink.T).argmin(axis=1)
        gaps = distances(images, batch[best])
        nearer = gaps < least
        found[nearer], least[nearer] = batch[best[nearer]], gaps[nearer]
    return Nearest(found, least)


def variety(images: np.ndarray) -> float:
    """The average distance between two of the images."""
    return float(pdist(_ink(images)).mean())


def _ink(images: np.ndarray) -> np.ndarray:
    return images.reshape(len(images), -1) / np.float32(255)


def _silu(x: np.ndarray) -> np.ndarray:
    return x * expit(x)


def _normalised(x: np.ndarray) -> np.ndarray:
    return (x - x.mean(axis=1, keepdims=True)) / np.sqrt(x.var(axis=1, keepdims=True) + 1e-5)
