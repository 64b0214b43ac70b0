"""Gradient descent on the log loss, in four linked views or as a surface."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from mlviz.drawing import numerals, plotly_traces
from mlviz.drawing.handles import Grips, Scrub
from mlviz.drawing.marks import Labels, Line, Mark, Moving, Paths, Points, Product, Surface
from mlviz.drawing.palette import BLUE, GREEN, INK, MUTED, ORANGE, PURPLE
from mlviz.drawing.pieces import cloud_plane
from mlviz.drawing.views import Caption, Column, Key, Panel, Readout, Row, Space, Stats, View, span
from mlviz.figures.animation import Animation, Axis
from mlviz.maths.landscape import Survey
from mlviz.maths.logistic import sigmoid

__all__ = ["descent_scene", "surface_scene"]

_SURFACE_GRID = 25
_DESCRIPTION = "Gradient descent moves a line between two classes while the loss falls"


def descent_scene(survey: Survey, foot: tuple[float, float] = (0, 0)) -> Animation:
    """The normal β is drawn from the point of the line that is nearest to `foot`."""
    right = Column([Row([_contours(survey), _losses(survey)]), _sigmoid(survey)], sizes=(4, 3))
    pictures = Row([_hyperplane(survey, np.array(foot)), right], sizes=(5, 6))
    return _scene(_DESCRIPTION, survey, pictures)


def own_descent_scene(survey: Survey, drawn: np.ndarray, remarks: Sequence[str]) -> Animation:
    """For points in any units, all of them training points. Only the rows `drawn` are shown."""
    cloud, thetas = survey.cloud, survey.descent.thetas
    accuracies = [np.mean((cloud.X @ theta[:2] + theta[2] >= 0) == cloud.y) for theta in thetas]
    few = replace(cloud, X=cloud.X[drawn], y=cloud.y[drawn], train=cloud.train[drawn])
    shown = replace(survey, cloud=few)
    plane = _hyperplane(shown, few.X.mean(axis=0))
    title = f"{len(drawn):,} of {len(cloud.y):,} rows drawn" * (len(drawn) < len(cloud.y))
    plane = replace(plane, title=title, handles=(), legend=cloud_plane.class_keys(few.class_names))
    narrow, wide = sorted(np.ptp(few.X, axis=0))
    if not wide / 4 < narrow:
        # With unequal scales, the arrow β would not look perpendicular to the line.
        plane = replace(plane, aspect="free", marks=plane.marks[:-1])
    losses = _losses(survey)
    curves = [mark for mark in losses.marks if mark.name != "test_curve"]
    losses = replace(losses, marks=curves, legend=())
    right = Column([Row([_contours(survey), losses]), _sigmoid(shown)], sizes=(4, 3))
    # A column in the thousands has a weight in the thousandths.
    decimals = 2 + int(np.log10(max(1.0, np.abs(cloud.X).max())))
    scene = _scene(_DESCRIPTION, survey, Row([plane, right], sizes=(5, 6)), accuracies, decimals)
    named = zip(("x₁", "x₂"), cloud.feature_names, strict=True)
    terms = [f"{symbol} is {name}" for symbol, name in named if name not in ("", symbol)]
    key = ", ".join([f"▲ is {cloud.class_names[1]}", *terms])
    return scene.with_captions([Caption("key", " ".join([f"Here {key}.", *remarks]))])


def surface_scene(survey: Survey) -> Animation:
    """The probability of class 1 as a surface over the points."""
    cloud, thetas = survey.cloud, survey.descent.thetas
    box = cloud_plane.extent(cloud)
    x, y = np.meshgrid(np.linspace(*box[:2], _SURFACE_GRID), np.linspace(*box[2:], _SURFACE_GRID))
    heights = sigmoid(np.tensordot(thetas, np.stack([x, y, np.ones_like(x)]), axes=1))
    lifted = np.column_stack([cloud.X, cloud.y])
    space = Space(
        "Each point at the height of its label",
        box[:2],
        box[2:],
        (0, 1),
        [
            cloud_plane.cloud_points(cloud, xy=lifted, classes=np.where(cloud.y == 0, 0, -1)),
            Surface(Moving(heights, bits=8), box, (BLUE, "#b9bfca", ORANGE), opacity=0.5),
            cloud_plane.cloud_points(cloud, xy=lifted, classes=np.where(cloud.y == 1, 1, -1)),
        ],
        (cloud.feature_names[0], cloud.feature_names[1], "σ(z)"),
        cloud_plane.class_keys(cloud.class_names),
        azimuth=-18,
        elevation=18,
    )
    side = Column([_contours(survey), _losses(survey)])
    description = "The sigmoid surface bends to fit the labels as the loss falls"
    return _scene(description, survey, Row([space, side], sizes=(7, 3)))


def _scene(
    description: str,
    survey: Survey,
    pictures: View,
    training_accuracies: Sequence[float] | None = None,
    decimals: int = 2,
) -> Animation:
    """`training_accuracies` take the place of the test results."""
    descent = survey.descent
    norms = np.linalg.norm(descent.thetas[:, :2], axis=1)
    least = "none" if survey.optimum is None else numerals.small(survey.least_loss)
    readouts = [
        Readout(
            "loss",
            "Loss + penalty" if survey.l2 else "Training loss",
            _losses_text(descent.losses),
            color=INK,
        ),
        Readout("test_loss", "Test loss", _losses_text(survey.test_losses), color=MUTED),
        Readout("start_loss", "Loss at the start", numerals.small(descent.losses[0]), color=PURPLE),
        Readout("least_loss", "Lowest possible loss", least, color=GREEN),
        Readout("norm", "Steepness ‖β‖", Moving(numerals.numbers(norms))),
        Readout("accuracy", "Test accuracy", Moving(numerals.percents(survey.test_accuracies))),
    ]
    if training_accuracies is not None:
        shares = Moving(numerals.percents(training_accuracies))
        readouts = [readout for readout in readouts[:-1] if readout.name != "test_loss"]
        readouts.append(Readout("accuracy", "Training accuracy", shares))
    formulas = [_formula(*theta, decimals=decimals) for theta in descent.thetas.tolist()]
    views = [Stats(readouts), pictures, Caption("formula", Moving(formulas), "formula")]
    steps = np.arange(len(descent.thetas))
    axis = Axis("step", "Step", steps, seconds=10, ease=3 if len(steps) > 40 else 1)
    return Animation(description, Column([*views, *_remarks(survey)]), [axis])


def _formula(b1: float, b2: float, b0: float, *, decimals: int) -> str:
    first, second = numerals.numbers([b1, b2], decimals)
    return (
        f"Probability of ▲ = σ({first} x₁ {numerals.term(b2, decimals)} x₂ {numerals.term(b0)})"
        f"      β = ({first}, {second}),  β₀ = {numerals.number(b0)}"
    )


def _losses_text(losses: np.ndarray) -> Moving:
    return Moving([numerals.small(loss) for loss in losses.tolist()])


def _remarks(survey: Survey) -> list[Caption]:
    losses = survey.descent.losses
    late = losses[len(losses) // 2 :]
    if survey.descent.diverged:
        text = (
            "The descent diverged: its steps grew out of control. "
            f"It was stopped after step {len(losses) - 1}. Lower the learning rate."
        )
    elif survey.optimum is None:
        text = (
            "A line separates the training points. A steeper model then always fits better, "
            "so the loss has no minimum."
        )
    elif (np.diff(late) > 0.1 * late[:-1]).any():
        text = "The loss jumps up and down without settling. A lower learning rate would calm it."
    else:
        return []
    return [Caption("remark", text, "warning")]


def _hyperplane(survey: Survey, anchor: np.ndarray) -> Panel:
    cloud, thetas = survey.cloud, survey.descent.thetas
    weights = thetas[:, :2]
    squares = np.maximum((weights**2).sum(axis=1), 1e-12)
    feet = anchor - weights * ((weights @ anchor + thetas[:, 2]) / squares)[:, None]
    normals = np.stack([feet, feet + weights], axis=1)
    marks: list[Mark] = [
        cloud_plane.probability_shading(Moving(thetas)),
        cloud_plane.cloud_points(cloud),
    ]
    if survey.optimum is not None:
        best = survey.optimum.theta
        marks.append(Line(best, GREEN, dashed=True, label="best line", name="optimum"))
    marks += [Line(Moving(thetas)), Paths(Moving(normals), arrow=True, label="β")]
    start = Grips("start", normals[0], "normal", label="start")
    return cloud_plane.plane("", cloud, marks, handles=[start])


def _progress(survey: Survey) -> Moving:
    return Moving([0.0, len(survey.descent.thetas) - 1.0])


def _contours(survey: Survey) -> Panel:
    cut, path = survey.slice, survey.descent.thetas[:, :2]
    marks: list[Mark] = [Paths(path, width=2.5, upto=_progress(survey))]
    if survey.optimum is not None:
        best = [survey.optimum.weights]
        marks.insert(0, Points(best, 0, [GREEN], ["cross"], size=8, opacity=1, name="optimum"))
    return Panel(
        f"Loss map, at β₀ = {numerals.number(cut.bias)}",
        (cut.first[0], cut.first[-1]),
        (cut.second[0], cut.second[-1]),
        marks,
        [plotly_traces.contours(cut.first, cut.second, np.log(cut.losses + 1e-3))],
        x_label="β₁",
        y_label="β₂",
        aspect="box",
        name="contours",
    )


def _losses(survey: Survey) -> Panel:
    training, test = survey.descent.losses, survey.test_losses
    # A logarithmic step axis gives the early steps, where most happens, their share of the room.
    places = np.log1p(np.arange(len(training)))
    ticks = [(np.log1p(step), f"{step:,}") for step in (0, 3, 10, 30, 100, 1000)]
    low, high = span(np.log10(np.maximum([*training, *test, survey.least_loss], 1e-9)))
    marks: list[Mark] = [
        Paths(np.column_stack([places, losses]), color, 0, width, upto=_progress(survey), name=name)
        for losses, color, width, name in (
            (test, MUTED, 2.0, "test_curve"),
            (training, INK, 3.0, ""),
        )
    ]
    if survey.optimum is not None:
        floor = [[0, survey.least_loss], [9, survey.least_loss]]
        marks.insert(0, Paths(floor, GREEN, width=2, dashed=True, name="optimum"))
    return Panel(
        "Loss",
        (0, 1.04 * max(places[-1], 1)),
        (10**low, 10**high),
        marks,
        handles=[Scrub(places, color=MUTED, bold=False)],
        legend=[Key("training"), Key("test", MUTED, name="test_curve")],
        x_label="Step",
        x_ticks=ticks,
        log_y=True,
        name="losses",
    )


def _sigmoid(survey: Survey) -> Panel:
    (X, y), thetas = survey.cloud.training, survey.descent.thetas
    # The golden ratio spreads the points of a row evenly, with no need for a random generator.
    heights = y + 0.2 * (np.arange(len(y)) * 0.618034 % 1 - 0.5)
    points = np.column_stack([X, np.ones(len(y)), heights])
    maps = np.zeros((len(thetas), 4, 2))
    maps[:, :3, 0], maps[:, 3, 1] = thetas, 1
    reach = max(5.0, 1.03 * np.abs(thetas @ points[:, :3].T).max())
    z = np.concatenate([[-reach], np.linspace(-1, 1, 61) * min(reach, 8), [reach]])
    return Panel(
        "The sigmoid, with each training point at its score and class",
        (-reach, reach),
        (-0.17, 1.17),
        [
            Points(Product(points, Moving(maps)), y, size=3, opacity=0.6),
            Paths(np.column_stack([z, sigmoid(z)])),
            Labels([[0, 0.5]], ["boundary: z = 0"], MUTED, align="left", shift=(14, -3)),
        ],
        x_label="Score z = β₁ x₁ + β₂ x₂ + β₀",
        y_ticks=[(0, "0"), (0.5, "0.5"), (1, "1")],
    )
