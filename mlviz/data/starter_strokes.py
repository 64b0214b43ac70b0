"""Strokes that give each bundled photo with a subject a working cut-out. Model-labelled."""

from mlviz.maths.strokes import Stroke

__all__ = ["STARTER_STROKES"]


def _stroke(label: int, *percentages: int) -> Stroke:
    across, down = percentages[::2], percentages[1::2]
    return Stroke(label, tuple((x / 100, y / 100) for x, y in zip(across, down, strict=True)))


STARTER_STROKES = {
    "astronaut": (
        _stroke(1, 39, 26, 39, 19, 34, 17, 38, 9, 48, 8, 55, 16, 49, 20, 48, 26),
        _stroke(1, 43, 33, 42, 48, 48, 66, 50, 92),
        _stroke(1, 56, 47, 45, 54, 28, 40, 17, 52, 10, 72, 14, 92, 33, 94),
        _stroke(1, 60, 57, 64, 72, 80, 74, 92, 86, 72, 93),
        _stroke(0, 2, 68, 5, 48, 12, 36, 5, 8, 22, 6, 23, 25),
        _stroke(0, 58, 33, 66, 22, 68, 5, 81, 7, 80, 30, 76, 48, 80, 61, 96, 63, 95, 20),
    ),
    "camera": (
        _stroke(1, 48, 18, 38, 20, 43, 29, 38, 35, 25, 30, 10, 50, 9, 80, 20, 93),
        _stroke(1, 20, 62, 36, 50, 50, 55),
        _stroke(0, 5, 28, 15, 8, 60, 6, 90, 15, 85, 42, 90, 85),
        _stroke(0, 50, 66, 38, 74, 36, 94),
    ),
    "chelsea": (
        _stroke(1, 18, 12, 45, 10, 64, 25, 69, 48, 58, 80, 38, 40, 12, 55, 20, 88, 45, 92),
        _stroke(0, 92, 5, 86, 32, 95, 50, 86, 70, 80, 94, 96, 92),
        _stroke(0, 2, 4, 2, 20),
    ),
    "coffee": (
        _stroke(1, 48, 8, 48, 38, 48, 62, 40, 80, 22, 62, 24, 38),
        _stroke(1, 55, 88, 70, 72, 74, 48),
        _stroke(0, 25, 6, 6, 10, 5, 50, 10, 88, 24, 96),
        _stroke(0, 72, 6, 93, 15, 92, 55, 86, 92, 72, 96),
    ),
}
