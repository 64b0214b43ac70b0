"""Brush strokes on a photo, and the numbers that describe each pixel to a linear model."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from PIL import Image, ImageDraw
from scipy import ndimage, sparse
from scipy.sparse.csgraph import dijkstra

from mlviz.errors import InputError

__all__ = ["FEATURE_SETS", "UNPAINTED", "Stroke", "describe", "paint"]

UNPAINTED = -1
FEATURE_SETS = ("colour", "place", "likeness", "edges")
"""Each set adds to those before it."""

# Brightness, red against green, yellow against blue. Hue counts for more, as shadows spare it.
_OPPONENTS = np.array([[1 / 3, 1 / 3, 1 / 3], [1.5, -1.5, 0], [0.75, 0.75, -1.5]])
_COLOUR_REACH, _PLACE_REACH = 0.25, 0.3
_COST_OF_CROSSING = 0.25  # a flat photo, against 1 for a step from black to white


@dataclass(frozen=True)
class Stroke:
    label: int
    """1 for foreground, 0 for background, UNPAINTED to rub out."""
    points: tuple[tuple[float, float], ...]
    """Across and down, as shares of the photo's width and height."""
    width: float = 0.025
    """As a share of the photo's longer side."""


def paint(strokes: Sequence[Stroke], shape: tuple[int, ...]) -> np.ndarray:
    """Each pixel's label, or UNPAINTED. A later stroke covers an earlier one."""
    height, width = shape[:2]
    canvas = Image.new("I", (width, height), UNPAINTED)
    pen = ImageDraw.Draw(canvas)
    for stroke in strokes:
        points = [(x * width - 0.5, y * height - 0.5) for x, y in stroke.points]
        thickness = max(1, round(stroke.width * max(width, height)))
        pen.line(np.rint(points).ravel().tolist(), stroke.label, thickness)
        for x, y in np.rint(points).tolist():
            pen.circle((x, y), (thickness - 1) / 2, stroke.label)
            pen.point((x, y), stroke.label)
    return np.asarray(canvas).astype(np.int8)


def colours(photo: np.ndarray) -> np.ndarray:
    """Each pixel's brightness, redness and yellowness, slightly blurred."""
    return ndimage.gaussian_filter(photo / 255 @ _OPPONENTS.T, (0.7, 0.7, 0))


def describe(
    photo: np.ndarray,
    labels: np.ndarray,
    landmarks: np.ndarray,
    features: str,
    sides: np.ndarray | None = None,
) -> np.ndarray:
    """One row of features for each pixel. `landmarks` are flat indices of painted pixels.

    `sides` is the result of `nearer_stroke`, if that is known already.
    """
    if features not in FEATURE_SETS:
        raise InputError(f"The features must be one of: {', '.join(FEATURE_SETS)}.")
    wanted = FEATURE_SETS[: FEATURE_SETS.index(features) + 1]
    colour = colours(photo)
    place = np.indices(labels.shape).reshape(2, -1) / max(labels.shape)
    columns = [*colour.reshape(-1, 3).T]
    if "place" in wanted:
        columns.extend(place)
    if "likeness" in wanted:
        reach = np.repeat([_COLOUR_REACH, _PLACE_REACH], [3, 2])
        where = np.array(columns) / reach[:, None]
        half_squares = (where**2).sum(axis=0) / 2
        for mark in landmarks:  # exp(−‖x − landmark‖² / 2), multiplied out
            powers = where[:, mark] @ where - half_squares - half_squares[mark]
            columns.append(np.exp(powers, dtype=np.float32))
    if "edges" in wanted:
        columns.append(nearer_stroke(colour, labels) if sides is None else sides)
    return np.array(columns, dtype=np.float32).T


def nearer_stroke(colour: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """From −½ on background strokes to ½ on foreground ones, by paths that avoid edges."""
    index = np.arange(labels.size).reshape(labels.shape)
    starts = np.concatenate([index[:, :-1].ravel(), index[:-1].ravel()])
    ends = np.concatenate([index[:, 1:].ravel(), index[1:].ravel()])
    steps = np.concatenate([np.diff(colour, axis=axis).reshape(-1, 3) for axis in (1, 0)])
    costs = np.sqrt(steps**2 @ np.ones(3))
    costs += _COST_OF_CROSSING / max(labels.shape)
    grid = sparse.csr_array((costs, (starts, ends)), shape=(labels.size, labels.size))
    to_background, to_foreground = (
        dijkstra(grid, directed=False, indices=index[labels == label], min_only=True)
        for label in (0, 1)
    )
    return (to_background / (to_background + to_foreground) - 0.5).astype(np.float32)
