"""A line that the student places on a small cloud, with its mistakes ringed and counted."""

from collections.abc import Callable
from functools import cache

import numpy as np

from mlviz.drawing.marks import Labels, Line, Mark, Moving, Points, Ramp
from mlviz.drawing.numerals import number, percents, term
from mlviz.drawing.palette import INK, MUTED, PURPLE, RED
from mlviz.drawing.pieces import cloud_plane
from mlviz.drawing.pieces.free_line import FreeLine, moving
from mlviz.drawing.views import Caption, Column, Key, Panel, Readout, Row, Stats, span
from mlviz.figures.animation import Animation, Axis
from mlviz.maths.clouds import Cloud
from mlviz.maths.line_trial import mistakes
from mlviz.maths.logistic import Model

LINE = FreeLine(offsets=np.arange(-25, 26) / 10, arm=1.4)
NEW_POINT = (2, 1)
_START = {"angle": -40, "offset": 1.5}
_KNOBS_REACH = (-3.1, 3.1)


def own_line_scene(cloud: Cloud, fitted: Model | None = None, tested: bool = False) -> Animation:
    """`fitted` adds a model's line to compare with, and `tested` adds the test points."""
    wrong = mistakes(LINE.thetas, *cloud.training)
    count = moving(wrong.sum(axis=-1).astype(str))
    readouts = [
        Readout("mistakes", "Your mistakes", count, f"among {wrong.shape[-1]} points", RED, True),
        Readout("training_accuracy", "Training accuracy", _accuracy(wrong), None, PURPLE),
    ]
    if tested:
        on_test = _accuracy(mistakes(LINE.thetas, *cloud.test))
        among = f"on {len(cloud.test[1])} test points"
        readouts.append(Readout("accuracy", "Test accuracy", on_test, among, PURPLE))
    if fitted is not None:
        missed = str(mistakes(fitted.theta, *cloud.training).sum())
        readouts.append(Readout("fitted_mistakes", "Mistakes of the fitted line", missed))
    side = Stats([*readouts, _sum_for_new_point()], columns=1)
    picture = Row([_plane(cloud, wrong, fitted, tested), side], sizes=(5, 2))
    return Animation(
        "Two classes of points and a line to turn and slide. Points on its wrong side are ringed",
        Column([picture, Caption("formula", _rule(), "formula")]),
        [Axis(**axis) for axis in LINE.axes(**_START)],
    )


def _accuracy(wrong: np.ndarray) -> Moving:
    shares, which = np.unique(1 - wrong.mean(axis=-1), return_inverse=True)
    return moving(np.array(percents(shares))[which])


def _for_each_line(write: Callable[[float, float, float], str]) -> Moving:
    """The numbers are rounded as they are shown, so that a sum can be checked by hand."""
    return moving([[write(*theta) for theta in row] for row in LINE.thetas.round(2).tolist()])


@cache
def _rule() -> Moving:
    return _for_each_line(
        lambda b1, b2, b0: f"Predict ▲ where  {number(b1)} x₁ {term(b2)} x₂ {term(b0)} ≥ 0"
    )


@cache
def _sum_for_new_point() -> Readout:
    x1, x2 = NEW_POINT
    return Readout(
        "sum",
        "Sum for the new fruit",
        _for_each_line(lambda b1, b2, b0: number(b1 * x1 + b2 * x2 + b0)),
        _for_each_line(lambda b1, b2, b0: f"{number(b1)} × {x1} {term(b2)} × {x2} {term(b0)}"),
    )


def _plane(cloud: Cloud, wrong: np.ndarray, fitted: Model | None, tested: bool) -> Panel:
    X, y = cloud.training
    marks: list[Mark] = [Ramp(LINE.theta(), (-0.001, 0.001), [0, 1], name="own_line")]
    legend = [
        *cloud_plane.class_keys(cloud.class_names),
        Key("new fruit", INK, "diamond", name="new_point"),
        Key("training mistake" if tested else "mistake", RED, "ring", name="rings"),
    ]
    if tested:
        marks.append(Points(*cloud.test, size=3.5, hollow=np.ones_like(cloud.test[1]), name="test"))
        legend.append(Key("test point", MUTED, "circle", hollow=True, name="test"))
    if fitted is not None:
        marks.append(Line(fitted.theta, INK, 2.5, dashed=True, name="fitted_line"))
        legend.append(Key("fitted line", INK, "dashes", name="fitted_line"))
    marks += [
        LINE.line(),
        Points(X, y, size=7, opacity=1),
        Points(X, y, size=7, opacity=0, ringed=moving(wrong), ring_color=RED, name="rings"),
        Points([NEW_POINT], 0, [INK], ["diamond"], size=8, opacity=1, name="new_point"),
        Labels([NEW_POINT], ["new"], align="left", shift=(14, 0), name="new_point"),
    ]
    across, up = (span(X[:, axis], _KNOBS_REACH, margin=0.04) for axis in (0, 1))
    return cloud_plane.plane("", cloud, marks, x=across, y=up, handles=LINE.knobs(), legend=legend)
