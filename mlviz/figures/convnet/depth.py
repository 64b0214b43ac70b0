"""The two live axes of a ConvNet, depth and training time, and the map that moves along them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from mlviz.drawing import wire
from mlviz.drawing.marks import Mark, Moving, Shared
from mlviz.drawing.pieces.image_map import cluster_names, dots
from mlviz.figures.animation import Axis

LAYER_NAMES = ("Pixels", "Block 1", "Block 2", "Block 3", "Hidden", "Logits")
LAYER_SIZES = ("28 × 28", "16 × 14 × 14", "32 × 7 × 7", "64 × 3 × 3", "64", "10")
_FRAMES_A_LAYER, _FRAMES_A_CHECKPOINT = 15, 9  # odd, so that no frame lies half way


def _between(names: Sequence[str], frames: int) -> tuple[np.ndarray, list[str]]:
    """Values from 0 to the last name, and for each the nearest name: with ≈ unless it is exact."""
    values = np.linspace(0, len(names) - 1, frames * (len(names) - 1) + 1).round(3)
    return values, ["≈ " * bool(value % 1) + names[round(value)] for value in values]


def depth_axis(start: int = 0) -> Axis:
    values, texts = _between(LAYER_NAMES, _FRAMES_A_LAYER)
    stops = [(name, index) for index, name in enumerate(LAYER_NAMES)]
    return Axis("depth", "Depth", values, texts, start, seconds=10, stops=stops)


def training_axis(images_seen: Sequence[int], glides: bool = True) -> Axis:
    names = [f"{count:,} images" for count in images_seen]
    values, texts = _between(names, _FRAMES_A_CHECKPOINT if glides else 1)
    last = len(names) - 1
    stops = [("Random weights", 0), ("Trained", last)]
    return Axis("training", "Training", values, texts, last, 10, smooth=glides, stops=stops)


@dataclass(frozen=True, eq=False)
class _Layouts(Shared):
    along: tuple[int, ...]

    @cached_property
    def parcel(self) -> wire.Parcel:
        return wire.pack(Moving(self.values, self.along, bits=10), effort=6)[0]


def moving_map(
    layouts: np.ndarray,
    labels: np.ndarray,
    class_names: Sequence[str],
    sprites: Shared,
    size: float,
) -> list[Mark]:
    """Dots and names for `layouts` (layers, n, 2) or (layers, checkpoints, n, 2).

    Keep the marks for the process: their places then reach a browser once.
    """
    along = tuple(range(layouts.ndim - 2))
    places: Any = _Layouts(layouts, along)
    still = dots(layouts.reshape(-1, len(labels), 2)[0], labels, class_names, sprites, size=size)
    names = cluster_names(layouts, labels.astype(int), class_names)
    assert isinstance(names.xy, Moving)
    spots = names.xy.values.reshape(*layouts.shape[:-2], -1, 2)
    return [replace(still, xy=places), replace(names, xy=Moving(spots, along))]
