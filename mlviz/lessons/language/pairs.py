"""A table of pairs, counted in the plays, writes a text."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from mlviz.course.cache import cached
from mlviz.course.items import Item, Text
from mlviz.course.lesson import Moment, Scene
from mlviz.course.settings import random_seed
from mlviz.figures.animation import Animation
from mlviz.figures.language.pairs import pairs_scene
from mlviz.lessons.language import models, prompts
from mlviz.maths import characters, writing

LENGTH = 200


@dataclass(frozen=True)
class Settings:
    prompt: str = prompts.prompt_setting()
    seed: int = random_seed()


@cached
def draw(s: Settings) -> Animation:
    plays, prompt = models.plays(), characters.encode(s.prompt)
    scores = np.log(characters.pair_table(plays.pair_counts))
    written = writing.write(lambda texts: scores[texts[:, -1]], prompt, LENGTH, seed=s.seed)
    (real_words,) = plays.real_words(prompt, written.codes.T)
    return pairs_scene(plays.pair_counts, prompt, written, plays.pair_loss, real_words)


def sidebar(now: Moment[Settings]) -> list[Item]:
    remark = (
        "The pairs were counted in nine tenths of the text, and the losses are for the last tenth. "
        "A word counts as real if it occurs in the nine tenths."
    )
    return [*now.controls("seed"), Text(remark)]


def snippet(now: Moment[Settings]) -> str:
    s = now.settings
    return f"""
        import numpy as np

        from mlviz.data import shakespeare
        from mlviz.maths import characters, writing

        training, held_out = map(characters.encode, shakespeare.load_text())
        table = characters.pair_table(characters.count_pairs(training))
        print(f"loss: {{characters.pair_loss(table, held_out):.2f}}")

        prompt, length = characters.encode({s.prompt!r}), {now.position["step"]:.0f}
        scores = np.log(table)
        text = writing.write(lambda texts: scores[texts[:, -1]], prompt, length, seed={s.seed})
        print("drawn:", characters.NAMES[text.codes[-1, 0]])
        characters.decode(text.codes)
        """


SCENE = Scene(
    "pairs",
    "Count pairs",
    "Press play. The last character picks a row, and the next one is drawn from that row.",
    Settings,
    draw,
    snippet,
    sidebar=sidebar,
    main=partial(prompts.above_the_picture, "prompt"),
)
