"""A game: at each blank in a text, every player shares 100% among four candidates."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import softmax

from mlviz.maths import causal_transformer

CANDIDATES = 4


@dataclass(frozen=True)
class Game:
    codes: np.ndarray
    blanks: np.ndarray
    """Places in `codes`."""
    candidates: np.ndarray
    """(blank, candidate): codes in the alphabet's order, one of which is right."""
    models: np.ndarray
    """(2, blank): the right candidate's probability, by the pairs and by the transformer."""


def set_up(
    codes: np.ndarray,
    blanks: np.ndarray,
    table: np.ndarray,
    frequencies: np.ndarray,
    parameters: causal_transformer.Parameters,
) -> Game:
    """The wrong candidates are drawn by the characters' `frequencies`, so they favour no player."""
    generator, context, rows = np.random.default_rng(0), int(parameters["context"]), []
    for blank in blanks:
        right = codes[blank]
        chances = np.where(np.arange(len(table)) == right, 0, frequencies)
        wrong = generator.choice(len(table), CANDIDATES - 1, False, chances / chances.sum())
        offered = np.sort([right, *wrong])
        read = causal_transformer.read(parameters, codes[:blank][-context:])
        scores = np.stack([np.log(table[codes[blank - 1]]), read.scores[-1]])
        rows.append((offered, softmax(scores[:, offered], axis=1)[:, offered.searchsorted(right)]))
    candidates, given = map(np.array, zip(*rows, strict=True))
    return Game(codes, blanks, candidates, given.T)


def staked(is_right: bool, confidence: ArrayLike) -> np.ndarray:
    """What a guess leaves for the right candidate, if the other three share the rest equally."""
    stake = np.asarray(confidence, dtype=float)
    return stake if is_right else (1 - stake) / (CANDIDATES - 1)


def guessing_loss(right: int, played: int, confidence: ArrayLike) -> np.ndarray:
    hit, miss = -np.log(staked(True, confidence)), -np.log(staked(False, confidence))
    return (right * hit + (played - right) * miss) / played
