"""The student fills blanks in a held-out passage, and so do the models."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from mlviz.course import kinds, links
from mlviz.course.cache import cached, resident
from mlviz.course.form import Form
from mlviz.course.items import PICTURE, Button, Control, Item, Text, menu
from mlviz.course.lesson import Moment, Scene
from mlviz.course.settings import composite, stored
from mlviz.figures.animation import Animation
from mlviz.figures.language.guessing import SPOKEN, guessing_scene
from mlviz.lessons.language import models
from mlviz.maths import characters, guessing

# How each passage of the held-out text begins and ends.
PASSAGES = {
    "wind": ("PETRUCHIO:\nWhy, that is nothing", "their fury:"),
    "moon": ("PETRUCHIO:\nI say it is the moon that", "sun that shines so bright."),
    "storm": ("MIRANDA:\nIf by your art", "to the welkin's cheek,"),
}
TITLES = {"wind": "Fire and wind", "moon": "Sun or moon", "storm": "The storm"}
BLANKS = 8
_LEAD_IN = 30


class Progress(NamedTuple):
    played: int = 0
    right: int = 0
    was_right: bool = False

    def after(self, is_right: bool) -> tuple[int, int, bool]:
        return self.played + 1, self.right + is_right, is_right


def _parse_progress(text: str) -> Progress:
    played, right, last = text.split(",")
    progress = Progress(int(played), int(right), kinds.parse_flag(last))
    kinds.within(progress.played, 1, BLANKS)
    kinds.within(progress.right - progress.was_right, 0, progress.played - 1)
    return progress


def _read_passage(form: Form) -> str:
    listed = ", ".join(f"`{key}`" for key in PASSAGES)
    known = stored("Passage", listed, kinds.Choice("", "", TITLES).parse, next(iter(TITLES)))
    passage = form.ask(known, "passage")
    form.add(
        menu(
            "passage", "Passage", TITLES, passage, lambda new: links.change(passage=new, game=None)
        )
    )
    return passage


@dataclass(frozen=True)
class Settings:
    passage: str = composite(_read_passage)
    game: Progress = stored(
        "The game so far",
        "Blanks filled, right guesses, and 1 if the last was right, such as `3,2,1`",
        _parse_progress,
        Progress(),
    )


@resident
def set_up(passage: str) -> guessing.Game:
    """The blanks are evenly spaced, so that nobody has picked them to suit a player."""
    plays, (first, last) = models.plays(), PASSAGES[passage]
    start = plays.held_out.index(first)
    end = plays.held_out.index(last, start) + len(last)
    codes = characters.encode(plays.held_out[start:end])
    blanks = np.linspace(_LEAD_IN, len(codes), BLANKS, endpoint=False).astype(int)
    table, frequencies = characters.pair_table(plays.pair_counts), plays.pair_counts.sum(axis=1)
    return guessing.set_up(codes, blanks, table, frequencies, models.parameters())


@cached
def draw(s: Settings) -> Animation:
    return guessing_scene(set_up(s.passage), s.game.played, s.game.right, s.game.was_right)


def _candidates(s: Settings) -> Control:
    game, place = set_up(s.passage), min(s.game.played, BLANKS - 1)
    answer, is_over = game.codes[game.blanks[place]], s.game.played == BLANKS
    labels = {int(code): SPOKEN[code] for code in game.candidates[place]}
    offer = kinds.Choice("Your guess", None, labels, "buttons", disabled=is_over)
    return Control(
        "guess", offer, None, lambda code: links.change(game=s.game.after(bool(code == answer)))
    )


def sidebar(now: Moment[Settings]) -> list[Item]:
    rules = (
        "Each player shares 100% among the four candidates. Your guess gets as much as the slider "
        "says, at every blank, and the other three share the rest. The models were not trained on "
        "these passages."
    )
    is_fresh = not now.settings.game.played
    again = Button("Start again", links.change(game=None), icon="replay", disabled=is_fresh)
    return [*now.controls(), again, Text(rules)]


def snippet(now: Moment[Settings]) -> str:
    played, right = now.settings.game.played, now.settings.game.right
    return f"""
        import numpy as np

        right, wrong, sure = {right}, {played - right}, {now.position["sure"]}
        given = [sure] * right + [(1 - sure) / 3] * wrong  # to each right answer
        print(f"played: {{len(given)}}")
        if given:
            print(f"you: {{-np.log(given).mean():.2f}}")
        """


SCENE = Scene(
    "guess",
    "Guess",
    "Guess the hidden character. Two models play the same game.",
    Settings,
    draw,
    snippet,
    sidebar=sidebar,
    main=lambda now: [_candidates(now.settings), PICTURE],
)
