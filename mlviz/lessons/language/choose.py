"""One set of scores, and what the temperature, top-k and top-p make of it."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from mlviz.course.cache import cached
from mlviz.course.lesson import Moment, Scene
from mlviz.course.settings import choice
from mlviz.figures.animation import Animation, Axis
from mlviz.figures.language.choosing import choosing_scene
from mlviz.lessons.language import models, prompts
from mlviz.maths import causal_transformer, characters, writing

TEMPERATURES = np.arange(1, 31) / 10
EVERY = len(characters.ALPHABET)
TOP_K = (1, 2, 3, 4, 5, 6, 8, 10, 20, EVERY)
TOP_P = (0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 1.0)
DRAWS = 100

_CUTS = {
    "top_k": Axis("top_k", "Top-k", TOP_K, [*map(str, TOP_K[:-1]), "all"], EVERY, smooth=False),
    "top_p": Axis("top_p", "Top-p", TOP_P, [f"{p:.0%}" for p in TOP_P], 1, smooth=False),
}


@dataclass(frozen=True)
class Settings:
    prompt: str = prompts.prompt_setting()
    cut: str = choice(
        "Cut the list of candidates by",
        {"top_k": "Top-k", "top_p": "Top-p"},
        style="buttons",
        help="Top-k keeps the k likeliest candidates. Top-p keeps the likeliest ones until their "
        "probabilities add up to p.",
    )


@cached
def draw(s: Settings) -> Animation:
    prompt = characters.encode(s.prompt)
    scores = causal_transformer.read(models.parameters(), prompt).scores[-1]
    repeated = np.tile(scores, (len(TEMPERATURES), 1))
    cuts = [(k, 1.0) for k in TOP_K] if s.cut == "top_k" else [(EVERY, p) for p in TOP_P]
    shares = np.stack([writing.distribution(repeated, TEMPERATURES, *cut) for cut in cuts], axis=1)
    luck = np.random.default_rng(0).random(DRAWS)
    draws = np.stack([writing.draw(shares, each) for each in luck], axis=-1)
    heat = Axis("temperature", "Temperature", TEMPERATURES, start=1)
    return choosing_scene(prompt, writing.distribution(scores), shares, draws, [heat, _CUTS[s.cut]])


def snippet(now: Moment[Settings]) -> str:
    s, position = now.settings, now.position
    return f"""
        from mlviz.data import shakespeare
        from mlviz.maths import causal_transformer, characters, writing

        prompt = characters.encode({s.prompt!r})
        scores = causal_transformer.read(shakespeare.load_parameters(), prompt).scores[-1]
        temperature = {position["temperature"]}
        shares = writing.distribution(scores, temperature, {s.cut}={position[s.cut]:g})
        print("left:", (shares > 0).sum())
        dict(zip(characters.NAMES, shares.round(3).tolist()))
        """


SCENE = Scene(
    "choose",
    "Draw one",
    "Drag the temperature, and watch the bars and the characters that are drawn from them.",
    Settings,
    draw,
    snippet,
    sidebar=lambda now: [*now.controls("cut"), models.about_the_transformer()],
    main=partial(prompts.above_the_picture, "prompt"),
)
