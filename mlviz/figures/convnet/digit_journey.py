"""One digit's way through the ConvNet: its feature maps, its soft-max and its place on the maps."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import softmax

from mlviz.drawing import numerals
from mlviz.drawing.handles import Pen
from mlviz.drawing.marks import Field, Image, Labels, Mark, Moving, Paths
from mlviz.drawing.palette import CLASSES, GREYS, GRID, INK, PURPLE, class_color
from mlviz.drawing.pieces.image_map import image_map
from mlviz.drawing.pieces.pictures import mosaic
from mlviz.drawing.views import Caption, Column, Panel, Readout, Row, Stats
from mlviz.figures.animation import Animation
from mlviz.figures.convnet.depth import LAYER_NAMES, LAYER_SIZES, depth_axis
from mlviz.figures.pad import Pad
from mlviz.maths.convnet import LAYERS

GLOW = ("#0b0724", "#51127c", "#b73779", "#fc8961", "#fcfdbf")
_SQUARE = np.array([(0, 0), (1, 0), (1, 1), (0, 1), (0, 0)])
_TOKEN = 0.13  # half the side of the digit's image on the map
_REMARKS = (
    "Pixels: the digit is scaled and centred like the training images. Press play to send it in.",
    "Block 1: each tile belongs to one 3 × 3 filter, and glows where it finds its pattern.",
    "Block 2: these filters combine Block 1's patterns. Each value depends on 10 × 10 pixels.",
    "Block 3: each value depends on up to 22 × 22 pixels, so it can respond to most of a digit.",
    "Hidden: these 64 features no longer form a picture. Digits of one class get similar numbers.",
    "Logits: each digit gets one score. The soft-max turns the ten scores into probabilities.",
)


@dataclass(frozen=True)
class Journey:
    outputs: Sequence[np.ndarray]
    """Each layer's output for the one digit."""
    spots: np.ndarray
    """(layers, 2), its place on each layer's map."""
    crowd: np.ndarray
    """(layers, n, 2), a sample of the dots, which its image should not cover."""
    company: np.ndarray
    """(layers,), the commonest label among the dots round that place."""


def journey_scene(pad: Pad, the_map: Sequence[Mark], journey: Journey | str) -> Animation:
    """In place of a journey, text is a hint. All keeps its place then, so the pad does not jump."""
    remark = Caption("remark", Moving(_REMARKS))
    if isinstance(journey, str):
        remark, found = Caption("remark", journey, "warning"), None
    else:
        found = journey
    title = Moving([f"Among 10,000 test digits: {name}" for name in LAYER_NAMES])
    marks = [*the_map, *(_traveller(found) if found else [])]
    among = image_map(title, marks, name="map")
    top = Row([pad.view(), _verdict(found), among], sizes=(1, 1, 1.55))
    layers = Row([_layer(index, found) for index in range(len(LAYER_NAMES))], phone_columns=2)
    return Animation(
        "A pad to draw a digit on, the probability that a ConvNet gives each class, the digit's "
        "place on a map of each layer, and its feature maps",
        Column([top, layers, remark], sizes=(2.05, 1, 0)),
        [depth_axis()],
    )


def _verdict(journey: Journey | None) -> Column:
    shares = softmax(journey.outputs[-1].astype(float)) if journey else np.zeros(10)
    best, rows = int(shares.argmax()), np.arange(10)
    corners = _SQUARE * (1, 0.74) + (0, -0.37) + rows[:, None, None] * (0, 1)
    lengths = np.column_stack([shares, np.ones(10)])[:, None]
    marks: list[Mark] = [
        Paths(corners, GRID, width=0, fill=0.6),
        Paths(corners * lengths, CLASSES, rows, width=0, fill=1),
        Labels(np.column_stack([np.full(10, -0.08), rows]), [str(k) for k in rows], size=1.1),
    ]
    if journey:
        texts = [_share(share) for share in shares]
        marks.append(Labels(np.column_stack([np.full(10, 1.36), rows]), texts, align="right"))
    readouts = [
        Readout(
            "prediction",
            "The ConvNet reads",
            str(best) if journey else "?",
            _share(shares[best]) if journey else "",
            class_color(best) if journey else None,
            lead=True,
        ),
        Readout(
            "company", "Lands among", Moving([f"{k}s" for k in journey.company]) if journey else "?"
        ),
    ]
    bars = Panel("Probabilities", (-0.16, 1.38), (9.5, -0.5), marks, axes=False, name="bars")
    return Column([Stats(readouts), bars])


def _share(share: float) -> str:
    return "<0.1%" if share < 0.001 else ">99.9%" if share > 0.999 else numerals.percent(share)


def _traveller(journey: Journey) -> list[Mark]:
    """The digit's own image, on a pin whose point is its place."""
    spots = journey.spots
    centres = np.array([_clearing(*pair) for pair in zip(spots, journey.crowd, strict=True)])
    x, y = centres.T
    extents = np.column_stack([x - _TOKEN, x + _TOKEN, y + _TOKEN, y - _TOKEN])
    frames = centres[:, None] + (2 * _SQUARE - 1) * _TOKEN
    image = np.rint(255 * journey.outputs[0][0]).astype(np.uint8)
    return [
        Paths(Moving(np.stack([centres, spots], axis=1)), INK, width=2.5, upto=1),
        Image(image, Moving(extents), smooth=True),
        Paths(Moving(frames), PURPLE, width=3),
    ]


def _clearing(spot: np.ndarray, crowd: np.ndarray) -> np.ndarray:
    """The place near a spot, and inside the map, where the image covers the fewest dots."""
    angles = np.linspace(0, 2 * np.pi, 16, endpoint=False)
    places = spot + 2.6 * _TOKEN * np.column_stack([np.cos(angles), np.sin(angles)])
    across, up = (np.abs(places[:, [axis]] - crowd[:, axis]) for axis in (0, 1))
    covered = (np.maximum(across, up) < 1.2 * _TOKEN).sum(axis=1)
    return places[np.where(np.abs(places).max(axis=1) < 1 - _TOKEN, covered, np.inf).argmin()]


def _layer(index: int, journey: Journey | None) -> Panel:
    """One layer's feature maps, framed while the depth is there."""
    marks: list[Mark] = [Paths(_SQUARE, GRID, width=0, fill=0.6)]
    if journey:
        marks = _feature_maps(index, journey.outputs[index])
    if journey and index == 0:
        marks.append(_window(journey.outputs[0][0]))
    marks.append(Paths(_SQUARE * 1.04 - 0.02, PURPLE, width=4, opacity=_at(index), name="frame"))
    title = f"{LAYER_NAMES[index]}: {LAYER_SIZES[index].replace(' ', '')}"
    edge = (-0.04, 1.04)
    name, pens = LAYERS[index], [Pen(f"layer_{index}")]
    return Panel(title, edge, edge[::-1], marks, handles=pens, aspect="box", axes=False, name=name)


def _at(index: int) -> Moving:
    """1 while the depth is at this layer, and 0 at the others."""
    return Moving(np.eye(len(LAYER_NAMES))[index])


def _window(image: np.ndarray) -> Paths:
    """The 3 × 3 pixels that a filter of Block 1 sees, round the brightest one."""
    row, column = np.unravel_index(image.argmax(), image.shape)
    square = (3 * _SQUARE + (column - 1, row - 1)) / len(image)
    return Paths(square, PURPLE, opacity=_at(1), name="window")


def _feature_maps(index: int, output: np.ndarray) -> list[Mark]:
    whole = (0.0, 1.0, 0.0, 1.0)
    if index == 0:
        return [Field(output[0], whole, GREYS, smooth=False)]
    if index == len(LAYER_NAMES) - 1:
        return _logits(output)
    tiles = output if output.ndim == 3 else np.kron(output[:, None, None], np.ones((7, 7)))
    if tiles.shape[-1] < 7:
        tiles = np.kron(tiles, np.ones((3, 3)))  # so that the gaps are thin beside the cells
    sheet = mosaic(tiles, int(np.ceil(np.sqrt(len(tiles)))), blank=np.nan)
    brightest = float(np.quantile(output, 0.995)) or 1.0
    return [Field(sheet, whole, GLOW, (0, brightest), smooth=False)]


def _logits(logits: np.ndarray) -> list[Mark]:
    """A bar for each class, up or down from zero."""
    low, high = min(logits.min(), 0), max(logits.max(), 0)
    zero, *tops = 0.02 + 0.8 * (high - np.array([0, *logits])) / (high - low or 1)
    lefts = np.arange(10) / 10
    bars = [
        _SQUARE * (0.08, top - zero) + (left + 0.01, zero)
        for left, top in zip(lefts, tops, strict=True)
    ]
    places = np.column_stack([lefts + 0.05, np.full(10, 0.92)])
    return [
        Paths(np.array(bars), CLASSES, np.arange(10), width=0, fill=1),
        Paths([(0, zero), (1, zero)], width=1),
        Labels(places, [str(k) for k in range(10)]),
    ]
