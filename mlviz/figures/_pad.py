"""A black pad to draw a digit on, with its buttons. `mlviz.ui.digit_pad` hears them."""

from dataclasses import dataclass

import numpy as np

from mlviz.figures._handles import Pen
from mlviz.figures._marks import Image, Labels, Mark
from mlviz.figures._palette import GREYS
from mlviz.figures._pictures import picture
from mlviz.figures._views import Column, Table, View

PEN_WIDTH = 0.06  # as a share of the pad
BUTTONS = ("Clear", "Undo", "Test digit")
_INVITATION = "#8fa0bd"


@dataclass(frozen=True)
class Pad:
    title: str
    surface: np.ndarray
    """Square, in grey levels."""
    invites: bool
    """Whether the next stroke begins a new digit."""

    def view(self) -> View:
        marks: list[Mark] = [Image(self.surface, (0, 1, 0, 1), smooth=True)]
        if self.invites:
            marks.append(Labels([(0.5, 0.07)], ["Draw here"], _INVITATION, size=1.15))
        pen = Pen("ink", "brush", radius=PEN_WIDTH / 2, color=GREYS[1], opacity=1)
        buttons = Table("", [""], [""] * len(BUTTONS), np.array([BUTTONS]), click="pad_button")
        return Column([picture(self.title, (1, 1), marks, handles=[pen]), buttons])
