"""The digit that a lesson reads: a test image, or one drawn on the pad and kept in the link.

`digit` names a test image. Without it the drawing in `ink` is read, if there is one.
"""

from dataclasses import dataclass

import numpy as np

from mlviz.drawing.pieces.pad import BUTTONS, PEN_WIDTH, Pad
from mlviz.errors import InputError
from mlviz.maths import handwriting
from mlviz.maths.strokes import Stroke, paint
from mlviz.ui import brush, settings, state
from mlviz.ui.image_sets import resident
from mlviz.ui.player import Gesture

_PAD_PIXELS = 336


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
            return resident("mnist").images[self.row], ""
        try:
            return handwriting.as_mnist(self._lines), ""
        except InputError as error:
            return np.zeros((28, 28), np.uint8), str(error)

    def pad(self) -> Pad:
        if self.row is None:
            inked = paint(self.strokes, (_PAD_PIXELS, _PAD_PIXELS)) == 1
            return Pad("Your digit" if self.strokes else "Draw here", inked * np.uint8(255))
        data = resident("mnist")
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


def controls() -> Digit:
    """The box that picks a test image. Pass `HANDLERS` to the player that shows the pad."""
    last = len(resident("mnist").labels) - 1
    settings.integer("digit", "Test digit", 0, last, 0, help="Or draw your own on the black pad.")
    return _current()


def _current() -> Digit:
    row = state.read("digit", lambda text: range(10_000).index(int(text)), None)
    strokes = state.read("ink", _parse, None, work=True)
    return Digit(None, strokes) if row is None and strokes is not None else Digit(row or 0)


def _parse(text: str) -> tuple[Stroke, ...]:
    return tuple(Stroke(1, stroke.points, PEN_WIDTH) for stroke in brush._parse(text))


def _store(strokes: tuple[Stroke, ...]) -> None:
    state.change(ink=brush._format(strokes), digit=None)


def _add_stroke(gesture: Gesture) -> None:
    points = tuple(map(tuple, brush._corners(gesture.points).tolist()))
    _store((*_current().strokes, Stroke(1, points, PEN_WIDTH)))


def _press(gesture: Gesture) -> None:
    digit, button = _current(), gesture.points[0, 1]
    if button == BUTTONS.index("Clear"):
        _store(())
    elif button == BUTTONS.index("Undo") and digit.row is None:
        _store(digit.strokes[:-1])
    elif button == BUTTONS.index("Undo"):
        state.change(digit=None)  # back to the drawing that the test image covered
    else:
        state.change(digit=0 if digit.row is None else (digit.row + 1) % 10_000)


HANDLERS = {"ink": _add_stroke, "pad_button": _press}
