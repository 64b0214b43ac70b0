"""Ten digits as pen lines on a unit square, and the ways to place them on the pad."""

import numpy as np

from mlviz.course.inputs import strokes
from mlviz.maths.strokes import Stroke


def arc(x, y, across, down, start, end):
    """Degrees run clockwise on screen, from three o'clock."""
    angles = np.radians(np.linspace(start, end, 9))
    return np.column_stack([x + across * np.cos(angles), y + down * np.sin(angles)]).tolist()


DIGITS = {
    0: [arc(0.5, 0.5, 0.32, 0.5, -90, -450)],
    1: [[(0.55, 0), (0.47, 1)]],
    2: [[*arc(0.48, 0.27, 0.3, 0.27, -170, 30), (0.15, 1), (0.88, 1)]],
    3: [[*arc(0.45, 0.24, 0.3, 0.24, -150, 90), *arc(0.45, 0.74, 0.35, 0.26, -90, 150)]],
    4: [[(0.3, 0), (0.14, 0.6), (0.88, 0.6)], [(0.7, 0.05), (0.66, 1)]],
    5: [[(0.28, 0), *arc(0.45, 0.69, 0.35, 0.31, -130, 140)], [(0.28, 0), (0.82, 0)]],
    6: [[(0.68, 0), (0.34, 0.3), *arc(0.5, 0.74, 0.29, 0.26, 180, -170)]],
    7: [[(0.12, 0.02), (0.85, 0), (0.42, 1)]],
    8: [arc(0.5, 0.23, 0.25, 0.23, 90, 450), arc(0.5, 0.73, 0.3, 0.27, -90, 270)],
    9: [[*arc(0.48, 0.25, 0.28, 0.25, 0, -360), (0.66, 1)]],
}
# (size, left, top)
PLACES = {"large": (0.92, 0.04, 0.04), "small": (0.2, 0.4, 0.4), "off-centre": (0.4, 0.58, 0.03)}


def written(digit, place="large"):
    size, *corner = PLACES[place]
    return [np.array(line) * size + corner for line in DIGITS[digit]]


def in_a_link(lines):
    return strokes.as_text(tuple(Stroke(1, tuple(map(tuple, line))) for line in lines))
