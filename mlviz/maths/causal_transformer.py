"""A small transformer that gives a score to every character that might come next."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from scipy.special import log_softmax, softmax

from mlviz.errors import InputError

Parameters: TypeAlias = Mapping[str, np.ndarray]
Memory: TypeAlias = Sequence[tuple[np.ndarray, np.ndarray]]


@dataclass(frozen=True)
class Reading:
    scores: np.ndarray
    """(..., position, candidate): for the character after each position."""
    attention: np.ndarray
    """(layer, ..., head, position, position looked at)."""
    memory: Memory
    """The key-value cache: each layer's keys and values, for all that has been read."""


def read(parameters: Parameters, codes: np.ndarray, memory: Memory = ()) -> Reading:
    """Reads codes (..., n). With an earlier reading's `memory`, they continue its text."""
    start = memory[0][0].shape[-2] if memory else 0
    end = start + codes.shape[-1]
    if not start < end <= parameters["context"]:
        raise InputError(f"This transformer reads 1 to {parameters['context']} characters at once.")
    is_allowed = np.arange(end) <= np.arange(start, end)[:, None]  # the causal mask

    def linear(name: str, x: np.ndarray) -> np.ndarray:
        rows = x.reshape(-1, x.shape[-1]) @ parameters[f"{name}.weight"].T
        return rows.reshape(*x.shape[:-1], -1)

    def normalise(name: str, x: np.ndarray) -> np.ndarray:
        x = (x - x.mean(axis=-1, keepdims=True)) / np.sqrt(x.var(axis=-1, keepdims=True) + 1e-5)
        return x * parameters[f"{name}.weight"] + parameters[f"{name}.bias"]

    x, attention, remembered = parameters["vectors"][codes], [], []
    for layer in range(sum(name.endswith("norm1.weight") for name in parameters)):
        block = f"blocks.{layer}"
        projected = linear(f"{block}.project", normalise(f"{block}.norm1", x))
        by_head = projected.reshape(*codes.shape, 3, int(parameters["heads"]), -1)
        queries, keys, values = np.moveaxis(by_head, -3, 0).swapaxes(-3, -2)
        queries, keys = turn(queries, start), turn(keys, start)
        if memory:
            keys = np.concatenate([memory[layer][0], keys], axis=-2)
            values = np.concatenate([memory[layer][1], values], axis=-2)
        matches = queries @ keys.swapaxes(-1, -2) / keys.shape[-1] ** 0.5
        weights = softmax(np.where(is_allowed, matches, -np.inf), axis=-1)
        x = x + linear(f"{block}.merge", (weights @ values).swapaxes(-3, -2).reshape(x.shape))
        hidden = np.maximum(linear(f"{block}.expand", normalise(f"{block}.norm2", x)), 0)
        x = x + linear(f"{block}.shrink", hidden)
        attention.append(weights)
        remembered.append((keys, values))
    scores = normalise("norm", x) @ parameters["vectors"].T
    return Reading(scores, np.stack(attention), remembered)


def turn(vectors: np.ndarray, start: int) -> np.ndarray:
    """Rotary positions: each pair of numbers turns by an angle that grows with the position."""
    length, half = vectors.shape[-2], vectors.shape[-1] // 2
    angles = np.outer(np.arange(start, start + length), 1000 ** -(np.arange(half) / half))
    cos, sin = np.cos(angles, dtype=np.float32), np.sin(angles, dtype=np.float32)
    first, second = vectors[..., :half], vectors[..., half:]
    return np.concatenate([first * cos - second * sin, first * sin + second * cos], axis=-1)


def predictor(parameters: Parameters) -> Callable[[np.ndarray], np.ndarray]:
    """Gives the next character's scores for texts (..., n) that grow by one between calls.

    It reads only the new character. Once its context is full, it starts again from the later half.
    """
    context = int(parameters["context"])
    memory: Memory = ()

    def predict(codes: np.ndarray) -> np.ndarray:
        nonlocal memory
        if not memory:
            reading = read(parameters, codes[..., -context:])
        elif memory[0][0].shape[-2] == context:
            reading = read(parameters, codes[..., -context // 2 :])
        else:
            reading = read(parameters, codes[..., -1:], memory)
        memory = reading.memory
        return reading.scores[..., -1, :]

    return predict


def loss(parameters: Parameters, codes: np.ndarray) -> float:
    """The log loss over every character but the first, read in windows that do not overlap."""
    context, total = int(parameters["context"]), 0.0
    for start in range(0, len(codes) - 1, context):
        window = codes[start : start + context + 1]
        logs = log_softmax(read(parameters, window[:-1]).scores, axis=-1)
        total -= float(logs[np.arange(len(logs)), window[1:]].sum())
    return total / (len(codes) - 1)
