"""The table of pairs writes: each character picks the row that the next one is drawn from."""

import numpy as np

from mlviz.drawing import numerals
from mlviz.drawing.marks import Field, Mark, Moving, Paths, Points
from mlviz.drawing.palette import GREEN, INK, MUTED, ORANGE, PAPER, PURPLE
from mlviz.drawing.pieces.bars import rectangles
from mlviz.drawing.views import Caption, Column, Panel, Readout, Row, Stats, View
from mlviz.figures.animation import Animation, Axis
from mlviz.figures.language._parts import NAME, candidates, growing_text, percents
from mlviz.maths.characters import ALPHABET, pair_table
from mlviz.maths.writing import Writing


def pairs_scene(
    counts: np.ndarray, prompt: np.ndarray, writing: Writing, loss: float, real_words: float
) -> Animation:
    """`loss` is on the held-out text, and `real_words` a share of the words that were written."""
    drawn, table = writing.codes[:, 0], pair_table(counts)
    before = np.concatenate([prompt[-1:], drawn[:-1]])
    sums = [
        f"“{NAME[a]}” occurs {counts[a].sum():,} times. “{NAME[b]}” follows {counts[a, b]:,} times."
        for a, b in zip(before, drawn, strict=True)
    ]
    readouts = [
        Readout("row", "Last character", Moving(NAME[before])),
        Readout(
            "drawn",
            "Drawn next",
            Moving(NAME[drawn]),
            Moving(percents(table[before, drawn])),
            GREEN,
        ),
        Readout("words", "Real words", numerals.percent(real_words, 0)),
        Readout("blind", "Blind guess: loss", numerals.number(np.log(len(table))), color=MUTED),
        Readout("loss", "Pair counts: loss", numerals.number(loss), color=ORANGE),
    ]
    titles = Moving([f"After “{name}”" for name in NAME[before]])
    views: list[View] = [
        _table(counts, before, drawn),
        candidates(titles, table[before], writing.ranking[:, 0], (0,), drawn),
        growing_text("What the table writes", prompt, writing.codes),
    ]
    steps = np.arange(1, len(drawn) + 1)
    return Animation(
        "A table of how often each character follows each other one, and the text that it writes",
        Column(
            [
                Stats(readouts),
                Row(views, sizes=(4, 2.6, 3.6)),
                Caption("count", Moving(sums), "formula"),
            ]
        ),
        [Axis("step", "Character", steps, seconds=14, ease=2, smooth=False)],
    )


def _table(counts: np.ndarray, before: np.ndarray, drawn: np.ndarray) -> Panel:
    table, span = pair_table(counts), (-0.5, len(counts) - 0.5)
    seen = np.argwhere(counts)
    notes = [f"“{NAME[a]}” then “{NAME[b]}”: {counts[a, b]:,} ×" for a, b in seen]
    ticks = [(ALPHABET.index(each), each) for each in ",AIQaiqz"]
    row = rectangles(*span, before - 0.9, before + 0.9)
    marks: list[Mark] = [
        # The root lets rare pairs show beside the few that are nearly certain.
        Field(np.sqrt(table), (*span, *span), (PAPER, PURPLE), (0, 0.7), smooth=False),
        Points(seen[:, ::-1], size=1, opacity=0, notes=notes),
        Paths(Moving(row), INK, width=1.5, fill=0.02),
        Points(Moving(np.column_stack([drawn, before])[:, None]), colors=[GREEN], size=5),
    ]
    return Panel(
        "Stronger purple is more likely",
        span,
        span[::-1],
        marks,
        x_label="Next character",
        y_label="Last character",
        aspect="box",
        x_ticks=ticks,
        y_ticks=ticks,
        name="table",
    )
