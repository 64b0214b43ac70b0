"""Asks a scene beforehand what its clicks would change, since the site has no Python to ask.

Strokes, loops and handles with several grips have too many outcomes, and are left to the app.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import product

import numpy as np

from mlviz.course.lesson import Gesture, Handler, Moment
from mlviz.course.links import Change
from mlviz.course.render import View
from mlviz.drawing.handles import Grips, Pen
from mlviz.drawing.marks import Moving
from mlviz.drawing.views import Panel, Table
from mlviz.errors import InputError
from mlviz.figures.animation import leaves

_FINE, _COARSE = 20, 7
_MOST_TILES = 40
_PICKED_ROWS = range(0, 10_000, 625)
_MOST_FRAMES = 24


@dataclass(frozen=True)
class Trial:
    """What a handle answers at each place of a grid, or for each of some picked points."""

    across: Sequence[float]
    up: Sequence[float]
    rows: Sequence[int]
    answers: Sequence[Sequence[Change | None]]
    """One list, or one for each frame of the first live axis where the answer depends on that."""
    is_coarse: bool
    """Whether the app would have told more places apart."""


def trials(view: View) -> dict[str, Trial]:
    """By the handle's name."""
    if view.now is None:
        return {}
    found = {name: _trial(view, name, place) for name, place in _clickable(view)}
    return {name: trial for name, trial in found.items() if trial}


def _clickable(view: View) -> Iterator[tuple[str, Panel | Table]]:
    assert view.animation
    for part in leaves(view.animation.view):
        if isinstance(part, Table) and part.click and part.click in view.scene.on:
            yield part.click, part
        for handle in part.handles if isinstance(part, Panel) else ():
            is_click = isinstance(handle, Pen) and handle.mode == "click"
            is_grip = isinstance(handle, Grips) and _count(handle) == 1
            if (is_click or is_grip) and handle.name in view.scene.on:
                assert isinstance(part, Panel)
                yield handle.name, part


def _count(grips: Grips) -> int:
    return np.shape(grips.xy.values if isinstance(grips.xy, Moving) else grips.xy)[-2]


def _trial(view: View, name: str, place: Panel | Table) -> Trial | None:
    assert view.now
    handler, now = view.scene.on[name], view.now
    rows: Sequence[int] = ()
    across: Sequence[float]
    up: Sequence[float]
    if isinstance(place, Table):
        across, up = list(range(len(place.rows))), list(range(len(place.columns)))
    else:
        across, up = _grid(place, _COARSE)
        spot = [(across[0], up[0])]
        if _ask(handler, now, Gesture.of(spot, [0])) != _ask(handler, now, Gesture.of(spot)):
            across, up, rows = across[:1], up[:1], _PICKED_ROWS

    def answers(position: Mapping[str, float]) -> list[Change | None]:
        moment = replace(now, position={**now.position, **position})
        return [_ask(handler, moment, gesture) for gesture in _gestures(across, up, rows)]

    axes = now.animation.axes
    first, last = (answers({axis.key: axis.value(end) for axis in axes}) for end in (0, -1))
    is_still, outcomes = first == last, len(set(map(repr, first)))
    if not is_still and (len(axes) > 1 or np.size(axes[0].values) > _MOST_FRAMES):
        return None
    is_coarse = isinstance(place, Panel) and (bool(rows) or outcomes > _MOST_TILES)
    if isinstance(place, Panel) and not is_coarse and outcomes > 1:  # tiles, whose edges matter
        across, up = _grid(place, _FINE)
        first = answers({})
    if is_still:
        return Trial(across, up, rows, [first], is_coarse)
    frames = [answers({axes[0].key: float(value)}) for value in np.ravel(axes[0].values)]
    return Trial(across, up, rows, frames, is_coarse)


def _grid(panel: Panel, count: int) -> tuple[list[float], list[float]]:
    """The middles of equal cells."""
    shares = (np.arange(count) + 0.5) / count
    across, up = (
        [float(f"{low + share * (high - low):.4g}") for share in shares]
        for low, high in (panel.x, panel.y)
    )
    return across, up


def _gestures(across: Sequence[float], up: Sequence[float], rows: Sequence[int]) -> list[Gesture]:
    if rows:
        return [Gesture.of([(across[0], up[0])], [row]) for row in rows]
    return [Gesture(np.array([place], dtype=float)) for place in product(across, up)]


def _ask(handler: Handler, now: Moment[object], gesture: Gesture) -> Change | None:
    with suppress(InputError):
        return handler(now, gesture)
    return None
