"""Points added and erased with the pointer. They live in the link, under the key "drawn"."""

from collections.abc import Callable

import numpy as np
import streamlit as st

from mlviz.maths import cloud_edits, clouds
from mlviz.maths.cloud_edits import Edits
from mlviz.ui import settings, state
from mlviz.ui.player import Gesture

ERASER_RADIUS = 0.4
_SPACING = 0.3
_FORMAT = 1  # the first number of the packed form


def stored() -> Edits:
    return state.read("drawn", _parse, Edits(), work=True)


def controls() -> Edits:
    """The edits in force. Presets and experiments switch them off rather than lose them."""
    edits = stored()
    if not edits:
        return edits
    counts = f"{len(edits.added)} added, {len(edits.erased)} erased"
    in_force = settings.flag("edits", f"My edits: {counts}", True)
    st.button(
        "Forget my edits",
        on_click=lambda: state.change(drawn=None, edits=None),
        help="Your browser's Back button brings them back.",
    )
    return edits if in_force else Edits()


def handlers(recipe: Callable[[], clouds.Recipe]) -> dict[str, Callable[[Gesture], None]]:
    """Callbacks for the pens; `recipe` gives the cloud as it stood under the pointer."""

    def store(edits: Edits) -> None:
        state.change(drawn=_format(edits) if edits else None, edits=None)

    def add(label: int) -> Callable[[Gesture], None]:
        return lambda gesture: store(stored().add(_along(gesture.points, _SPACING), label))

    def erase(gesture: Gesture) -> None:
        stroke = _along(gesture.points, ERASER_RADIUS / 4)
        store(stored().erase(clouds.generate(recipe()), stroke, ERASER_RADIUS))

    return {"add_0": add(0), "add_1": add(1), "erase": erase}


def _along(stroke: np.ndarray, spacing: float) -> np.ndarray:
    """Evenly spaced places on a stroke, however fast it was drawn."""
    travelled = np.append(0, np.linalg.norm(np.diff(stroke, axis=0), axis=1).cumsum())
    stops = np.linspace(0, travelled[-1], min(int(travelled[-1] / spacing) + 1, 2000))
    return np.column_stack([np.interp(stops, travelled, stroke[:, axis]) for axis in (0, 1)])


def _format(edits: Edits) -> str:
    added = np.rint(np.reshape(edits.added, (-1, 4)) * [100, 100, 1, 1])
    erased = np.diff(sorted(edits.erased), prepend=0)
    numbers = np.concatenate([[_FORMAT, len(added)], added.T.ravel(), erased])
    return settings.pack(numbers.astype("<i2").tobytes())


def _parse(text: str) -> Edits:
    version, count, *numbers = np.frombuffer(settings.unpack(text), "<i2").tolist()
    if version != _FORMAT or not 0 <= count <= cloud_edits.MOST_ADDED:
        raise ValueError("not a drawing")
    rows = np.reshape(numbers[: 4 * count], (4, count)).T.tolist()
    added = tuple(
        (x1 / 100, x2 / 100, int(label == 1), train == 1) for x1, x2, label, train in rows
    )
    return Edits(added, frozenset(np.cumsum(numbers[4 * count :]).tolist()))
