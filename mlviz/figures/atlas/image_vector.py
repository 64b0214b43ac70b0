"""An image read row by row into a vector, and its label as a one-hot vector."""

from collections.abc import Sequence

import numpy as np

from mlviz.drawing.handles import Scrub
from mlviz.drawing.marks import Image, Moving, Paths
from mlviz.drawing.palette import MUTED, PURPLE
from mlviz.drawing.pieces.pictures import picture
from mlviz.drawing.views import Caption, Column, Panel, Readout, Row, Stats, Table
from mlviz.figures.animation import Animation, Axis

_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def vector_scene(image: np.ndarray, label: int, class_names: Sequence[str]) -> Animation:
    grey = image.ravel()
    x, numbers = grey / 255, np.arange(1, grey.size + 1)
    row, column = np.divmod(numbers - 1, image.shape[1])
    centres = np.column_stack([column, row]) + 0.5

    rule = np.stack([np.column_stack([0 * row, row + 0.5]), centres], axis=1)
    portrait = picture(
        "The image: 28 × 28 pixels",
        image.shape,
        [Image(image), Paths(Moving(rule, jump=True), PURPLE, width=5, opacity=0.7, name="row")],
        handles=[Scrub(centres)],
        name="image",
    )
    brightness = Readout("brightness", "This pixel's brightness", Moving([f"{v:.2f}" for v in x]))
    graph = np.column_stack([numbers, x])
    coordinates = Panel(
        "The same image as a list of 784 numbers",
        (0, grey.size + 4),
        (-0.03, 1.05),
        [
            Paths(graph, MUTED, width=1.2, opacity=0.5),
            Paths(graph, PURPLE, width=2, upto=Moving(numbers - 1)),
        ],
        handles=[Scrub(numbers, bold=False)],
        x_label="Pixel",
        y_label="Brightness",
        name="list",
    )
    strip = picture("Its rows, end to end", (40, grey.size), [Image(grey[None], (0, 784, 0, 40))])
    one_hot = np.eye(len(class_names), dtype=int)[[label]]
    name = class_names[label] + f" (class {label})" * (class_names[label] != str(label))
    target = Table(
        f"Its label, {name}, as a list with a single 1 (“one-hot”)",
        rows=["y"],
        columns=[str(index) for index in range(len(class_names))],
        cells=one_hot,
        shade=one_hot * 0.9,
        names=[[f"y_{index}" for index in range(len(class_names))]],
    )
    formulas = [
        f"Row {r + 1}, column {c + 1}:   x{str(i).translate(_SUBSCRIPTS)} = {g} / 255 = {v:.2f}"
        for r, c, i, g, v in zip(row, column, numbers, grey, x, strict=True)
    ]
    # Open on ink near the middle, where there is something to read.
    start = numbers[np.argmin(np.hypot(*(centres - 14).T) + 28 * (x < x.max() / 2))]
    left = Column([Stats([brightness]), portrait])
    top = Row([left, Column([coordinates, strip], sizes=(5, 1))], sizes=(2, 3))
    return Animation(
        "An image is read row by row into 784 numbers from 0 to 1, and its label becomes ten "
        "numbers of which one is 1",
        Column([top, Caption("coordinate", Moving(formulas), "formula"), target]),
        [Axis("pixel", "Pixel", numbers, start=float(start), seconds=16, smooth=False)],
    )
