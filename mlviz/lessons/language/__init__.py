"""A language model: guessing, counting and learning which character comes next."""

from collections.abc import Callable, Sequence
from math import exp
from typing import Any

from mlviz.course.lesson import Lesson, Moment
from mlviz.lessons.language import choose, guess, inside, models, pairs, tokens, training, write
from mlviz.maths import byte_pairs, causal_transformer, characters, guessing, writing

_CODE: dict[type, Sequence[Callable[..., Any]]] = {
    guess.Settings: [guessing.staked, guessing.guessing_loss],
    pairs.Settings: [characters.count_pairs, characters.pair_table, characters.pair_loss],
    inside.Settings: [causal_transformer.read],
    choose.Settings: [writing.distribution, writing.draw],
    write.Settings: [writing.write, writing.distribution, writing.draw],
    training.SCENE.settings: [causal_transformer.loss],
    tokens.Settings: [byte_pairs.learn, byte_pairs.join],
}


def _code(now: Moment[Any]) -> Sequence[Callable[..., Any]]:
    return _CODE[type(now.settings)]


LESSON = Lesson(
    __file__,
    scenes=[each.SCENE for each in (guess, pairs, inside, choose, write, training, tokens)],
    code=_code,
    facts={
        "weights": lambda now: models.count_weights(),
        "losses": lambda now: models.held_out_losses(),
        "perplexities": lambda now: {k: exp(loss) for k, loss in models.held_out_losses().items()},
    },
)
