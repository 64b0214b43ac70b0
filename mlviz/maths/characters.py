"""Text as numbers, and the simplest model of it: a table of which character follows which."""

import re
from collections.abc import Container
from string import ascii_lowercase, ascii_uppercase

import numpy as np
from numpy.typing import ArrayLike

from mlviz.errors import InputError

ALPHABET = "\n !$&',-.3:;?" + ascii_uppercase + ascii_lowercase
"""Every character of Tiny Shakespeare. A character's code is its place here."""
NAMES = tuple({" ": "space", "\n": "new line"}.get(each, each) for each in ALPHABET)
FAMILIES = ("vowels", "consonants", "capitals", "others")
FAMILY = np.array(
    [0 if c in "aeiou" else 1 if c.islower() else 2 if c.isupper() else 3 for c in ALPHABET]
)

_CODES = {character: code for code, character in enumerate(ALPHABET)}


def encode(text: str) -> np.ndarray:
    try:
        return np.fromiter((_CODES[character] for character in text), np.intp, len(text))
    except KeyError as error:
        raise InputError(f"The character {error} is not in the model's alphabet.") from error


def decode(codes: ArrayLike) -> str:
    return "".join(ALPHABET[code] for code in np.ravel(codes).tolist())


def count_pairs(codes: np.ndarray) -> np.ndarray:
    """Row a, column b says how often b follows a."""
    size = len(ALPHABET)
    return np.bincount(size * codes[:-1] + codes[1:], minlength=size**2).reshape(size, size)


def pair_table(counts: np.ndarray) -> np.ndarray:
    """Each row as probabilities. Every count is raised by 1, so that no pair is impossible."""
    return (counts + 1) / (counts + 1).sum(axis=1, keepdims=True)


def pair_loss(table: np.ndarray, codes: np.ndarray) -> float:
    """The log loss in nats, over every character but the first."""
    return float(-np.log(table[codes[:-1], codes[1:]]).mean())


def family_agreement(vectors: np.ndarray) -> np.ndarray:
    """The share of characters whose nearest other one, by direction, is of their own family."""
    directions = vectors / np.linalg.norm(vectors.astype(float), axis=-1, keepdims=True)
    cosines = directions @ directions.swapaxes(-1, -2) - 2 * np.eye(len(FAMILY))
    return (FAMILY[cosines.argmax(axis=-1)] == FAMILY).mean(axis=-1)


def words_of(text: str) -> list[str]:
    return re.findall(r"[a-z]+(?:'[a-z]+)*", text.lower())


def split_last_word(text: str) -> tuple[str, str]:
    """The text before the word that it ends in, and that word, which may be empty."""
    before = text.rstrip(ascii_uppercase + ascii_lowercase + "'")
    return before, text[len(before) :]


def share_of_words(text: str, known: Container[str]) -> float:
    """The share of a text's words that are `known`. A word that its end cuts off is left out."""
    words = words_of(split_last_word(text)[0])
    return sum(word in known for word in words) / len(words) if words else np.nan
