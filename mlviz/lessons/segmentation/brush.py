"""Strokes painted on a photo. They live in the link, under one key for each photo."""

from dataclasses import dataclass

import numpy as np

from mlviz.course.form import Form
from mlviz.course.inputs import strokes
from mlviz.course.inputs.photo import ChosenPhoto
from mlviz.course.items import Button, Row
from mlviz.course.links import Change
from mlviz.course.settings import choice, flag, stored
from mlviz.data.starter_strokes import STARTER_STROKES
from mlviz.maths.strokes import Stroke

_WIDTHS = {"thin": 0.01, "mid": 0.025, "wide": 0.06}
_SIZE = choice("Brush", {size: size.capitalize() for size in _WIDTHS}, "mid", style="buttons")
_PAINTED: tuple[Stroke, ...] = stored(
    "Your strokes on this photo", "Packed strokes", strokes.parse, (), is_work=True
)


@dataclass(frozen=True)
class Brush:
    key: str
    width: float
    mine: tuple[Stroke, ...]
    """All of the student's strokes, whether or not they are in force."""
    strokes: tuple[Stroke, ...]
    """Those in force: the starter strokes, then the student's."""

    def add(self, label: int, path: np.ndarray) -> Change:
        """`path` is in shares of the photo's width and height."""
        points = tuple(map(tuple, strokes.corners(path).tolist()))
        return _store(self.key, (*self.mine, Stroke(label, points, self.width)))


def read(photo: ChosenPhoto, form: Form) -> Brush:
    key, starter = f"strokes_{photo.identity}", STARTER_STROKES.get(photo.key, ())
    width, mine = _WIDTHS[form.ask(_SIZE, "brush")], form.ask(_PAINTED, key)
    remark = "Your browser's Back button brings your strokes back."
    undo = Button("Undo", _store(key, mine[:-1]), disabled=not mine)
    form.add(Row([undo, Button("Clear mine", _store(key, ()), help=remark, disabled=not mine)]))
    uses_starter = form.ask(flag("Starter strokes", True, when=lambda _: starter), "starter")
    label = f"My strokes: {len(mine)}" if mine else "My strokes"
    uses_mine = form.ask(flag(label, True, when=lambda _: mine), "mine")
    return Brush(key, width, mine, (starter if uses_starter else ()) + (mine if uses_mine else ()))


def _store(key: str, painted: tuple[Stroke, ...]) -> Change:
    return Change({key: strokes.as_text(painted) if painted else None, "mine": None})
