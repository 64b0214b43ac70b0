"""The transformer writes, and the student may overrule any character."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from mlviz.course import kinds, links
from mlviz.course.cache import cached
from mlviz.course.items import Button, Control, Item, menu
from mlviz.course.lesson import Gesture, Moment, Scene
from mlviz.course.settings import ladder, random_seed, stored
from mlviz.figures.animation import Animation
from mlviz.figures.language.writing import LISTED, writing_scene
from mlviz.lessons.language import models, prompts
from mlviz.lessons.language.choose import EVERY, TOP_K, TOP_P
from mlviz.maths import causal_transformer, characters, writing

LENGTH = 200
TEMPERATURES = (0.1, 0.4, 0.7, 1.0, 1.5, 2.0, 3.0)
_BY_CHANCE = -1


def _parse_kept(text: str) -> tuple[int, ...]:
    codes = tuple(links.unpack(text))
    kinds.within(len(codes), 1, LENGTH)
    kinds.within(max(codes), 0, EVERY - 1)
    return codes


@dataclass(frozen=True)
class Settings:
    prompt: str = prompts.prompt_setting()
    top_k: int = ladder(
        "Top-k",
        TOP_K,
        EVERY,
        help="Only this many of the 65 candidates may be drawn: the likeliest.",
    )
    top_p: float = ladder(
        "Top-p",
        TOP_P,
        1.0,
        help="The likeliest candidates may be drawn, until their probabilities add up to this.",
    )
    seed: int = random_seed()
    kept: tuple[int, ...] = stored(
        "The text up to the last character that you picked", "Packed codes", _parse_kept, ()
    )


@dataclass(frozen=True)
class _Choices:
    """What a click needs to know of a writing: (step, temperature) and the rows of its bars."""

    taken: np.ndarray
    listed: np.ndarray


@cached
def _written(s: Settings) -> tuple[Animation, _Choices]:
    prompt, predict = characters.encode(s.prompt), causal_transformer.predictor(models.parameters())
    written = writing.write(predict, prompt, LENGTH, TEMPERATURES, s.top_k, s.top_p, s.seed, s.kept)
    real_words = models.plays().real_words(prompt, written.codes.T)
    choices = _Choices(
        *(a.astype(np.uint8) for a in (written.codes, written.ranking[..., :LISTED]))
    )
    return writing_scene(prompt, written, TEMPERATURES, real_words, len(s.kept)), choices


def pick(now: Moment[Settings], gesture: Gesture) -> links.Change | None:
    """Keeps the text before the framed character, puts the clicked one there, and plays on."""
    row, step = round(gesture.points[0, 1]), int(now.position["step"]) - 1
    if row not in range(LISTED):
        return None
    choices, version = _written(now.settings)[1], TEMPERATURES.index(now.position["temperature"])
    kept = bytes([*choices.taken[:step, version], choices.listed[step, version, row]])
    change = links.jump(kept=links.pack(kept), step=step + 1)
    return change.and_play() if step + 1 < LENGTH else change


def _first_character(s: Settings) -> Control:
    codes = [*_written(s)[1].listed[0, 0].tolist(), *s.kept[:1]]
    labels = {_BY_CHANCE: "Left to chance"} | {code: characters.NAMES[code] for code in codes}

    def begin(code: int) -> links.Change:
        kept = None if code == _BY_CHANCE else links.pack(bytes([code]))
        return links.jump(kept=kept, step=None).and_play()

    return menu("first", "First character", labels, (*s.kept, _BY_CHANCE)[0], begin)


def sidebar(now: Moment[Settings]) -> list[Item]:
    s = now.settings
    undo = Button("Undo my picks", links.change(kept=None), icon="undo", disabled=not s.kept)
    settings = now.controls("top_k", "top_p", "seed")
    return [*settings, _first_character(s), undo, models.about_the_transformer()]


def snippet(now: Moment[Settings]) -> str:
    s, position = now.settings, now.position
    return f"""
        from mlviz.data import shakespeare
        from mlviz.maths import causal_transformer, characters, writing

        text = writing.write(
            causal_transformer.predictor(shakespeare.load_parameters()),
            prompt=characters.encode({s.prompt!r}),
            length={position["step"]:.0f},
            temperatures=[{position["temperature"]}],
            top_k={s.top_k},
            top_p={s.top_p},
            seed={s.seed},
            kept=characters.encode({characters.decode(s.kept)!r}),
        )
        print("drawn:", characters.NAMES[text.codes[-1, 0]])
        characters.decode(text.codes)
        """


SCENE = Scene(
    "write",
    "Write",
    "Press play. Pause and click another bar, and the text goes on from that character.",
    Settings,
    lambda s: _written(s)[0],
    snippet,
    {"pick": pick},
    sidebar,
    partial(prompts.above_the_picture, "prompt"),
)
