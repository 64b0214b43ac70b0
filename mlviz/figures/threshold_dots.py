"""One dot for each person along the score axis, which a threshold cuts into four groups."""

from dataclasses import replace

import numpy as np

from mlviz.drawing import numerals, plotly_traces
from mlviz.drawing.handles import Scrub
from mlviz.drawing.marks import Labels, Mark, Moving, Paths, Points, Ramp
from mlviz.drawing.palette import INK, MUTED, PROBABILITY, PURPLE, RED
from mlviz.drawing.pieces import cloud_plane, outcomes
from mlviz.drawing.pieces.outcomes import FN, FP, Wording
from mlviz.drawing.views import Column, Key, Panel, Readout, Row, Stats, Table
from mlviz.figures.animation import Animation, Axis
from mlviz.maths.scored import Scored, Sweep

_TEXTBOOK_NAMES = (
    ("true positive, TP", "false positive, FP"),
    ("false negative, FN", "true negative, TN"),
)
_GOLDEN = (5**0.5 - 1) / 2
_ROOM_FOR_A_VERDICT = 0.22


def dots_scene(sweep: Sweep, textbook_names: bool = True) -> Animation:
    """For probabilities of classes that have an entry in `outcomes.WORDINGS`."""
    wording = outcomes.WORDINGS[sweep.scored.class_names]
    numbers = Stats([*_mistakes(sweep, wording), *_shares(sweep)], columns=2)
    view = Row(
        [
            Column([_dots(sweep, wording), _matrix(sweep, wording, textbook_names)]),
            Column([numbers, _roc(sweep)]),
        ],
        sizes=(3, 2),
    )
    texts = [np.format_float_positional(value, min_digits=2) for value in sweep.thresholds]
    axis = Axis("threshold", "Threshold", sweep.thresholds, texts, 0.5, smooth=False)
    description = f"The {wording.people} as dots along their scores, cut in two by a threshold"
    return Animation(description, view, [axis])


def _mistakes(sweep: Sweep, wording: Wording) -> list[Readout]:
    return [
        Readout(
            name,
            wording.outcome(cell, 2).capitalize(),
            Moving([str(count.matrix.flat[cell]) for count in sweep.counts]),
            color=RED,
            lead=True,
        )
        for name, cell in (("misses", FN), ("false_alarms", FP))
    ]


def _shares(sweep: Sweep) -> list[Readout]:
    tp, fp, fn, tn = np.array([count.matrix.ravel() for count in sweep.counts]).T
    fractions = {
        "recall": (tp, tp + fn),
        "precision": (tp, tp + fp),
        "false_positive_rate": (fp, fp + tn),
        "accuracy": (tp + tn, tp + fp + fn + tn),
    }
    return [
        Readout(
            name,
            name.replace("_", " ").capitalize(),
            Moving(numerals.percents(getattr(count, name) for count in sweep.counts)),
            Moving([f"{part} of {whole}" for part, whole in zip(*fraction, strict=True)]),
            PURPLE,
        )
        for name, fraction in fractions.items()
    ]


def _matrix(sweep: Sweep, wording: Wording, textbook_names: bool) -> Table:
    return replace(
        outcomes.table(sweep, "Confusion matrix"),
        rows=wording.verdicts[::-1],
        columns=wording.truths[::-1],
        row_title="The model says",
        column_title="The truth",
        tags=_TEXTBOOK_NAMES if textbook_names else None,
    )


def _heights(scored: Scored) -> np.ndarray:
    """A lane for each class. Steps of the golden ratio keep neighbours in score far apart."""
    heights = np.empty(len(scored.y))
    for label in (0, 1):
        rows = np.flatnonzero(scored.y == label)
        spread = (0.5 + _GOLDEN * np.arange(len(rows))) % 1
        heights[rows[np.argsort(scored.scores[rows])]] = label + 0.08 + 0.84 * spread
    return heights


def _dots(sweep: Sweep, wording: Wording) -> Panel:
    scored, count = sweep.scored, len(sweep.scored.y)
    xy = np.column_stack([scored.scores, _heights(scored)])
    cells = outcomes.cells(sweep, np.arange(count))
    size = float(np.interp(count, [30, 200, 400], [8, 4.6, 4]))
    rings = Points(
        xy,
        Moving(np.where(outcomes.are_mistakes(cells), 0, -1)),
        [RED],
        ["circle"],
        size=1.3 * size + 3,
        opacity=1.0,
        hollow=np.ones(count, dtype=bool),
        cells=Moving(cells),
        name="threshold",
    )
    cut = Moving([[1.0, 0.0, -threshold] for threshold in sweep.thresholds])
    marks: list[Mark] = [
        Ramp(cut, (-1e-9, 1e-9), [0, 1], (PROBABILITY[0], PROBABILITY[-1]), name="threshold"),
        Paths([[-1, 1], [2, 1]], MUTED, width=1.5),
        Points(xy, scored.y, size=size, cells=Moving(cells)),
        rings,
        *_verdicts(sweep.thresholds, wording),
    ]
    return Panel(
        f"{count} {wording.people}",
        (-0.03, 1.03),
        (0, 2.2),
        marks,
        handles=[Scrub(sweep.thresholds, name="threshold")],
        legend=[
            *cloud_plane.class_keys(wording.truths)[::-1],
            Key("Mistake", RED, "ring", name="threshold"),
        ],
        x_label=wording.score,
        y_ticks=[(0.5, wording.truths[0]), (1.5, wording.truths[1])],
        name="dots",
    )


def _verdicts(thresholds: np.ndarray, wording: Wording) -> list[Labels]:
    """One on each side of the threshold, as long as that side has room for it."""
    top = Moving([[[threshold, 2.1]] for threshold in thresholds])
    below, above = (
        Moving([[verdict if width >= _ROOM_FOR_A_VERDICT else ""] for width in widths])
        for verdict, widths in zip(wording.verdicts, (thresholds, 1 - thresholds), strict=True)
    )
    return [
        Labels(top, below, align="right", shift=(-9, 0), name="threshold"),
        Labels(top, above, align="left", shift=(9, 0), name="threshold"),
    ]


def _roc(sweep: Sweep) -> Panel:
    track = [(count.false_positive_rate, count.recall) for count in sweep.counts]
    ticks = [(share, f"{share:.0%}") for share in (0, 0.5, 1)]
    curve = plotly_traces.curve(sweep.curve.false_positive_rate, sweep.curve.recall, INK, width=2.5)
    return Panel(
        "ROC curve",
        (-0.05, 1.08),
        (-0.05, 1.08),
        traces=[plotly_traces.curve([0, 1], [0, 1], MUTED, width=1.5, dashed=True), curve],
        handles=[Scrub(np.array(track))],
        legend=[Key("Guessing", MUTED, "dashes")],
        x_label="False positive rate",
        y_label="Recall",
        aspect="box",
        x_ticks=ticks,
        y_ticks=ticks,
        name="roc",
    )
