"""A black pad to draw a digit on, with its buttons. `course.inputs.digit` hears them."""

from dataclasses import dataclass, replace

import numpy as np

from mlviz.drawing.handles import Pen
from mlviz.drawing.marks import Image
from mlviz.drawing.palette import GREYS
from mlviz.drawing.pieces.pictures import picture
from mlviz.drawing.views import Caption, Column, Row, Table, View
from mlviz.figures.animation import Animation

PEN_WIDTH = 0.06  # as a share of the pad
BUTTONS = ("Clear", "Undo", "Example")
_PREPARED = "A drawing is cropped, scaled and centred, as the digits of MNIST were."


@dataclass(frozen=True)
class Pad:
    title: str
    surface: np.ndarray
    """Square, in grey levels."""

    def view(self) -> View:
        marks = [Image(self.surface, (0, 1, 0, 1), smooth=True)]
        pen = Pen("ink", "brush", radius=PEN_WIDTH / 2, color=GREYS[1], opacity=1)
        buttons = Table("", [""], [""] * len(BUTTONS), np.array([BUTTONS]), click="pad_button")
        return Column([picture(self.title, (1, 1), marks, handles=[pen]), buttons], name="drawing")

    def beside(self, animation: Animation, hint: str) -> Animation:
        """Any scene, with the pad on its left."""
        note = Caption("pad", hint or _PREPARED, "warning" if hint else "note")
        left = Column([self.view(), note], sizes=(1, 1))
        return replace(animation, view=Row([left, animation.view], sizes=(1, 3.9)))
