"""Twelve made-up points, few enough that each can show its own numbers."""

import numpy as np

from mlviz.maths.clouds import Cloud

# The last circle lies among the triangles, so that no line gets every point right.
_CIRCLES = [(-3, 0.5), (-2.5, -1.5), (-2, 2), (-1, -0.5), (-0.5, -2), (1.5, 0.5)]
_TRIANGLES = [(0, 1), (0.5, -1), (1, 2), (2, -2), (2.5, 1.5), (3, -0.5)]


def cloud() -> Cloud:
    y = np.repeat([0, 1], [len(_CIRCLES), len(_TRIANGLES)])
    return Cloud(np.array([*_CIRCLES, *_TRIANGLES], dtype=float), y, np.ones(len(y), dtype=bool))
