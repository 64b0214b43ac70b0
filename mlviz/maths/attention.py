"""Attention, and a small transformer that reads an image as a sequence of patches."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import isqrt

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import entr, softmax

from mlviz.errors import InputError

__all__ = ["Layer", "Reading", "attend", "patches", "read", "spread"]


@dataclass(frozen=True)
class Layer:
    """One layer's attention. Each array's last axes are (head, token, ...)."""

    queries: np.ndarray
    keys: np.ndarray
    values: np.ndarray
    scores: np.ndarray
    """QKᵀ/√d, before the temperature and the mask."""
    weights: np.ndarray
    """Row i says where token i looks, and adds up to 1."""
    mixed: np.ndarray


@dataclass(frozen=True)
class Reading:
    tokens: tuple[np.ndarray, ...]
    """Each layer's input. The first is the embedded patches plus their positions."""
    layers: tuple[Layer, ...]
    votes: np.ndarray
    """Each token's class scores after the last layer."""

    @property
    def logits(self) -> np.ndarray:
        return self.votes.mean(axis=-2)

    @property
    def probabilities(self) -> np.ndarray:
        return softmax(self.logits, axis=-1)


def attend(
    queries: np.ndarray,
    keys: np.ndarray,
    values: np.ndarray,
    temperature: ArrayLike = 1.0,
    causal: bool = False,
) -> Layer:
    """Each token takes a weighted mean of the values, favouring keys that match its query."""
    tokens, d = keys.shape[-2:]
    scores = queries @ keys.swapaxes(-1, -2) / d**0.5
    allowed = np.tri(tokens, dtype=bool) if causal else True
    weights = softmax(np.where(allowed, scores / np.asarray(temperature), -np.inf), axis=-1)
    return Layer(queries, keys, values, scores, weights, mixed=weights @ values)


def spread(weights: np.ndarray) -> np.ndarray:
    """How many tokens a row of weights is in effect shared among: e to its entropy."""
    return np.exp(entr(weights).sum(axis=-1))


def patches(images: np.ndarray, side: int) -> np.ndarray:
    """Square images (..., n, n) cut into flattened patches, in reading order."""
    *batch, height, width = images.shape
    blocks = images.reshape(*batch, height // side, side, width // side, side)
    return blocks.swapaxes(-3, -2).reshape(*batch, -1, side * side)


def read(
    parameters: Mapping[str, np.ndarray],
    images: ArrayLike,
    temperature: ArrayLike = 1.0,
    causal: bool = False,
) -> Reading:
    """Runs the transformer on one image with pixels from 0 to 255, or on a stack of them.

    The temperature and the mask apply to every head of every layer. Several temperatures give
    one reading each, on a leading axis.
    """
    side = isqrt(parameters["embed.weight"].shape[1])
    image_side = side * isqrt(len(parameters["position"]))
    pixels, heat = np.asarray(images, np.float32), np.asarray(temperature, np.float32)
    if pixels.shape[-2:] != (image_side, image_side):
        raise InputError(f"This transformer reads images of {image_side} × {image_side} pixels.")
    if not np.all(heat > 0):
        raise InputError("The temperature must be above zero.")
    pixels = np.broadcast_to(pixels, (*heat.shape, *pixels.shape))
    heat = np.expand_dims(heat, tuple(range(heat.ndim, pixels.ndim + 1)))

    def linear(name: str, x: np.ndarray) -> np.ndarray:
        return x @ parameters[f"{name}weight"].T + parameters[f"{name}bias"]

    def normalise(name: str, x: np.ndarray) -> np.ndarray:
        x = (x - x.mean(axis=-1, keepdims=True)) / np.sqrt(x.var(axis=-1, keepdims=True) + 1e-5)
        return x * parameters[f"{name}weight"] + parameters[f"{name}bias"]

    x = linear("embed.", patches(pixels / 255, side)) + parameters["position"]
    tokens, layers = [], []
    for index in range(sum(name.endswith("norm1.weight") for name in parameters)):
        block = f"blocks.{index}."
        tokens.append(x)
        projected = linear(f"{block}attention.in_proj_", normalise(f"{block}norm1.", x))
        by_head = projected.reshape(*x.shape[:-1], 3, int(parameters["heads"]), -1)
        queries, keys, values = np.moveaxis(by_head, -3, 0).swapaxes(-3, -2)
        layers.append(attend(queries, keys, values, heat, causal))
        joined = layers[-1].mixed.swapaxes(-3, -2).reshape(x.shape)
        x = x + linear(f"{block}attention.out_proj.", joined)
        hidden = np.maximum(linear(f"{block}expand.", normalise(f"{block}norm2.", x)), 0)
        x = x + linear(f"{block}shrink.", hidden)
    return Reading(tuple(tokens), tuple(layers), votes=linear("classify.", normalise("norm.", x)))
