"""The boundary of a logistic regression as it learns: a point, a line, a plane or a hyperplane."""

from dataclasses import replace

import numpy as np

from mlviz.drawing import numerals
from mlviz.drawing.handles import Scrub
from mlviz.drawing.marks import Field, Image, Labels, Line, Mark, Moving, Paths, Points
from mlviz.drawing.palette import BLUE, GRID, INK, MUTED, ORANGE, SIGNED
from mlviz.drawing.pieces import cloud_plane
from mlviz.drawing.pieces.pictures import mosaic, picture
from mlviz.drawing.views import Caption, Column, Key, Panel, Readout, Row, Space, Stats, View, span
from mlviz.figures.animation import Animation, Axis
from mlviz.maths.clouds import Cloud
from mlviz.maths.dimensions import PIXELS, Training, on_planes

_SIDE = 28
_EXAMPLES, _SCORED = 6, 50  # images of each digit
_PILE_WIDTH = 0.2
_SHEET_REACH = 3.0


def dimension_scene(training: Training) -> Animation:
    dimension = training.cloud.X.shape[1]
    losses = numerals.numbers(training.descent.losses, 3)
    readouts = [
        Readout("loss", "Training loss", Moving(losses)),
        Readout("accuracy", "Test accuracy", Moving(numerals.percents(training.test_accuracies))),
        Readout("unknowns", "Numbers to learn", str(dimension + 1)),
    ]
    if dimension == PIXELS:
        description = "The weights of the pixels grow into an image, and two digits move apart"
        images = Column([_examples(training.cloud), _weights(training)], sizes=(3, 7))
        pictures: View = Row([images, _scores(training)], sizes=(2, 3))
    else:
        description = "Gradient descent moves the boundary until it lies between two classes"
        space = (_line, _plane, _space)[dimension - 1](training)
        pictures = Row([space, _losses(training)], sizes=(7, 3))
    axis = Axis("step", "Step", np.arange(len(losses)), seconds=10, ease=2)
    return Animation(description, Column([Stats(readouts), pictures, _formula(training)]), [axis])


def _formula(training: Training) -> Caption:
    if training.cloud.X.shape[1] == PIXELS:
        return Caption("formula", "Score z = β₁ x₁ + β₂ x₂ + … + β₇₈₄ x₇₈₄ + β₀", "formula")
    first, *others = training.cloud.feature_names
    texts = []
    for weight, *weights, bias in training.descent.thetas.tolist():
        terms = [f"{numerals.term(w)} {name}" for w, name in zip(weights, others, strict=True)]
        texts.append(
            " ".join(["Score z =", numerals.number(weight), first, *terms, numerals.term(bias)])
        )
    return Caption("formula", Moving(texts), "formula")


def _points(cloud: Cloud, xy: np.ndarray) -> list[Points]:
    train, test = cloud.train, ~cloud.train
    return [
        Points(xy[train], cloud.y[train], size=5, name="points"),
        Points(xy[test], cloud.y[test], size=5, hollow=test[test], name="test_points"),
    ]


def _keys(cloud: Cloud) -> list[Key]:
    classes = [replace(key, name="classes") for key in cloud_plane.class_keys(cloud.class_names)]
    return [*classes, *cloud_plane.SPLIT_KEYS]


def _line(training: Training) -> Panel:
    cloud, thetas = training.cloud, training.descent.thetas
    x = cloud.X[:, 0]
    # Training points lie lowest, so that the piles have no holes when the test points are hidden.
    order = np.argsort(~cloud.train, kind="stable")
    piles = np.floor(x[order] / _PILE_WIDTH)
    heights = np.empty(len(x))
    heights[order] = np.tril(piles[:, None] == piles).sum(axis=1)
    boundary = Moving(np.column_stack([-thetas[:, 1] / thetas[:, 0], 0 * thetas[:, 0]])[:, None])
    reach, top = span(x), 1.5 * heights.max()
    return Panel(
        "1 dimension: the boundary is a point",
        reach,
        (-0.4 * top, top),
        [
            cloud_plane.probability_shading(Moving(np.insert(thetas, 1, 0, axis=1))),
            Paths([[reach[0], 0], [reach[1], 0]], MUTED, width=2, name="number_line"),
            *_points(cloud, np.column_stack([x, heights])),
            Points(boundary, 0, [INK], size=9, opacity=1, name="boundary"),
            Labels(boundary, ["boundary"], shift=(0, -22), name="boundary"),
        ],
        legend=_keys(cloud),
        x_label="x₁ (close points are piled up)",
        y_ticks=[],
        name="space",
    )


def _plane(training: Training) -> Panel:
    cloud, thetas = training.cloud, Moving(training.descent.thetas)
    marks: list[Mark] = [
        cloud_plane.probability_shading(thetas),
        *_points(cloud, cloud.X),
        Line(thetas, name="boundary"),
    ]
    title = "2 dimensions: the boundary is a line"
    return cloud_plane.plane(title, cloud, marks, legend=_keys(cloud), name="space")


def _space(training: Training) -> Space:
    cloud, thetas = training.cloud, training.descent.thetas
    rim = _SHEET_REACH * np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)], dtype=float)
    across = _SHEET_REACH * np.array([[(at, -1), (at, 1)] for at in (-0.5, 0, 0.5)])
    mesh = np.concatenate([across, across[..., ::-1]])
    reach = span(cloud.X, margin=0)
    return Space(
        "3 dimensions",
        reach,
        reach,
        reach,
        [
            *_points(cloud, cloud.X),
            Paths(Moving(on_planes(thetas, mesh)), width=1, opacity=0.35, name="boundary"),
            Paths(Moving(on_planes(thetas, rim)), width=2.5, fill=0.16, name="boundary"),
        ],
        ("x₁", "x₂", "x₃"),
        _keys(cloud),
        azimuth=-38,
        name="space",
    )


def _losses(training: Training) -> Panel:
    losses = training.descent.losses
    steps = np.arange(len(losses), dtype=float)
    curve = Paths(np.column_stack([steps, losses]), upto=Moving(steps), name="loss_curve")
    return Panel(
        "Training loss",
        span(steps, margin=0.04),
        (0, 1.06 * losses.max()),
        [curve],
        handles=[Scrub(steps, color=MUTED, bold=False, name="cursor")],
        x_label="Step",
        name="losses",
    )


def _first_of_each(y: np.ndarray, count: int) -> np.ndarray:
    return np.concatenate([np.flatnonzero(y == label)[:count] for label in (0, 1)])


def _as_images(X: np.ndarray) -> np.ndarray:
    return np.rint(255 * X).astype(np.uint8).reshape(-1, _SIDE, _SIDE)


def _examples(cloud: Cloud) -> Panel:
    X, y = cloud.training
    sheet = mosaic(_as_images(X[_first_of_each(y, _EXAMPLES)]), _EXAMPLES, blank=128)
    title = f"Some of the {len(y):,} training images"
    return picture(title, sheet.shape, [Image(sheet, name="images")], name="examples")


def _weights(training: Training) -> Panel:
    weights = training.descent.thetas[:, :-1].reshape(-1, _SIDE, _SIDE)
    # One scale for all steps, so that β is seen to grow. A few extreme pixels would leave it pale.
    reach = float(np.quantile(np.abs(weights[-1]), 0.99))
    frame = _SIDE * np.array([(0, 0), (1, 0), (1, 1), (0, 1), (0, 0)])
    marks: list[Mark] = [
        Field(Moving(weights, bits=8), None, SIGNED, (-reach, reach), smooth=False, name="beta"),
        Paths(frame, GRID, name="frame"),
    ]
    keys = [
        Key(f"ink here suggests {digit}", color, "square", name="suggests")
        for digit, color in zip(training.cloud.class_names, (BLUE, ORANGE), strict=True)
    ]
    title = "β: one weight for each of the 784 pixels"
    return picture(title, (_SIDE, _SIDE), marks, legend=keys, name="weights")


def _scores(training: Training) -> Panel:
    X, y = training.cloud.test
    rows = _first_of_each(y, _SCORED)
    scores = training.test_scores[:, rows]
    # The digits alternate in height, so that only the score ever separates them.
    heights = np.linspace(0, 1, len(rows)).reshape(-1, 2).T.ravel()
    xy = np.stack([scores, np.broadcast_to(heights, scores.shape)], axis=-1)
    reach = 1.08 * float(np.abs(scores).max())
    first, second = training.cloud.class_names
    return Panel(
        f"{len(rows)} of the {len(y):,} test images, each at its score",
        (-reach, reach),
        (-0.06, 1.16),
        [
            cloud_plane.probability_shading([1.0, 0.0, 0.0]),
            Line([1.0, 0.0, 0.0], width=2.5, name="boundary"),
            Points(Moving(xy, bits=16), y[rows], sprites=_as_images(X[rows]), name="points"),
            Labels(
                [[-reach / 2, 1.1], [reach / 2, 1.1]],
                [f"The model says {first}", f"The model says {second}"],
                (BLUE, ORANGE),
                name="verdicts",
            ),
        ],
        x_label="Score z (the boundary is z = 0)",
        y_ticks=[],
        name="space",
    )
