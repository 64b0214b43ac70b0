"""Pixels flying to new places, beside a map that cannot tell and a ConvNet that can."""

from collections.abc import Sequence

import numpy as np

from mlviz.drawing import numerals
from mlviz.drawing.marks import Image, Labels, Mark, Moving, Paths
from mlviz.drawing.palette import GREEN, GREYS, PURPLE
from mlviz.drawing.pieces.image_map import cluster_names, dots, image_map
from mlviz.drawing.pieces.pictures import picture
from mlviz.drawing.views import Caption, Column, Panel, Readout, Row, Stats, View, span
from mlviz.figures.animation import Animation, Axis
from mlviz.maths.shuffling import Shuffled

_SIDE = 28
_SQUARE = np.array([(0, 0), (1, 0), (1, 1), (0, 1)])
_HEAPS = np.column_stack(
    [0.27 * np.array([-2, 0, 2, -3, -1, 1, 3, -2, 0, 2]), np.repeat([0.7, 0, -0.7], [3, 4, 3])]
)
_GOLDEN_ANGLE = np.pi * (3 - np.sqrt(5))
_WHY = (
    "A distance is a sum over pixels, in any order, so the pixel map cannot change. But a filter "
    "reads 3 × 3 pixels that touch, and the edges that it learnt to find are gone."
)


def shuffle_scene(
    examples: np.ndarray,
    orders: np.ndarray,
    steps: Sequence[Shuffled],
    pixel_map: np.ndarray,
    labels: np.ndarray,
    class_names: Sequence[str],
) -> Animation:
    """`orders` and `steps` run evenly from no shuffle to the whole of it."""
    change = Moving([f"{step.distance_change:g}" for step in steps])
    knn = Moving(numerals.percents(step.knn for step in steps))
    own = Moving(numerals.percents(step.convnet for step in steps))
    commonest = [np.bincount(step.predictions) for step in steps]
    favourite = Readout(
        "favourite",
        "Commonest answer",
        Moving([class_names[int(counts.argmax())] for counts in commonest]),
        Moving([f"{counts.max() / len(labels):.0%}" for counts in commonest]),
    )
    names = cluster_names(pixel_map, labels.astype(int), class_names)
    still: list[Mark] = [dots(pixel_map, labels, class_names, None, size=2.8), names]
    by_pixels = [
        Readout("knn", "Neighbours' vote", knn, color=GREEN, lead=True),
        Readout("distance_change", "Distances change by", change),
    ]
    by_network = [Readout("accuracy", "The ConvNet", own, color=PURPLE, lead=True), favourite]
    views: list[View] = [
        _flying_pixels(examples, orders),
        Column([Stats(by_pixels), image_map("Map of the pixels", still, zoom=False)]),
        Column([Stats(by_network), _heaps(steps, labels, class_names)]),
    ]
    shares = np.linspace(0, 100, len(steps)).round()
    axis = Axis("shuffled", "Pixels shuffled", shares, [f"{s:g}%" for s in shares], seconds=9)
    return Animation(
        "The pixels of every image are shuffled in the same way. The map of the pixels stays as it "
        "is, while the ConvNet's accuracy falls",
        Column([Row(views, sizes=(0.62, 1, 1)), Caption("remark", _WHY)]),
        [axis],
    )


def _heaps(steps: Sequence[Shuffled], labels: np.ndarray, class_names: Sequence[str]) -> Panel:
    """A round heap of dots for each answer, with the right ones at its core."""
    places = np.zeros((len(steps), len(labels), 2))
    tops = np.tile(_HEAPS, (len(steps), 1, 1))
    for step, place, top in zip(steps, places, tops, strict=True):
        for answer, centre in enumerate(_HEAPS):
            rows = np.flatnonzero(step.predictions == answer)
            rows, ranks = (
                rows[np.argsort(labels[rows] != answer, kind="stable")],
                np.arange(len(rows)),
            )
            radii, angles = 0.5 * np.sqrt(ranks / len(labels)), _GOLDEN_ANGLE * ranks
            place[rows] = centre + (radii * [np.cos(angles), np.sin(angles)]).T
            top[answer, 1] += radii.max(initial=0)
    size = 1.6 if max(map(len, class_names)) == 1 else 1.05
    marks: list[Mark] = [
        dots(places, labels, class_names, None, size=2.6, opacity=0.95),
        Labels(Moving(tops), class_names, size=size, shift=(0, 16)),
    ]
    x, y = span(places[..., 0], margin=0.03), span(places[..., 1], margin=0.1)
    return image_map("Heaped by the ConvNet's answer", marks, x=x, y=y, zoom=False)


def _flying_pixels(examples: np.ndarray, orders: np.ndarray) -> Panel:
    """The images above each other, with a square for each pixel that has ink."""
    places = np.argsort(orders, axis=1)
    marks: list[Mark] = []
    for index, image in enumerate(examples.reshape(len(examples), -1)):
        top, inked = index * (_SIDE + 1), np.flatnonzero(image)
        row, column = np.divmod(places[:, inked], _SIDE)
        squares = np.stack([column, row + top], axis=-1)[:, :, None] + 1.04 * _SQUARE
        marks += [
            Image(np.zeros((1, 1), np.uint8), (0, _SIDE, top, top + _SIDE)),
            Paths(Moving(squares, bits=16), GREYS[1], width=0, fill=1, opacity=image[inked] / 255),
        ]
    return picture("One shuffle for all", (len(examples) * (_SIDE + 1) - 1, _SIDE), marks)
