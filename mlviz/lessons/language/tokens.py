"""Byte-pair merges that were learnt from the plays, applied to a sentence."""

from dataclasses import dataclass
from functools import partial

from mlviz.course.cache import cached, resident
from mlviz.course.form import Form
from mlviz.course.items import Text
from mlviz.course.lesson import Moment, Scene
from mlviz.course.settings import composite
from mlviz.data import shakespeare
from mlviz.figures.animation import Animation
from mlviz.figures.language.tokens import tokens_scene
from mlviz.lessons.language import prompts
from mlviz.maths import byte_pairs

SENTENCES = {
    "king": "The king and the queen are eating strawberries.",
    "old": "What light through yonder window breaks?",
    "modern": "My laptop downloads software via wifi.",
    "french": "Où est la bibliothèque, s'il vous plaît?",
    "numbers": "In 1623, 36 plays were printed in one book.",
}
LONGEST_SENTENCE = 120
_REMARK = (
    "These merges were learnt beforehand from the plays. A chatbot's tokens are made in the same "
    "way, from far more text. Our transformer does not use them, and reads single characters."
)


def _read_sentence(form: Form) -> str:
    sentence = prompts.picked_or_typed(form, "sentence", SENTENCES, LONGEST_SENTENCE, ("merges",))
    if not sentence:
        form.notice(Text("The sentence is empty, so here is one of ours.", "info", "info"))
    if len(sentence) == LONGEST_SENTENCE:
        form.notice(Text(f"A sentence stops after {LONGEST_SENTENCE} characters.", "info", "info"))
    return sentence or SENTENCES["king"]


@dataclass(frozen=True)
class Settings:
    sentence: str = composite(_read_sentence)


@resident
def merges() -> list[byte_pairs.Merge]:
    return shakespeare.load_merges()


@cached
def draw(s: Settings) -> Animation:
    return tokens_scene(byte_pairs.stages(s.sentence, merges()), merges())


def snippet(now: Moment[Settings]) -> str:
    return f"""
        from mlviz.data import shakespeare
        from mlviz.maths import byte_pairs

        merges = shakespeare.load_merges()[:{now.position["merges"]:.0f}]
        *_, tokens = byte_pairs.stages({now.settings.sentence!r}, merges).values()
        print("tokens:", len(tokens))
        tokens
        """


SCENE = Scene(
    "tokens",
    "Tokens",
    "Type a sentence and press play. Common neighbours join into longer tokens.",
    Settings,
    draw,
    snippet,
    sidebar=lambda now: [Text(_REMARK)],
    main=partial(prompts.above_the_picture, "sentence"),
)
