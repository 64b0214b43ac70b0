"""The two models, and what the scenes need of the plays."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from mlviz.course.cache import resident
from mlviz.course.items import Text
from mlviz.data import shakespeare
from mlviz.maths import characters


@dataclass(frozen=True)
class Plays:
    pair_counts: np.ndarray
    words: frozenset[str]
    """Those of the training text, which the lesson calls real."""
    held_out: str
    pair_loss: float
    """On the held-out text."""

    def real_words(self, prompt: np.ndarray, texts: Iterable[np.ndarray]) -> list[float]:
        """A word that the prompt has begun counts as the model's."""
        begun = characters.split_last_word(characters.decode(prompt))[1]
        return [
            characters.share_of_words(begun + characters.decode(text), self.words) for text in texts
        ]


@resident
def plays() -> Plays:
    training, held_out = shakespeare.load_text()
    counts = characters.count_pairs(characters.encode(training))
    loss = characters.pair_loss(characters.pair_table(counts), characters.encode(held_out))
    return Plays(counts, frozenset(characters.words_of(training)), held_out, loss)


@resident
def parameters() -> dict[str, np.ndarray]:
    return shakespeare.load_parameters()


def count_weights() -> int:
    return sum(array.size for array in parameters().values() if array.ndim)


@resident
def held_out_losses() -> dict[str, float]:
    return {
        "blind": float(np.log(len(characters.ALPHABET))),
        "pairs": plays().pair_loss,
        "transformer": float(shakespeare.load_reference()["loss"]),
    }


def about_the_transformer() -> Text:
    return Text(
        f"This transformer has {count_weights():,} weights. It was trained beforehand on a "
        "million characters of Shakespeare. A chatbot has billions of weights, and "
        "reads pieces of words."
    )
