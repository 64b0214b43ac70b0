"""The regions where each of several linear scores is the largest, as exact polygons."""

import numpy as np

from mlviz.drawing.marks import Extent, Moving, Paths
from mlviz.drawing.palette import CLASSES
from mlviz.drawing.pieces.bars import rectangles

_BEYOND = 4  # times the box, since a panel may show more of the plane than it was asked to


def regions(thetas: np.ndarray, box: Extent) -> Paths:
    """`thetas` is (classes, 3), or a stack of those along the first live axis."""
    corners = polygons(thetas, box)
    xy = Moving(corners, jump=True) if thetas.ndim == 3 else corners
    return Paths(xy, CLASSES, np.arange(thetas.shape[-2]), width=1.5, opacity=0.8, fill=0.17)


def voronoi_scores(centres: np.ndarray) -> np.ndarray:
    """The nearest centre c is the one with the largest 2⟨c, x⟩ − ‖c‖²."""
    return np.concatenate([2 * centres, -(centres**2).sum(axis=-1, keepdims=True)], axis=-1)


def polygons(thetas: np.ndarray, box: Extent) -> np.ndarray:
    """Corners (..., classes, corners, 2); nan for an empty region. Ties go to the lower class."""
    x0, x1, y0, y1 = box
    room = _BEYOND * max(x1 - x0, y1 - y0)
    frame = rectangles(x0 - room, x1 + room, y0 - room, y1 + room)
    shapes = np.broadcast_to(frame, (*thetas.shape[:-1], 4, 2))
    labels = np.arange(thetas.shape[-2])
    for rival in labels:
        lead = thetas - thetas[..., rival, None, :]
        lead[..., 2] -= 1e-12 * (labels > rival)
        shapes = _clip(shapes, lead)
    return np.concatenate([shapes, shapes[..., :1, :]], axis=-2)


def _clip(shapes: np.ndarray, line: np.ndarray) -> np.ndarray:
    """The part of each convex polygon where a·x + b·y + c ≥ 0 (Sutherland and Hodgman)."""
    here = np.matvec(shapes, line[..., :2]) + line[..., 2:]
    ahead, there = np.roll(shapes, -1, axis=-2), np.roll(here, -1, axis=-1)
    crosses = (here >= 0) != (there >= 0)
    share = np.divide(here, here - there, out=np.zeros_like(here), where=crosses)
    cuts = shapes + share[..., None] * (ahead - shapes)
    candidates = np.stack([shapes, cuts], axis=-2).reshape(*here.shape[:-1], -1, 2)
    kept = np.stack([here >= 0, crosses], axis=-1).reshape(*here.shape[:-1], -1)
    count = kept.sum(axis=-1, keepdims=True)
    # Every polygon gets the same number of corners, by repeating its last one.
    slots = np.minimum(np.arange(shapes.shape[-2] + 1), np.maximum(count - 1, 0))
    order = np.take_along_axis(np.argsort(~kept, axis=-1, kind="stable"), slots, axis=-1)
    return np.where(
        count[..., None] > 0, np.take_along_axis(candidates, order[..., None], -2), np.nan
    )
