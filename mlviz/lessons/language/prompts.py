"""A line of text that the student picks from a menu, or types."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from mlviz.course import links
from mlviz.course.form import Form
from mlviz.course.items import PICTURE, Columns, Control, Item, Text, menu
from mlviz.course.lesson import Moment
from mlviz.course.settings import choice, composite, words
from mlviz.course.text import plain
from mlviz.lessons.language import models
from mlviz.maths import characters

PROMPTS = {
    "gracious": "Thanks, my gracious ",
    "morrow": "Good morrow, my lor",
    "romeo": "O Romeo, Romeo! wherefore art thou",
    "to_be": "To be, or not to be, that is the q",
    "king": "Long live the king and the ",
    "speaker": "KING RICH",
    "modern": "My laptop has no wifi, so ",
}
LONGEST_PROMPT = 300
_MOST_NAMED = 8
_TYPED = "typed"
# Phones type curly apostrophes.
_APOSTROPHES = str.maketrans("‘’", "''")


def picked_or_typed(
    form: Form, key: str, ready: Mapping[str, str], most: int, resets: tuple[str, ...]
) -> str:
    """Adds a menu and a box. A new text returns the keys `resets` to their defaults."""
    menu_key, afresh = f"ready_{key}", dict.fromkeys(resets)
    labels = {name: text.strip() for name, text in ready.items()}
    controls: list[Any] = []
    with form.collecting(controls):
        picked = form.ask(choice(f"Choose a {key}", labels), menu_key)
        text = form.ask(words(f"Or type your own {key}", ready[picked], most), key)
    if text != ready[picked]:
        picked, labels = _TYPED, labels | {_TYPED: "Your own"}

    def pick(name: str) -> links.Change:
        return links.jump(**{menu_key: name, key: None}, **afresh)

    box: Control = controls[1]
    form.add(
        menu(menu_key, controls[0].setting.label, labels, picked, pick),
        replace(box, store=lambda typed: links.jump(**{key: typed}, **afresh)),
    )
    return text


def prompt_setting() -> str:
    """Holds the part of the prompt that a model can read, which is never empty."""

    def read(form: Form) -> str:
        resets = ("read", "step", "kept")
        typed = picked_or_typed(form, "prompt", PROMPTS, LONGEST_PROMPT, resets)
        readable, notes = _readable(typed)
        if notes:
            form.notice(Text(plain(" ".join(notes)), "info", "info"))
        return readable

    return composite(read)


def above_the_picture(field: str, now: Moment[Any]) -> list[Item]:
    ready, box = now.controls(field)
    return [Columns([[ready], [box]], widths=(2, 3)), PICTURE]


def _readable(typed: str) -> tuple[str, list[str]]:
    straight, notes = typed.translate(_APOSTROPHES), []
    text = "".join(each for each in straight if each in characters.ALPHABET)
    if unknown := [each for each in dict.fromkeys(straight) if each not in characters.ALPHABET]:
        named = [each if each.isprintable() else f"U+{ord(each):04X}" for each in unknown]
        notes.append(
            "The model knows only the characters of the plays, so these are left out: "
            f"{' '.join(named[:_MOST_NAMED])}{' and more' * (len(named) > _MOST_NAMED)}"
        )
    context = int(models.parameters()["context"])
    if len(typed) == LONGEST_PROMPT:
        notes.insert(0, f"A prompt stops after {LONGEST_PROMPT} characters.")
    if len(text) > context:
        notes.insert(0, f"The model can read only the last {context} characters of your prompt.")
    if not text:
        cause = "Nothing is left of the prompt" if typed else "The prompt is empty"
        notes.insert(0, f"{cause}, so the model starts from a new line.")
    return text[-context:] or "\n", notes
