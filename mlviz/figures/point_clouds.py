"""Two clouds moving apart, with the fitted line and its accuracy."""

import numpy as np

from mlviz.drawing import numerals, plotly_traces
from mlviz.drawing.handles import Handle, Pen, Scrub
from mlviz.drawing.marks import Line, Mark, Moving, Points
from mlviz.drawing.palette import BLUE, GREEN, INK, MUTED, ORANGE, PURPLE
from mlviz.drawing.pieces import cloud_plane
from mlviz.drawing.views import Caption, Column, Key, Panel, Readout, Row, Stats, span
from mlviz.figures.animation import Animation, Axis
from mlviz.maths.clouds import Cloud
from mlviz.maths.gap_sweep import GapSweep
from mlviz.maths.logistic import Model

__all__ = ["cloud_scene"]


def cloud_scene(cloud: Cloud, model: Model | None = None) -> Animation:
    """A still picture of a cloud in the plane, with a model's line if there is one."""
    marks: list[Mark] = [cloud_plane.cloud_points(cloud)]
    if model is not None:
        marks = [cloud_plane.probability_shading(model.theta), *marks, Line(model.theta)]
    return Animation("A labelled cloud of points", cloud_plane.plane("The cloud", cloud, marks))


def gap_scene(sweep: GapSweep, bayes: np.ndarray, start: float, eraser: float) -> Animation:
    train = sweep.closed.train
    training, test = sweep.accuracy(train), sweep.accuracy(~train)
    axis = Axis("gap", "Gap", sweep.gaps, numerals.numbers(sweep.gaps, 1), start, seconds=7)
    readouts = [
        Readout("accuracy", "Test accuracy", Moving(numerals.percents(test)), None, PURPLE, True),
        Readout(
            "bayes", "Best possible (Bayes)", Moving(numerals.percents(bayes)), None, GREEN, True
        ),
        Readout("training_accuracy", "Training accuracy", Moving(numerals.percents(training))),
        Readout("separable", "Separable by a line?", _separable(sweep)),
    ]
    side = Column([Stats(readouts, columns=2), _accuracy_panel(sweep.gaps, test, bayes)])
    return Animation(
        "Two classes of points move apart as the gap grows, and a fitted line separates them",
        Column([Row([_cloud_panel(sweep, eraser), side], sizes=(5, 3)), _formula(sweep)]),
        [axis],
    )


def _separable(sweep: GapSweep) -> Moving | str:
    if sweep.lines is None:
        return numerals.UNDEFINED
    return Moving(np.where(sweep.lines.separable, "Yes", "No"))


def _cloud_panel(sweep: GapSweep, eraser: float) -> Panel:
    cloud, ends = sweep.closed, np.stack([sweep.closed.X, sweep.opened.X])
    marks: list[Mark] = [cloud_plane.cloud_points(cloud, xy=Moving(ends))]
    if sweep.lines is not None:
        theta = Moving(sweep.lines.thetas)
        line = Line(theta, label="fitted line", name="fitted_line")
        marks = [cloud_plane.probability_shading(theta), *marks, line]
    handles: list[Handle] = [
        *_gap_handle(sweep),
        Pen("add_0", "brush", "Add ●", radius=0.1, color=BLUE),
        Pen("add_1", "brush", "Add ▲", radius=0.1, color=ORANGE),
        Pen("erase", "brush", "Erase", radius=eraser, color=MUTED),
    ]
    x, y = (span(ends[..., axis], [-3, 3], margin=0.02) for axis in (0, 1))
    return cloud_plane.plane("", cloud, marks, x=x, y=y, handles=handles)


def _gap_handle(sweep: GapSweep) -> list[Scrub]:
    """A knob that rides on a typical point among those of class 1 that move furthest."""
    moves = (sweep.opened.X - sweep.closed.X)[sweep.closed.y == 1]
    starts = sweep.closed.X[sweep.closed.y == 1]
    lengths = np.linalg.norm(moves, axis=1)
    moving = lengths > max(1, 0.9 * lengths.max(initial=0))
    if not moving.any():
        return []
    places = starts[moving] + moves[moving]
    typical = np.linalg.norm(places - np.median(places, axis=0), axis=1).argmin()
    track = np.linspace(starts[moving][typical], places[typical], len(sweep.gaps))
    return [Scrub(track, label="drag", name="drag")]


def _accuracy_panel(gaps: np.ndarray, test: np.ndarray, bayes: np.ndarray) -> Panel:
    here = np.stack([np.column_stack([gaps, 100 * share]) for share in (bayes, test)], axis=1)
    return Panel(
        "Accuracy",
        (gaps[0], gaps[-1]),
        span(100 * test, 100 * bayes, [50, 100], margin=0.04),
        [Points(Moving(here), [0, 1], (GREEN, PURPLE), ("circle",), size=6, opacity=1)],
        [
            plotly_traces.curve(gaps, 100 * bayes, GREEN, dashed=True),
            plotly_traces.curve(gaps, 100 * test, PURPLE),
        ],
        [Scrub(gaps, color=INK, bold=False)],
        [Key("the line, on test points", PURPLE), Key("best possible", GREEN, "dashes")],
        x_label="Gap",
        y_label="Correct (%)",
        name="chart",
    )


def _formula(sweep: GapSweep) -> Caption:
    if sweep.lines is None:
        what = (
            "There are no points"
            if len(sweep.closed.y) == 0
            else "One class has no training points"
        )
        return Caption(
            "formula", f"{what}, so there is no line to fit. Add some with the pointer.", "warning"
        )
    texts = [
        f"Predict ▲ where  {numerals.number(b1)} x₁ {numerals.term(b2)} x₂ {numerals.term(b0)} ≥ 0"
        for b1, b2, b0 in sweep.lines.thetas
    ]
    return Caption("formula", Moving(texts), "formula")
