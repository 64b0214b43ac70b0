"""Soft-max regions forming, one point's way to probabilities, and the two-class case."""

from dataclasses import replace
from functools import partial

import numpy as np

from mlviz.drawing import numerals
from mlviz.drawing.handles import Grips
from mlviz.drawing.marks import Labels, Line, Mark, Moving, Paths, Words
from mlviz.drawing.numerals import number
from mlviz.drawing.palette import CLASSES, GREEN, INK, PURPLE
from mlviz.drawing.pieces import cloud_plane
from mlviz.drawing.pieces.bars import rectangles
from mlviz.drawing.pieces.confusion import confusion_table
from mlviz.drawing.pieces.loss_curves import loss_curves
from mlviz.drawing.pieces.regions import regions
from mlviz.drawing.views import Caption, Column, Key, Panel, Readout, Row, Stats, Table, View, span
from mlviz.figures.animation import Animation, Axis
from mlviz.maths import logistic, metrics, softmax
from mlviz.maths.clouds import Cloud
from mlviz.maths.softmax import Descent

__all__ = ["point_scene", "regions_scene", "two_class_scene"]

_TEMPERATURES = np.array([float(f"{t:.2g}") for t in 10 ** np.linspace(-1, 2, 61)])


def regions_scene(cloud: Cloud, descent: Descent) -> Animation:
    """The regions, the rows of W and the test points' confusion matrix at every step."""
    thetas, classes = descent.thetas, len(cloud.class_names)
    X, y = cloud.test
    counts = metrics.confusion_matrix(y, softmax.scores(thetas, X).argmax(axis=-1), classes)
    accuracies = np.trace(counts, axis1=1, axis2=2) / len(y)
    readouts = [
        Readout("loss", "Log loss", Moving(list(map(numerals.small, descent.losses))), color=INK),
        Readout("accuracy", "Test accuracy", Moving(numerals.percents(accuracies)), color=PURPLE),
    ]
    arrows = np.stack([np.zeros_like(thetas[..., :2]), thetas[..., :2]], axis=-2)
    names = [f"W{'₀₁₂₃₄₅₆₇₈₉'[label % 10]}" for label in range(classes)]
    # At the start every arrow has no length, and their names would lie in one heap.
    shown_names = np.where(thetas[..., :2].any(axis=-1), names, "")
    marks: list[Mark] = [
        regions(thetas, cloud_plane.extent(cloud)),
        cloud_plane.cloud_points(cloud, opacity=0.6),
        Paths(Moving(arrows), CLASSES, np.arange(classes), width=4, arrow=True, name="arrows"),
        Labels(Moving(thetas[..., :2] * 1.1), Moving(shown_names), shift=(0, 12), name="arrows"),
    ]
    curve = loss_curves(
        np.arange(len(thetas)), {"training": (descent.losses, INK)}, "Loss at each step"
    )
    side = Column(
        [
            Stats(readouts),
            confusion_table(counts, _short(cloud), "Test points", name="matrix"),
            replace(curve, name="curve"),
        ],
        sizes=(0, 3, 2),
    )
    views: list[View] = [Row([cloud_plane.plane("", cloud, marks), side], sizes=(3, 2))]
    if descent.diverged:
        remark = "The steps were too long, so the loss shot up. Lower the learning rate."
        views.append(Caption("remark", remark, "warning"))
    return Animation(
        "Gradient descent turns each class's weights towards it, and the regions follow",
        Column(views),
        [_steps(len(thetas))],
    )


def point_scene(cloud: Cloud, theta: np.ndarray, point: tuple[float, ...]) -> Animation:
    """One point's scores, exponentials and probabilities, at every temperature."""
    z = softmax.scores(theta, np.array([point]))[0]
    cooled = z / _TEMPERATURES[:, None]
    exponentials = np.exp(cooled - cooled.max(axis=1, keepdims=True))
    chances = softmax.probabilities(cooled)
    marks: list[Mark] = [
        regions(theta, cloud_plane.extent(cloud)),
        cloud_plane.cloud_points(cloud, opacity=0.45),
    ]
    handle = Grips("point", [point], label="drag")
    reach = 1.5 * max(np.abs(z).max(), 0.1)
    titles = Moving(["Scores" if t == 1 else f"Scores divided by {t:g}" for t in _TEMPERATURES])
    lowered = "Exponentials of (score − largest score)"
    bars = Column(
        [
            _bars("scores", titles, cloud, cooled, (-reach, reach)),
            _bars("exponentials", lowered, cloud, exponentials, (0, 1.3)),
            _bars("probabilities", "Probabilities", cloud, chances, (0, 1.3), percent=True),
        ]
    )
    best = int(z.argmax())
    readouts = [
        Readout("prediction", "The model predicts", cloud.class_names[best], color=CLASSES[best]),
        Readout(
            "probability", "The winner's probability", Moving(numerals.percents(chances[:, best]))
        ),
    ]
    formulas = [
        f"probability of {cloud.class_names[best]} = 1 / ({' + '.join(numerals.numbers(row, 3))})"
        for row in exponentials
    ]
    left = Column([Stats(readouts), cloud_plane.plane("", cloud, marks, handles=[handle])])
    return Animation(
        "A chosen point's scores become exponentials and then probabilities",
        Column([Row([left, bars]), Caption("formula", Moving(formulas), "formula")]),
        [Axis("temperature", "Temperature T", _TEMPERATURES, start=1)],
    )


def two_class_scene(cloud: Cloud, descent: Descent, other: logistic.Descent) -> Animation:
    """`other` is logistic regression on the same cloud, at twice the rate."""
    frames = min(len(descent.thetas), len(other.thetas))
    thetas, betas = descent.thetas[:frames], other.thetas[:frames]
    difference = thetas[:, 1] - thetas[:, 0]
    rows = np.concatenate([thetas, difference[:, None], betas[:, None]], axis=1)
    cells = np.reshape(numerals.numbers(rows.ravel().tolist(), 4), rows.shape)
    by_softmax = softmax.probabilities(softmax.scores(thetas, cloud.X))[..., 1]
    by_sigmoid = logistic.sigmoid(betas[:, :2] @ cloud.X.T + betas[:, 2:])
    gaps = [f"{gap:.0e}".replace("-", "−") for gap in np.abs(by_softmax - by_sigmoid).max(axis=1)]
    table = Table(
        "The weights W of soft-max, and β of logistic regression",
        ["W₀", "W₁", "W₁ − W₀", "β"],
        ["x₁", "x₂", "bias"],
        Moving(cells),
        shade=np.full((4, 3), 0.3),
        colors=[[color] * 3 for color in (*CLASSES[:2], INK, GREEN)],
        names=[[f"{row}_{n}" for n in (1, 2, 0)] for row in ("w0", "w1", "difference", "beta")],
    )
    marks: list[Mark] = [
        cloud_plane.probability_shading(Moving(difference)),
        cloud_plane.cloud_points(cloud),
        Line(Moving(difference), INK, 6),
        Line(Moving(betas), GREEN, dashed=True, name="logistic"),
    ]
    legend = [Key("soft-max"), Key("logistic regression", GREEN, "dashes", name="logistic")]
    notation = "1e−16 means 1 divided by 10¹⁶"
    gap = Readout("gap", "Largest difference between their probabilities", Moving(gaps), notation)
    formula = "probability of class 1 = sigmoid of (score of class 1 − score of class 0)"
    pictures = Row(
        [cloud_plane.plane("", cloud, marks, legend=legend), Column([Stats([gap]), table], (0, 1))]
    )
    return Animation(
        "With two classes, soft-max and logistic regression take exactly the same steps",
        Column([pictures, Caption("formula", formula, "formula")]),
        [_steps(frames, start=frames - 1)],
    )


def _steps(frames: int, start: int | None = None) -> Axis:
    return Axis("step", "Step", np.arange(frames), start=start, seconds=9, ease=2.5)


def _short(cloud: Cloud) -> list[str]:
    return [name.removeprefix("Class ") for name in cloud.class_names]


def _bars(
    name: str,
    title: Words,
    cloud: Cloud,
    values: np.ndarray,
    y: tuple[float, float],
    percent: bool = False,
) -> Panel:
    places = np.arange(values.shape[1])
    heights = np.clip(values, 0.8 * y[0], 0.8 * y[1])  # so that a label stays in view
    tips = np.stack(np.broadcast_arrays(places, np.maximum(heights, 0)), axis=-1)
    bars = rectangles(places - 0.36, places + 0.36, 0, np.clip(values, *y))
    write = numerals.percent if percent else partial(number, decimals=2 if y[0] else 3)
    texts = [[write(value) for value in row] for row in values.tolist()]
    return Panel(
        title,
        span(places - 0.5, places + 0.5, margin=0),
        y,
        [
            Paths(Moving(bars), CLASSES, places, width=1, fill=0.75),
            Labels(Moving(tips), Moving(texts), shift=(0, 11)),
        ],
        x_ticks=list(enumerate(_short(cloud))),
        y_ticks=[(0, "0")] if y[0] else [(0, "0"), (1, "100%" if percent else "1")],
        name=name,
    )
