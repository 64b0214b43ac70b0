"""The transformer reads a prompt."""

from dataclasses import dataclass
from functools import partial

from mlviz.course.cache import cached
from mlviz.course.lesson import Moment, Scene
from mlviz.figures.animation import Animation
from mlviz.figures.language.inside import inside_scene
from mlviz.lessons.language import models, prompts
from mlviz.maths import causal_transformer, characters

WORD_START_HEAD = 9
"""Counted through the layers. It mostly looks at the space before the current word."""


@dataclass(frozen=True)
class Settings:
    prompt: str = prompts.prompt_setting()


@cached
def draw(s: Settings) -> Animation:
    codes, parameters = characters.encode(s.prompt), models.parameters()
    reading = causal_transformer.read(parameters, codes)
    return inside_scene(codes, parameters["vectors"], reading, WORD_START_HEAD)


def snippet(now: Moment[Settings]) -> str:
    layer, head = divmod(int(now.position["head"]) - 1, int(models.parameters()["heads"]))
    return f"""
        from mlviz.data import shakespeare
        from mlviz.maths import causal_transformer, characters

        prompt = characters.encode({now.settings.prompt[: int(now.position["read"])]!r})
        reading = causal_transformer.read(shakespeare.load_parameters(), prompt)
        print("favourite:", characters.NAMES[reading.scores[-1].argmax()])

        layer, head = {layer}, {head}  # counted from 0
        weights = reading.attention[layer, head, -1]
        print("looks:", characters.NAMES[prompt[weights.argmax()]])
        """


SCENE = Scene(
    "inside",
    "Inside",
    "Type a prompt and press Enter. Then follow it through the transformer, from 1 to 4.",
    Settings,
    draw,
    snippet,
    sidebar=lambda now: [models.about_the_transformer()],
    main=partial(prompts.above_the_picture, "prompt"),
)
