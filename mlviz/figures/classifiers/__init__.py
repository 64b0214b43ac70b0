"""Classifiers side by side, one of them opened, and a cloud lifted into three dimensions."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from mlviz.drawing import numerals
from mlviz.drawing.handles import Pen
from mlviz.drawing.marks import Field, Line, Mark, Moving, Surface
from mlviz.drawing.palette import GREEN, INK, MUTED, PROBABILITY, PURPLE
from mlviz.drawing.pieces import boundary, cloud_plane
from mlviz.drawing.views import Caption, Column, Key, Readout, Row, Space, Stats, View, span
from mlviz.errors import InputError
from mlviz.figures.animation import Animation, Axis
from mlviz.figures.classifiers import _thinking, _tree
from mlviz.maths.chart import Chart
from mlviz.maths.classifiers import Lift, Study, hyperplanes
from mlviz.maths.logistic import sigmoid

__all__ = ["gallery_scene", "lift_scene", "model_scene"]

_LEVELS = ("lowest", "low", "usual", "high", "highest")
_THINKING = {
    "logistic": _thinking.logistic,
    "polynomial": _thinking.polynomial,
    "linear_svm": _thinking.svm,
    "rbf_svm": _thinking.svm,
    "tree": _tree.tree,
    "forest": _thinking.ensemble,
    "boosting": _thinking.ensemble,
}
_PLANE_GRID = 33


def gallery_scene(studies: Sequence[Study]) -> Animation:
    """The result of `classifiers.compare`: each boundary under its test accuracy."""
    cards = [_card(study) for study in studies]
    half = len(cards) // 2
    note = "All eight learn from the same points. You see the test points and the test accuracy."
    rows = [Row(cards[:half], phone_columns=2), Row(cards[half:], phone_columns=2)]
    axis = Axis("level", "Complexity", range(1, 6), _LEVELS, start=3, seconds=6, smooth=False)
    description = "Eight classifiers draw different boundaries through the same points"
    return Animation(description, Column([*rows, Caption("note", note)]), [axis])


def model_scene(study: Study, point: ArrayLike | None = None) -> Animation:
    """One model along its main setting. Nearest neighbours shows those of `point`."""
    cloud, kind = study.cloud, study.kind
    if cloud.X.shape[1] != 2:
        raise InputError("This picture needs exactly two features.")
    if study.model == "neighbours":
        box = np.reshape(study.chart.extent, (2, 2))
        place = box.mean(axis=1) if point is None else np.clip(point, *box.T)
        thinking = _thinking.neighbours(study, place)
    else:
        thinking = _THINKING[study.model](study)
    training, test = study.training_accuracy, study.test_accuracy
    readouts = [
        Readout("accuracy", "Test accuracy", Moving(numerals.percents(test)), color=GREEN),
        Readout("training_accuracy", "Training accuracy", Moving(numerals.percents(training))),
        *thinking.readouts,
    ]
    legend = [
        *cloud_plane.class_keys(cloud.class_names),
        replace(cloud_plane.SPLIT_KEYS[1], name="test"),
        *thinking.legend,
    ]
    plane = boundary.panel(
        "",
        _with_symbols(study.chart),
        thinking.marks,
        legend=legend,
        handles=thinking.handles,
        name="plane",
    )
    ticks = [f"{value:g}" for value in study.values]
    series = [("training", INK, training), ("test", GREEN, test)]
    curves = boundary.curves("Accuracy", series, ticks, kind.label)
    panels = [replace(thinking.beside, name="inside"), replace(curves, name="curves")]
    beside = Column(panels, sizes=(3, 2) if study.model == "tree" else None)
    views: list[View] = [Stats(readouts), Row([plane, beside], sizes=(6, 5))]
    smooth = kind.key in ("c", "gamma")
    return Animation(
        f"{kind.name}: its boundary and accuracy as its main setting changes",
        Column([*views, Caption("formula", thinking.caption, "formula")]),
        [Axis(kind.key, kind.label, study.values, start=kind.usual, smooth=smooth)],
    )


def lift_scene(lift: Lift) -> Animation:
    """The points rise to the height x₁² + x₂², and a plane comes to cut between them."""
    cloud, box = lift.flat.cloud, lift.flat.chart.extent
    a, b, c, d = lift.plane
    top = span(lift.heights, [0])[1]
    x, y = np.meshgrid(np.linspace(*box[:2], _PLANE_GRID), np.linspace(*box[2:], _PLANE_GRID))
    cut = -(a * x + b * y + d) / (c or np.nan)
    cut[(cut < 0) | (cut > top)] = np.nan
    places = np.stack([np.column_stack([cloud.X, t * lift.heights]) for t in (0, 1)])
    above = np.column_stack([cloud.X, lift.heights]) @ lift.plane[:3] * c > -d * c
    appearing = Moving([0.0, 0.0, 0.0, 0.45])
    space = Space(
        "The points, with their new feature as height",
        box[:2],
        box[2:],
        (0, top),
        [
            cloud_plane.cloud_points(
                cloud, xy=Moving(places), classes=np.where(above, -1, cloud.y)
            ),
            Surface(Moving(np.stack([0 * cut, cut])), box, (PURPLE, PURPLE), opacity=appearing),
            cloud_plane.cloud_points(
                cloud, xy=Moving(places), classes=np.where(above, cloud.y, -1)
            ),
        ],
        ("x₁", "x₂", "x₁² + x₂²"),
        cloud_plane.class_keys(cloud.class_names),
        elevation=9,
    )
    grid = lift.flat.chart.grid
    field = lift.flat.chart.fields(sigmoid(grid @ [a, b] + c * (grid**2).sum(axis=1) + d))
    late = Moving([0.0, 0.0, 0.0, 1.0])
    marks: list[Mark] = [
        Field(field, box, PROBABILITY, opacity=late),
        cloud_plane.cloud_points(cloud),
        Line(hyperplanes(lift.flat.fitted)[0], MUTED, dashed=True),
        Field(
            field,
            box,
            PROBABILITY,
            opacity=0,
            level=Moving([2.0] * 40 + [0.5], jump=True),
            level_color=PURPLE,
        ),
    ]
    above_view = boundary.panel(
        "The same points from above",
        _with_symbols(lift.flat.chart),
        marks,
        aspect="box",
        legend=[Key("without the lift", MUTED, "dashes")],
    )
    flat, lifted = numerals.percents([lift.flat.test_accuracy[0], lift.test_accuracy])
    readouts = [
        Readout("flat_accuracy", "Test accuracy with x₁ and x₂", flat, color=MUTED),
        Readout("lifted_accuracy", "With x₁² + x₂² as well", lifted, color=PURPLE),
    ]
    formula = (
        f"The plane: {numerals.number(a)} x₁ {numerals.term(b)} x₂ "
        f"{numerals.term(c)} (x₁² + x₂²) {numerals.term(d)} = 0"
    )
    shares = np.arange(41) / 40
    return Animation(
        "The points are lifted onto a bowl, where a plane can separate rings",
        Column(
            [
                Stats(readouts),
                Row([space, above_view], sizes=(3, 2)),
                Caption("formula", formula, "formula"),
            ]
        ),
        [Axis("lift", "Lift", shares, numerals.percents(shares, 0), start=1, seconds=4)],
    )


def _with_symbols(chart: Chart) -> Chart:
    """Formulas and questions say x₁ and x₂, so a table's axes say which is which."""
    pairs = zip(("x₁", "x₂"), chart.names, strict=True)
    return replace(chart, names=tuple(x if name == x else f"{x}: {name}" for x, name in pairs))


def _card(study: Study) -> Column:
    cloud, kind = study.cloud, study.kind
    accuracies = Moving(numerals.percents(study.test_accuracy))
    settings = Moving([kind.text(value) for value in study.values])
    X, y = cloud.test
    marks: list[Mark] = [
        cloud_plane.cloud_points(
            cloud, xy=X, classes=y, hollow=None, size=cloud_plane.point_size(len(y)) * 0.6
        ),
        boundary.shading(study.chart, study.fields, fine=study.model in boundary.SMOOTH_MODELS),
    ]
    picture = boundary.panel("", study.chart, marks, axes=False, handles=[Pen(study.model)])
    return Column([Stats([Readout(study.model, kind.name, accuracies, settings)]), picture])
