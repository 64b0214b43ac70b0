"""The map of every layer at every checkpoint, beside how well simple classifiers do there."""

from collections.abc import Sequence

import numpy as np

from mlviz.drawing import numerals
from mlviz.drawing.handles import Scrub
from mlviz.drawing.marks import Mark, Moving, Paths, Points
from mlviz.drawing.palette import GREEN, INK, PURPLE
from mlviz.drawing.pieces.image_map import image_map
from mlviz.drawing.views import Caption, Column, Key, Panel, Readout, Row, Stats
from mlviz.figures.animation import Animation
from mlviz.figures.convnet.depth import LAYER_NAMES, LAYER_SIZES, depth_axis, training_axis

_BOTH = (0, 1)
_ERROR_TICKS = (0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 0.7)
_LAYER_TICKS = (*LAYER_NAMES[:2], "2", "3", *LAYER_NAMES[4:])  # a phone has no room for more
_REMARK = (
    "The accuracies use all of a layer's numbers, not the map. Where a slider shows ≈, the dots "
    "are gliding between two maps, and the accuracies belong to the nearer one."
)


def layers_scene(
    the_map: Sequence[Mark],
    linear: np.ndarray,
    knn: np.ndarray,
    own: np.ndarray,
    images_seen: Sequence[int],
) -> Animation:
    """`linear` and `knn` are (layers, checkpoints); `own` is the network's accuracy at each."""
    depth = depth_axis()
    titles = [
        f"{name}: {size} numbers" for name, size in zip(LAYER_NAMES, LAYER_SIZES, strict=True)
    ]
    readouts = [
        Readout("linear", "Linear model", _percents(linear), color=PURPLE, lead=True),
        Readout("knn", "Neighbours' vote", _percents(knn), color=GREEN, lead=True),
        Readout("accuracy", "Whole network", Moving(numerals.percents(own), (1,))),
    ]
    chart = _chart({PURPLE: linear, GREEN: knn}, np.asarray(depth.values))
    side = Column([Stats(readouts), chart, Caption("remark", _REMARK)])
    among = image_map(Moving([f"UMAP of {title}" for title in titles]), the_map, name="map")
    return Animation(
        "A map of the test images at each layer of a ConvNet and each stage of its training, with "
        "the accuracy of a linear model and of ten nearest neighbours in that layer",
        Row([among, side], sizes=(4, 3)),
        [depth, training_axis(images_seen)],
    )


def _percents(shares: np.ndarray) -> Moving:
    return Moving([numerals.percents(row) for row in shares], _BOTH)


def _height(accuracy: np.ndarray) -> np.ndarray:
    """A log scale of the errors, upside down: the step from 98% to 99% matters."""
    return -np.log10(1 - accuracy)


def _chart(curves: dict[str, np.ndarray], depths: np.ndarray) -> Panel:
    marks: list[Mark] = []
    for (color, accuracy), symbol in zip(curves.items(), ("circle", "square"), strict=True):
        heights = _height(accuracy).T
        xy = Moving(np.stack(np.broadcast_arrays(np.arange(len(accuracy)), heights), -1), (1,))
        marks += [Paths(xy, color), Points(xy, colors=[color], symbols=[symbol], size=5, opacity=1)]
    heights = _height(np.array(list(curves.values())))
    return Panel(
        "Accuracy, stretched near 100%",
        (-0.4, len(LAYER_NAMES) - 0.6),
        (heights.min() - 0.08, heights.max() + 0.1),
        marks,
        handles=[Scrub(depths, color=INK, bold=False)],
        legend=[Key("linear model", PURPLE, "circle"), Key("neighbours' vote", GREEN, "square")],
        x_ticks=list(enumerate(_LAYER_TICKS)),
        y_ticks=[(-np.log10(error), f"{100 - 100 * error:g}%") for error in _ERROR_TICKS],
    )
