"""The digit that a lesson reads: a test image, or one drawn on the pad and kept in the link.

`digit` names a test image. Without it the drawing in `ink` is read, if there is one.
"""

from dataclasses import dataclass
from typing import Any, Unpack

import numpy as np

from mlviz.course import links
from mlviz.course.form import Form
from mlviz.course.inputs import strokes
from mlviz.course.inputs.image_sets import image_set
from mlviz.course.lesson import Gesture, Handler, Moment
from mlviz.course.links import Change
from mlviz.course.settings import Placing, composite, integer, stored
from mlviz.errors import InputError
from mlviz.figures.pad import BUTTONS, PEN_WIDTH, Pad
from mlviz.maths import handwriting
from mlviz.maths.strokes import Stroke, paint

_PAD_PIXELS = 336
_TEST_IMAGES = 10_000


@dataclass(frozen=True)
class Digit:
    """Small, so that it can be an argument of a cached function."""

    row: int | None
    """The test image, or None for the drawing."""
    strokes: tuple[Stroke, ...] = ()

    @property
    def _lines(self) -> list[tuple[tuple[float, float], ...]]:
        return [stroke.points for stroke in self.strokes]

    def read(self) -> tuple[np.ndarray, str]:
        """The 28 x 28 image; or a blank one, and a hint that says what is missing."""
        if self.row is not None:
            return image_set("mnist").images[self.row], ""
        try:
            return handwriting.as_mnist(self._lines), ""
        except InputError as error:
            return np.zeros((28, 28), np.uint8), str(error)

    def pad(self) -> Pad:
        if self.row is None:
            inked = paint(self.strokes, (_PAD_PIXELS, _PAD_PIXELS)) == 1
            return Pad("Your digit" if self.strokes else "Draw here", inked * np.uint8(255))
        data = image_set("mnist")
        title = f"Draw over this test {data.labels[self.row]}"
        # Faint, so that a new stroke shows over it.
        return Pad(title, data.images[self.row] // 2)

    def snippet(self) -> str:
        """Code that defines `image`."""
        if self.row is not None:
            loading = f'image_sets.load("mnist").images[{self.row}]'
            return f"from mlviz.data import image_sets\n\nimage = {loading}"
        if self.read()[1]:
            return "import numpy as np\n\nimage = np.zeros((28, 28))  # nothing is drawn yet"
        lines = "".join(f"    {list(line)},\n" for line in self._lines)
        return f"from mlviz.maths.handwriting import as_mnist\n\nimage = as_mnist([\n{lines}])"


def drawn_digit(**placing: Unpack[Placing]) -> Digit:
    """Declares the digit. Name the field `digit`, and give the scene `on=PAD_GESTURES`."""
    return composite(_read, **placing)


def _read(form: Form) -> Digit:
    remark = "Choose one of the test images by its number, or draw a digit on the black pad."
    row = form.ask(integer("Test digit", 0, _TEST_IMAGES - 1, 0, help=remark), "digit")
    blank: tuple[Stroke, ...] = ()
    ink = form.ask(stored("A drawn digit", "Packed strokes", _parse, blank, is_work=True), "ink")
    return Digit(None, ink) if "ink" in form.query and "digit" not in form.query else Digit(row)


def _parse(text: str) -> tuple[Stroke, ...]:
    return tuple(Stroke(1, stroke.points, PEN_WIDTH) for stroke in strokes.parse(text))


def _store(ink: tuple[Stroke, ...]) -> Change:
    return links.change(ink=strokes.as_text(ink), digit=None)


def _add_stroke(now: Moment[Any], gesture: Gesture) -> Change:
    points = tuple(map(tuple, strokes.corners(gesture.points).tolist()))
    return _store((*now.settings.digit.strokes, Stroke(1, points, PEN_WIDTH)))


def _press(now: Moment[Any], gesture: Gesture) -> Change:
    digit, button = now.settings.digit, gesture.points[0, 1]
    if button == BUTTONS.index("Clear"):
        return _store(())
    if button == BUTTONS.index("Undo") and digit.row is None:
        return _store(digit.strokes[:-1])
    if button == BUTTONS.index("Undo"):
        return links.change(digit=None)  # back to the drawing that the test image covered
    return links.change(digit=0 if digit.row is None else (digit.row + 1) % _TEST_IMAGES)


PAD_GESTURES: dict[str, Handler] = {"ink": _add_stroke, "pad_button": _press}
