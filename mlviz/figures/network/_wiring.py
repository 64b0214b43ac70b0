"""A perceptron's diagram: a tile of the plane for each unit, and a line for each weight."""

from itertools import pairwise

import numpy as np

from mlviz.drawing.marks import Extent, Field, Labels, Mark, Moving, Paths
from mlviz.drawing.palette import BLUE, MUTED, ORANGE, PAPER, SIGNED, class_color
from mlviz.drawing.pieces import cloud_plane
from mlviz.drawing.pieces.bars import rectangles
from mlviz.drawing.views import Key, Panel
from mlviz.maths import network, softmax
from mlviz.maths.network import Training

_CELLS = 12
_TILE = 0.41  # half a tile's side; units stand 1 apart


def wiring(training: Training, box: Extent) -> Panel:
    grid = cloud_plane.grid(box, _CELLS)
    passes = [network.forward(layers, training.activation, grid) for layers in training.networks]
    *inner, scores = [np.array(layer) for layer in zip(*passes, strict=True)]
    sizes = [layer.shape[-1] for layer in (*inner, scores)]
    height = max(3, *sizes)
    pitch = max(1.6, 0.95 * height / (len(sizes) - 1))
    places = [
        np.column_stack([np.full(size, pitch * depth), (size - 1) / 2 - np.arange(size)])
        for depth, size in enumerate(sizes)
    ]
    marks: list[Mark] = [_weights(training, places)]
    for depth, layer in enumerate(inner):
        signed = 2 * layer - 1 if depth and training.activation == "sigmoid" else layer
        scaled = signed / np.maximum(np.abs(signed).max(axis=1, keepdims=True), 1)
        marks += [_tile(scaled[..., u], place, SIGNED, -1) for u, place in enumerate(places[depth])]
    chances = softmax.probabilities(scores)
    marks += [
        _tile(chances[..., label], place, (PAPER, class_color(label)), 0)
        for label, place in enumerate(places[-1])
    ]
    x, y = np.concatenate(places).T
    frames = rectangles(x - _TILE, x + _TILE, y - _TILE, y + _TILE)[:, [0, 1, 2, 3, 0]]
    ends = [places[0][-1], places[-1][-1]] - np.array([0, _TILE])
    marks += [Paths(frames, MUTED, width=1), Labels(ends, ["x₁, x₂", "classes"], shift=(0, -12))]
    margin = 0.5 + 0.04 * pitch * (len(sizes) - 1)
    return Panel(
        "Each unit's output",
        (-margin, pitch * (len(sizes) - 1) + margin),
        (-height / 2 - 0.3, height / 2),
        marks,
        legend=[Key("negative", BLUE), Key("positive", ORANGE)],
        aspect="box",
        axes=False,
        name="wiring",
    )


def _tile(values: np.ndarray, place: np.ndarray, colors: tuple[str, ...], low: float) -> Field:
    x, y = place.tolist()
    pictures = values.reshape(-1, _CELLS, _CELLS)
    extent = (x - _TILE, x + _TILE, y - _TILE, y + _TILE)
    return Field(Moving(pictures, bits=8), extent, colors, (low, 1.0))


def _weights(training: Training, places: list[np.ndarray]) -> Paths:
    step = np.array([_TILE, 0])
    lines = [[a + step, b - step] for left, right in pairwise(places) for a in left for b in right]
    weights = np.array([np.concatenate([W.ravel() for W, _ in net]) for net in training.networks])
    widths = 0.2 + 4.5 * np.tanh(np.abs(weights) / 3)
    signs = (weights > 0).astype(np.int8)
    return Paths(np.array(lines), [BLUE, ORANGE], Moving(signs), Moving(widths, bits=8), 0.6)
