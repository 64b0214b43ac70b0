"""Strokes of a brush or a pen, as text for a link."""

import numpy as np

from mlviz.course import links
from mlviz.errors import InputError
from mlviz.maths.strokes import Stroke

_FORMAT = 1  # the first byte of the packed form
_MOST_BYTES = 4000  # what a link can carry
# One byte a coordinate, with room round the picture for a pointer that strays off it.
_ORIGIN, _UNITS = 28, 200


def corners(points: np.ndarray, tolerance: float = 0.003) -> np.ndarray:
    """Few enough points to keep the path within `tolerance` (Douglas and Peucker's method)."""
    kept, pending = {0, len(points) - 1}, [(0, len(points) - 1)]
    while pending:
        first, last = pending.pop()
        offsets, chord = points[first : last + 1] - points[first], points[last] - points[first]
        along = np.clip(offsets @ chord / (chord @ chord or 1), 0, 1)
        strays = np.linalg.norm(offsets - along[:, None] * chord, axis=1)
        if strays.max() > tolerance:
            kept.add(corner := first + int(strays.argmax()))
            pending += [(first, corner), (corner, last)]
    return points[sorted(kept)]


def as_text(strokes: tuple[Stroke, ...]) -> str:
    content = [_FORMAT]
    for stroke in strokes:
        codes = np.rint(np.ravel(stroke.points) * _UNITS + _ORIGIN).clip(0, 255).astype(int)
        count = divmod(len(stroke.points), 256)
        content += [stroke.label + 1, round(1000 * stroke.width), *count, *codes.tolist()]
    if len(content) > _MOST_BYTES:
        raise InputError("There is no room for another stroke. Undo or clear some first.")
    return links.pack(bytes(content))


def parse(text: str) -> tuple[Stroke, ...]:
    version, *rest = links.unpack(text)
    if version != _FORMAT or len(rest) >= _MOST_BYTES:
        raise ValueError("not strokes")
    strokes = []
    while rest:
        label, width, high, low, *rest = rest
        count = 256 * high + low
        if label > 2 or count == 0:
            raise ValueError("not a stroke")
        points = (np.reshape(rest[: 2 * count], (count, 2)) - _ORIGIN) / _UNITS
        strokes.append(Stroke(label - 1, tuple(map(tuple, points.tolist())), width / 1000))
        rest = rest[2 * count :]
    return tuple(strokes)
