"""How any language model writes: scores become probabilities, and one character is drawn."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import softmax

from mlviz.errors import InputError


@dataclass(frozen=True)
class Writing:
    """One text for each temperature."""

    codes: np.ndarray
    """(step, temperature): what was written after the prompt."""
    probabilities: np.ndarray
    """(step, temperature, candidate): what each character was drawn from."""
    ranking: np.ndarray
    """(step, temperature, rank): the candidates, from the highest score down."""


def distribution(
    scores: np.ndarray, temperature: ArrayLike = 1.0, top_k: int | None = None, top_p: float = 1.0
) -> np.ndarray:
    """Soft-max at a temperature, cut to the `top_k` likeliest and then to the likeliest `top_p`."""
    if not (np.all(np.greater(temperature, 0)) and 0 < top_p <= 1 and (top_k is None or top_k > 0)):
        raise InputError("The temperature and top-k must be above 0, and top-p from 0 to 1.")
    ranking = np.argsort(-scores, axis=-1, kind="stable")
    ranked = np.take_along_axis(scores, ranking, axis=-1).astype(float)
    if top_k is not None:
        ranked[..., top_k:] = -np.inf
    shares = softmax(ranked / np.asarray(temperature)[..., None], axis=-1)
    if top_p < 1:
        shares[shares.cumsum(axis=-1) - shares >= top_p] = 0
    shares /= shares.sum(axis=-1, keepdims=True)
    return np.take_along_axis(shares, ranking.argsort(axis=-1), axis=-1)


def draw(probabilities: np.ndarray, luck: float) -> np.ndarray:
    """Lays the probabilities end to end, and gives the one on which `luck`, from 0 to 1, falls."""
    ends = probabilities.cumsum(axis=-1)
    return (ends > luck * ends[..., -1:]).argmax(axis=-1)


def write(
    predict: Callable[[np.ndarray], np.ndarray],
    prompt: np.ndarray,
    length: int,
    temperatures: Sequence[float] = (1.0,),
    top_k: int | None = None,
    top_p: float = 1.0,
    seed: int = 0,
    kept: ArrayLike = (),
) -> Writing:
    """`predict` gives the scores after each row of codes. The text begins with the `kept` codes.

    Every temperature meets the same random numbers, so the texts differ by temperature alone.
    """
    texts, given, steps = np.tile(prompt, (len(temperatures), 1)), np.asarray(kept), []
    for step, luck in enumerate(np.random.default_rng(seed).random(length)):
        scores = predict(texts)
        shares = distribution(scores, temperatures, top_k, top_p)
        codes = np.full(len(texts), given[step]) if step < len(given) else draw(shares, luck)
        texts = np.column_stack([texts, codes])
        steps.append((codes, shares, np.argsort(-scores, axis=-1, kind="stable")))
    return Writing(*map(np.array, zip(*steps, strict=True)))
