"""A perceptron learning: its units, its boundary and its last hidden space."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from mlviz.drawing import numerals
from mlviz.drawing.marks import Extent, Field, Labels, Line, Mark, Moving, Paths, Points
from mlviz.drawing.palette import GREEN, INK, MUTED, PROBABILITY, PURPLE, class_color, faded
from mlviz.drawing.pieces import cloud_plane
from mlviz.drawing.pieces.bars import rectangles
from mlviz.drawing.pieces.confusion import confusion_table
from mlviz.drawing.pieces.loss_curves import loss_curves
from mlviz.drawing.pieces.regions import regions
from mlviz.drawing.views import Caption, Column, Panel, Readout, Row, Stats, span
from mlviz.figures.animation import Animation, Axis
from mlviz.figures.network._wiring import wiring
from mlviz.maths import hidden_view, metrics, network, softmax
from mlviz.maths.clouds import Cloud
from mlviz.maths.network import Training

__all__ = ["network_scene"]

_MOST_MOVING_POINTS = 400
_TALLNESS = 1.2
_Curves = dict[str, tuple[np.ndarray, str]]


def network_scene(cloud: Cloud, training: Training) -> Animation:
    """Frames between the steps that `training` kept are interpolation."""
    classes, box, test = len(cloud.class_names), _upright(cloud), ~cloud.train
    passes = [network.forward(net, training.activation, cloud.X)[-2:] for net in training.networks]
    hidden, scores = (np.array(part) for part in zip(*passes, strict=True))
    counts = metrics.confusion_matrix(cloud.y[test], scores[:, test].argmax(axis=-1), classes)
    accuracies = np.trace(counts, axis1=1, axis2=2) / (test.sum() or np.nan)
    curves = _losses(cloud, training, scores)
    readouts = [
        Readout("loss", "Training loss", Moving(numerals.numbers(curves["training"][0], 3))),
        Readout("accuracy", "Test accuracy", Moving(numerals.percents(accuracies)), color=PURPLE),
    ]
    marks: list[Mark] = [*_shading(training, box, classes), cloud_plane.cloud_points(cloud, size=3)]
    names = [name.removeprefix("Class ") for name in cloud.class_names]
    plane = cloud_plane.plane("", cloud, marks, x=box[:2], y=box[2:], aspect="box")
    matrix = confusion_table(counts, names, "Test points", name="matrix")
    columns = [
        Column(
            [wiring(training, cloud_plane.extent(cloud)), _loss_panel(cloud, training, curves)],
            sizes=(13, 7),
        ),
        Column([Stats(readouts), plane]),
        Column(
            [_hidden_space(cloud, training, hidden), matrix],
            sizes=(5, 4),
        ),
    ]
    return Animation(
        "A neural network bends the plane until a straight boundary separates the classes",
        Column([Row(columns, sizes=(10, 12, 7)), *_remarks(training)]),
        [Axis("step", "Step", training.steps, seconds=10)],
    )


def _losses(cloud: Cloud, training: Training, scores: np.ndarray) -> _Curves:
    parts = {
        "training": (training.fitted, INK),
        "validation": (training.validation, GREEN),
        "test": (~cloud.train, PURPLE),
    }
    return {
        name: (np.array([softmax.cross_entropy(z[rows], cloud.y[rows])[0] for z in scores]), color)
        for name, (rows, color) in parts.items()
        if rows.any()
    }


def _loss_panel(cloud: Cloud, training: Training, curves: _Curves) -> Panel:
    """After an automatic stop, the last frame also shows the steps that were thrown away."""
    panel = replace(loss_curves(training.steps, curves), x_label="Step", name="losses")
    if not training.discarded:
        return panel
    stop, steps = training.steps[-1], [training.steps[-1], *training.discarded]
    networks = [training.networks[-1], *training.discarded.values()]
    scores = [network.forward(net, training.activation, cloud.X)[-1] for net in networks]
    later = _losses(cloud, training, np.array(scores)).values()
    low, high = span(0, *(losses for losses, _ in (*curves.values(), *later)))
    at_the_end = Moving((training.steps == stop).astype(float))
    marks: list[Mark] = [
        Paths(
            rectangles(stop, steps[-1], low, high), MUTED, width=0, opacity=at_the_end, fill=0.12
        ),
        Labels([[stop, high]], ["thrown away"], MUTED, 0.9, "left", (6, -10), at_the_end),
        *(
            Paths(np.column_stack([steps, losses]), color, width=2.5, opacity=at_the_end)
            for losses, color in reversed(later)
        ),
    ]
    return replace(panel, x=(0, steps[-1]), y=(low, high), marks=[*marks, *panel.marks])


def _remarks(training: Training) -> list[Caption]:
    if training.ending == "diverged":
        text = "The weights blew up to huge numbers, so training ended. Lower the learning rate."
        return [Caption("remark", text, "warning")]
    if training.discarded:
        text = (
            f"Training ran on to step {max(training.discarded)}, and then went back to step "
            f"{training.steps[-1]}, where the validation loss was lowest."
        )
        meanwhile = "Only training points move the weights. Validation points just judge them."
        return [Caption("remark", Moving([meanwhile] * (len(training.steps) - 1) + [text]), "note")]
    return []


def _upright(cloud: Cloud) -> Extent:
    """A box round the cloud in the shape of the panel, so that the shading fills it."""
    x0, x1, y0, y1 = cloud_plane.extent(cloud)
    x, y, half = (x0 + x1) / 2, (y0 + y1) / 2, max(x1 - x0, (y1 - y0) / _TALLNESS) / 2
    return x - half, x + half, y - _TALLNESS * half, y + _TALLNESS * half


def _shading(training: Training, box: Extent, classes: int) -> Sequence[Mark]:
    if classes == 2 and training.activation == "linear":
        # On a grid, rounding would give this nearly flat shading a jagged boundary.
        corners = np.array([[1.0, 0], [0, 1], [0, 0]])
        z = np.diff([network.forward(net, "linear", corners)[-1] for net in training.networks])
        line = Moving(z[..., 0] - z[:, 2] * [1, 1, 0])
        return [cloud_plane.probability_shading(line), Line(line, width=2.5)]
    cells = 56 if classes == 2 else 44 if classes <= 6 else 28
    grid = cloud_plane.grid(box, cells)
    scores = [network.forward(net, training.activation, grid)[-1] for net in training.networks]
    chances = softmax.probabilities(scores).reshape(-1, cells, cells, classes)
    if classes == 2:
        return [Field(Moving(chances[..., 1], bits=8), box, PROBABILITY, level=0.5)]
    # A class's lead over its best rival is zero exactly on its boundary.
    second, first = np.moveaxis(np.sort(chances)[..., -2:, None], -2, 0)
    leads = np.clip(chances - np.where(chances == first, second, first), -1, 1)
    fields = []
    for label, lead in enumerate(np.moveaxis(leads, -1, 0)):
        clear, tinted = faded(class_color(label), 0), faded(class_color(label), 0.26)
        fields.append(Field(Moving(lead, bits=8), box, (clear, clear, tinted), (-1, 1), level=0))
    return fields


def _hidden_space(cloud: Cloud, training: Training, hidden: np.ndarray) -> Panel:
    W, b = (np.array(part) for part in zip(*(net[-1] for net in training.networks), strict=True))
    rows = np.random.default_rng(0).permutation(len(cloud.y))[:_MOST_MOVING_POINTS]
    view = hidden_view.directions(W, hidden[-1])
    xy = hidden[:, rows] @ view
    # Each frame is centred and scaled to fill the panel, as values may grow a hundredfold.
    middle = (xy.max(axis=1, keepdims=True) + xy.min(axis=1, keepdims=True)) / 2
    scale = np.maximum(np.abs(xy - middle).max(axis=(1, 2), keepdims=True), 1e-9)
    normals = W.mT @ view
    thetas = np.concatenate([normals * scale, normals @ middle.mT + b[..., None]], axis=-1)
    units, classes = W.shape[1:]
    marks: list[Mark] = [Points(Moving((xy - middle) / scale, bits=16), cloud.y[rows], size=2.8)]
    if classes == 2:
        line = Moving(thetas[:, 1] - thetas[:, 0])
        marks = [cloud_plane.probability_shading(line), *marks, Line(line, width=2.5)]
    elif classes == 3 or units <= 2:
        marks.insert(0, regions(thetas, (-1, 1, -1, 1)))
    title = "Last hidden space" + (f": 2 of {units} dimensions" if units > 2 else "")
    if len(training.networks[0]) == 1:
        title = "No hidden space: the plane itself"
    return Panel(title, span(-1, 1), span(-1, 1), marks, aspect="grow", axes=False, name="hidden")
