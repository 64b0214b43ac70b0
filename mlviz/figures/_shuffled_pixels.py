"""Pixels flying to new places, beside a map that cannot tell and a ConvNet that can."""

from collections.abc import Sequence

import numpy as np

from mlviz.figures import _format
from mlviz.figures._image_map import cluster_names, dots, image_map
from mlviz.figures._marks import Image, Mark, Moving, Paths
from mlviz.figures._palette import GREEN, GREYS, PURPLE
from mlviz.figures._pictures import picture
from mlviz.figures._views import Caption, Column, Panel, Readout, Row, Stats
from mlviz.figures.animation import Animation, Axis
from mlviz.maths.shuffling import Shuffled

_SIDE = 28
_SQUARE = np.array([(0, 0), (1, 0), (1, 1), (0, 1)])
_WHY = (
    "A distance is a sum over pixels, in any order, so the pixel map cannot change. But a filter "
    "reads 3 × 3 pixels that touch, and the edges that it learnt to find are gone."
)


def shuffle_scene(
    examples: np.ndarray,
    orders: np.ndarray,
    steps: Sequence[Shuffled],
    pixel_map: np.ndarray,
    feature_maps: np.ndarray,
    labels: np.ndarray,
    class_names: Sequence[str],
) -> Animation:
    """`orders`, `steps` and `feature_maps` run evenly from no shuffle to the whole of it."""
    change = Moving([f"{step.distance_change:g}" for step in steps])
    knn = Moving(_format.percents(step.knn for step in steps))
    own = Moving(_format.percents(step.convnet for step in steps))
    commonest = [np.bincount(step.predictions) for step in steps]
    favourite = Readout(
        "favourite",
        "Commonest answer",
        Moving([class_names[counts.argmax()] for counts in commonest]),
        Moving([f"{counts.max() / len(labels):.0%}" for counts in commonest]),
    )

    def side(title: str, layouts: np.ndarray, readouts: list[Readout]) -> Column:
        names = cluster_names(
            layouts.reshape(-1, len(labels), 2)[0], labels.astype(int), class_names
        )
        marks: list[Mark] = [dots(layouts, labels, class_names, None, size=2.8), names]
        return Column([Stats(readouts), image_map(title, marks, zoom=False)])

    by_pixels = [
        Readout("knn", "10-NN on pixels", knn, color=GREEN, lead=True),
        Readout("distance_change", "Distances change by", change),
    ]
    by_network = [Readout("accuracy", "The ConvNet", own, color=PURPLE, lead=True), favourite]
    views = [
        _flying_pixels(examples, orders),
        side("Map of the pixels", pixel_map, by_pixels),
        side("Where the ConvNet puts them", feature_maps, by_network),
    ]
    shares = np.linspace(0, 100, len(steps)).round()
    axis = Axis("shuffled", "Pixels shuffled", shares, [f"{s:g}%" for s in shares], seconds=9)
    return Animation(
        "The pixels of every image are shuffled in the same way. The map of the pixels stays as it "
        "is, while the ConvNet's accuracy falls",
        Column([Row(views, sizes=(0.62, 1, 1)), Caption("remark", _WHY)]),
        [axis],
    )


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
