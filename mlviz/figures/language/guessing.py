"""The student, a blind guess and two models fill the same blanks."""

import numpy as np

from mlviz.drawing import numerals
from mlviz.drawing.marks import Moving
from mlviz.drawing.palette import BLUE, GREEN, MUTED, ORANGE, PURPLE, RED
from mlviz.drawing.views import Caption, Column, Panel, Passage, Readout, Row, Stats
from mlviz.figures.animation import Animation, Axis
from mlviz.figures.language._parts import IN_TEXT, bars, percents, with_blank
from mlviz.maths.characters import ALPHABET
from mlviz.maths.guessing import CANDIDATES, Game, guessing_loss, staked

CONFIDENCES = np.arange(25, 100) / 100
_PLAYERS = np.array(["You", "Blind guess", "Pair counts", "Transformer"])
_KEYS = ("you", "blind", "pairs", "transformer")
_COLORS = (BLUE, MUTED, ORANGE, PURPLE)
_WAITING = "–"
_SIGNS = {" ": "space", "\n": "new line", ",": "comma", ".": "full stop", "-": "hyphen"}
_SIGNS |= {":": "colon", ";": "semicolon", "'": "apostrophe", "$": "dollar sign"}
SPOKEN = [_SIGNS.get(each, f"{'capital ' * each.isupper()}“{each}”") for each in ALPHABET]
"""Names that cannot be mistaken, as a bare I and l can."""


def guessing_scene(game: Game, played: int, right: int, was_right: bool) -> Animation:
    """After `played` guesses, of which `right` were right. `was_right` is about the last one."""
    given = np.full((len(CONFIDENCES), len(_PLAYERS)), np.nan)
    losses = given.copy()
    if played:
        others = np.stack([np.full(played, 1 / CANDIDATES), *game.models[:, :played]])
        given[:, 0], given[:, 1:] = staked(was_right, CONFIDENCES), others[:, -1]
        losses[:, 0] = guessing_loss(right, played, CONFIDENCES)
        losses[:, 1:] = -np.log(others).mean(axis=1)
    known = np.nan_to_num(given)
    shares = np.where(played, percents(known), _WAITING)
    numbers = np.where(played, np.vectorize(numerals.number)(losses), _WAITING)
    readouts = [
        Readout(key, f"{player}: log loss", Moving(column), color=color)
        for key, player, column, color in zip(_KEYS, _PLAYERS, numbers.T, _COLORS, strict=True)
    ]
    hit, miss = (numerals.numbers(guessing_loss(n, 1, CONFIDENCES)) for n in (1, 0))
    costs = [f"{a} or {b}" for a, b in zip(hit, miss, strict=True)]
    score = [
        Readout("played", "Blanks filled", str(played), f"of {len(game.blanks)}"),
        Readout("right", "You were right", str(right), "time" if right == 1 else "times"),
        Readout("costs", "Your cost, right or wrong", Moving(costs), color=BLUE),
    ]
    lengths = np.nan_to_num(losses / np.max(losses))
    panels = [
        _players("Probability for the last right answer", known, shares, "given"),
        _players("Log loss so far: shorter is better", lengths, numbers, "losses"),
    ]
    return Animation(
        "A text with a blank to guess, and the log loss of the student and of the models",
        Column(
            [
                Row([_text(game, played, was_right), Stats(score, columns=1)], sizes=(4, 1)),
                Caption("verdict", _verdict(game, played, was_right), "formula"),
                Row(panels),
                Stats(readouts),
            ]
        ),
        [Axis("sure", "How sure you are", CONFIDENCES, percents(CONFIDENCES).tolist(), 0.7, 4)],
    )


def _players(title: str, lengths: np.ndarray, texts: np.ndarray, name: str) -> Panel:
    names = np.broadcast_to(_PLAYERS, lengths.shape)
    return bars(title, names, lengths, texts, (0,), name, range(len(_PLAYERS)), _COLORS, room=0.7)


def _text(game: Game, played: int, was_right: bool) -> Passage:
    is_over = played == len(game.blanks)
    end = len(game.codes) if is_over else int(game.blanks[played])
    pieces = IN_TEXT[game.codes].tolist() if is_over else with_blank(game.codes[:end])
    answered = np.isin(np.arange(len(pieces)), game.blanks[:played][-1:])
    return Passage(
        "The whole passage" if is_over else "Which character comes next?",
        pieces,
        chosen=None if is_over else end,
        shade=answered.astype(float),
        color=GREEN if was_right else RED,
        lines=5,
        size=1.5,
        name="text",
    )


def _verdict(game: Game, played: int, was_right: bool) -> str:
    if not played:
        return "Pick one of the four candidates."
    answer = SPOKEN[game.codes[game.blanks[played - 1]]]
    return f"{'Right!' if was_right else 'Not this time.'} The last answer was: {answer}"
