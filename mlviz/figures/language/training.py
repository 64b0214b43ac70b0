"""The training, replayed from its checkpoints: the loss, a sample, and the map of characters."""

from collections.abc import Mapping, Sequence

import numpy as np

from mlviz.drawing import numerals
from mlviz.drawing.handles import Scrub
from mlviz.drawing.marks import Labels, Mark, Moving, Paths, Points
from mlviz.drawing.palette import CLASSES, INK, MUTED, ORANGE, PURPLE
from mlviz.drawing.views import Column, Key, Panel, Passage, Readout, Row, Stats, View, span
from mlviz.figures.animation import Animation, Axis
from mlviz.figures.language._parts import IN_TEXT, NAME, SIGN
from mlviz.maths.characters import ALPHABET, FAMILIES, FAMILY, family_agreement

_COLORS = (CLASSES[3], CLASSES[0], CLASSES[2], CLASSES[8])


def training_scene(
    history: Mapping[str, np.ndarray],
    places: np.ndarray,
    pair_loss: float,
    real_words: Sequence[float],
) -> Animation:
    """`places` (checkpoint, character, 2) is the map. `real_words` has a share for each sample."""
    steps, losses = history["steps"], history["losses"]
    blind_loss = float(np.log(len(ALPHABET)))
    alike = family_agreement(history["vectors"])
    readouts = [
        Readout("loss", "Transformer: loss", Moving(numerals.numbers(losses)), color=PURPLE),
        Readout("pairs", "Pair counts: loss", numerals.number(pair_loss), color=ORANGE),
        Readout("blind", "Blind guess: loss", numerals.number(blind_loss), color=MUTED),
        Readout("words", "Real words", Moving(numerals.percents(real_words, 0))),
        Readout("alike", "Next to their own kind", Moving(numerals.percents(alike, 0))),
    ]
    sample = Passage(
        "What it writes now", Moving(IN_TEXT[history["samples"]]), lines=10, size=1.05, name="text"
    )
    views: list[View] = [_curve(history, blind_loss, pair_loss), sample, _map(places)]
    return Animation(
        "During training the loss falls, noise turns into words, and similar characters gather",
        Column([Stats(readouts), Row(views, sizes=(2.8, 3.1, 4.3))]),
        [Axis("trained", "Training step", steps, [f"{step:,}" for step in steps], seconds=16)],
    )


def _curve(history: Mapping[str, np.ndarray], blind: float, pairs: float) -> Panel:
    """Most of the change comes early, so the steps lie on a logarithmic scale."""
    x, played = np.log10(history["steps"] + 1), Moving([0.0, len(history["steps"]) - 1.0])
    ends = (0, 1.05 * x[-1])
    marks: list[Mark] = [
        Paths([(end, blind) for end in ends], MUTED, width=2, dashed=True),
        Paths([(end, pairs) for end in ends], ORANGE, width=2, dashed=True),
        Paths(
            np.column_stack([x, history["training_losses"]]),
            INK,
            width=1.5,
            upto=played,
            name="seen",
        ),
        Paths(np.column_stack([x, history["losses"]]), PURPLE, upto=played),
        Labels([(ends[1], blind)], ["blind guess"], MUTED, align="right", shift=(0, 12)),
        Labels([(0.1, pairs)], ["pair counts"], ORANGE, align="left", shift=(0, 12)),
    ]
    return Panel(
        "Log loss",
        ends,
        (0, 4.6),
        marks,
        handles=[Scrub(x, color=MUTED, bold=False)],
        legend=[Key("held-out", PURPLE), Key("training", name="seen")],
        x_label="Training step",
        x_ticks=[(float(np.log10(n + 1)), f"{n:,}") for n in (0, 10, 100, 1000)],
        name="curve",
    )


def _map(places: np.ndarray) -> Panel:
    # Labels that come first get their room first, and the vowels are the smallest family.
    order = np.argsort(FAMILY, kind="stable")
    colors = [_COLORS[family] for family in FAMILY[order]]
    marks: list[Mark] = [
        Points(
            Moving(places), FAMILY, _COLORS, ["circle"], size=9, opacity=0.18, notes=NAME.tolist()
        ),
        Labels(Moving(places[:, order]), SIGN[order].tolist(), colors, size=1.2, optional=True),
    ]
    return Panel(
        "Map of the vectors",
        span(places[..., 0], margin=0.04),
        span(places[..., 1], margin=0.04),
        marks,
        legend=[Key(name, color, "circle") for name, color in zip(FAMILIES, _COLORS, strict=True)],
        axes=False,
        name="map",
    )
