"""What the pictures of diffusion in the plane share."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from mlviz.drawing import numerals
from mlviz.drawing.marks import Extent, Mark, Moving, Paths
from mlviz.drawing.pieces import cloud_plane
from mlviz.drawing.views import Panel
from mlviz.figures.animation import Axis
from mlviz.maths import diffusion

_LEAST_REACH = 2.5  # which holds nearly all of pure noise


def square(points: np.ndarray) -> Extent:
    """Holds a centred cloud, with room for its noise."""
    reach = max(_LEAST_REACH, 1.06 * float(np.abs(points).max()))
    return -reach, reach, -reach, reach


def plane(title: str, points: np.ndarray, marks: Sequence[Mark], **options: Any) -> Panel:
    box = square(points)
    return Panel(title, box[:2], box[2:], marks, aspect="grow", **options)


def segments(feet: np.ndarray, tips: np.ndarray) -> np.ndarray:
    return np.stack(np.broadcast_arrays(feet, tips), axis=-2)


def arrow_grid(
    denoiser: diffusion.Denoiser, box: Extent, cells: int, times: np.ndarray, **look: Any
) -> Paths:
    """Long arrows are shortened, so that they do not cross their neighbours."""
    feet, longest = cloud_plane.grid(box, cells), 0.7 * (box[1] - box[0]) / cells
    arrows = np.array([diffusion.arrows(denoiser, feet, time) for time in times])
    arrows /= np.maximum(1, np.linalg.norm(arrows, axis=-1, keepdims=True) / longest)
    return Paths(Moving(segments(feet, feet + arrows), bits=10), width=1.2, arrow=True, **look)


def time_axis(key: str, times: np.ndarray, **options: Any) -> Axis:
    return Axis(key, "Time", times, numerals.numbers(times), **options)
