"""Strokes painted on a photo. They live in the link, under one key for each photo."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import streamlit as st

from mlviz.data.starter_strokes import STARTER_STROKES
from mlviz.errors import InputError
from mlviz.maths.strokes import UNPAINTED, Stroke
from mlviz.ui import settings, state
from mlviz.ui.photo_picker import Picture
from mlviz.ui.player import Gesture

_WIDTHS = {"thin": 0.01, "mid": 0.025, "wide": 0.06}
_FORMAT = 1  # the first byte of the packed form
_MOST_BYTES = 4000  # what a link can carry
# One byte a coordinate, with room round the photo for a pointer that strays off it.
_ORIGIN, _UNITS = 28, 200


@dataclass(frozen=True)
class Brush:
    strokes: tuple[Stroke, ...]
    """Those in force: the starter strokes, then the student's."""
    width: float
    handlers: dict[str, Callable[[Gesture], None]]


def controls(picture: Picture, shape: tuple[int, ...]) -> Brush:
    """The brush's widgets. Gestures arrive in pixels of an image of `shape`."""
    key = f"strokes_{picture.identity}"

    def stored() -> tuple[Stroke, ...]:
        return state.read(key, _parse, (), work=True)

    def store(strokes: tuple[Stroke, ...]) -> None:
        state.change(**{key: _format(strokes) if strokes else None}, mine=None)

    def add(label: int) -> Callable[[Gesture], None]:
        def handle(gesture: Gesture) -> None:
            points = _corners(gesture.points / (shape[1], shape[0]))
            store((*stored(), Stroke(label, tuple(map(tuple, points.tolist())), width)))

        return handle

    sizes = {size: size.capitalize() for size in _WIDTHS}
    width = _WIDTHS[settings.choice("brush", "Brush", sizes, "mid", style="buttons")]
    mine, starter = stored(), STARTER_STROKES.get(picture.key, ())
    with st.container(horizontal=True):
        st.button("Undo", disabled=not mine, on_click=lambda: store(stored()[:-1]))
        st.button(
            "Clear mine",
            disabled=not mine,
            on_click=lambda: store(()),
            help="Your browser's Back button brings them back.",
        )
    if starter and not settings.flag("starter", "Starter strokes", True):
        starter = ()
    if mine and not settings.flag("mine", f"My strokes: {len(mine)}", True):
        mine = ()
    return Brush(starter + mine, width, {"keep": add(1), "drop": add(0), "erase": add(UNPAINTED)})


def _corners(points: np.ndarray, tolerance: float = 0.003) -> np.ndarray:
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


def _format(strokes: tuple[Stroke, ...]) -> str:
    content = [_FORMAT]
    for stroke in strokes:
        codes = np.rint(np.ravel(stroke.points) * _UNITS + _ORIGIN).clip(0, 255).astype(int)
        count = divmod(len(stroke.points), 256)
        content += [stroke.label + 1, round(1000 * stroke.width), *count, *codes.tolist()]
    if len(content) > _MOST_BYTES:
        raise InputError("There is no room for another stroke. Undo or clear some first.")
    return settings.pack(bytes(content))


def _parse(text: str) -> tuple[Stroke, ...]:
    version, *rest = settings.unpack(text)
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
