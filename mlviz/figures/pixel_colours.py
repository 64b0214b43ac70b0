"""A photo's pixels as points, placed by their brightness and their redness."""

import numpy as np

from mlviz.drawing import numerals
from mlviz.drawing.handles import Scrub
from mlviz.drawing.marks import Field, Image, Mark, Moving, Points, Shared
from mlviz.drawing.palette import BLUE, INK, ORANGE, PURPLE, faded
from mlviz.drawing.pieces.pictures import picture
from mlviz.drawing.views import Column, Key, Panel, Readout, Row, Stats, span
from mlviz.figures.animation import Animation, Axis

_SPACING = 4  # the knob stops on every fourth pixel of every fourth row
_DOTS_A_CLASS = 200


def stops(shape: tuple[int, ...]) -> np.ndarray:
    """The row and column of each pixel that the knob can stop on, in reading order."""
    return np.mgrid[: shape[0] : _SPACING, : shape[1] : _SPACING].reshape(2, -1).T


def colours_scene(photo: Shared, labels: np.ndarray, colours: np.ndarray) -> Animation:
    """`colours` is (height, width, 2), and `labels` are those of the painted pixels."""
    height, width = labels.shape
    places = stops(labels.shape)
    chosen = colours[tuple(places.T)]
    marks: list[Mark] = [
        Image(photo, (0, width, 0, height), smooth=True),
        Field(labels + 1, colors=(faded(INK, 0), BLUE, ORANGE), domain=None, name="strokes"),
    ]
    knob = Scrub(places[:, ::-1] + 0.5)
    readouts = [
        Readout(name.lower(), name, Moving(numerals.numbers(values)))
        for name, values in zip(("Brightness", "Redness"), chosen.T, strict=True)
    ]
    painted = [np.flatnonzero(labels == label) for label in (0, 1)]
    rows = np.concatenate([each[:: len(each) // _DOTS_A_CLASS + 1] for each in painted])
    dots = Points(colours.reshape(-1, 2)[rows], labels.ravel()[rows], opacity=0.7)
    own = Points(Moving(chosen[:, None]), 0, [PURPLE], ["diamond"], size=10, opacity=1)
    plane = Panel(
        "The painted pixels as points",
        span(colours[..., 0]),
        span(colours[..., 1]),
        [dots, own] if len(rows) else [own],
        legend=[
            Key("keep", ORANGE, "triangle"),
            Key("background", BLUE, "circle"),
            Key("your pixel", PURPLE, "diamond"),
        ],
        x_label="Brightness",
        y_label="Redness",
        name="plane",
    )
    left = picture("The photo", labels.shape, marks, handles=[knob], name="photo")
    numbers = np.arange(1, len(places) + 1)
    start = numbers[np.abs(places - (0.2 * height, 0.6 * width)).sum(axis=1).argmin()]
    return Animation(
        "A photo beside a graph on which each painted pixel is a point, placed by its colour",
        Column([Stats(readouts), Row([left, plane])]),
        [Axis("spot", "Place", numbers, start=float(start), seconds=60, smooth=False)],
    )
