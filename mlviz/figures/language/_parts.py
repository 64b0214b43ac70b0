"""What the scenes share: how a character reads, and bars for the likeliest candidates."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from mlviz.drawing.handles import Handle
from mlviz.drawing.marks import Labels, Mark, Moving, Paths, Words
from mlviz.drawing.palette import GREEN, MUTED, PURPLE
from mlviz.drawing.pieces.bars import rectangles
from mlviz.drawing.views import Panel, Passage
from mlviz.maths.characters import ALPHABET, NAMES

LISTED = 7
"""How many candidates get a bar of their own."""

NAME = np.array(NAMES)
SIGN = np.array([{" ": "␣", "\n": "↵"}.get(each, each) for each in ALPHABET])
"""One visible character for each code."""
IN_TEXT = np.array(list(ALPHABET))

_PERCENTS = np.array(["<1%", *(f"{n}%" for n in range(1, 100)), ">99%"])


def percents(shares: ArrayLike) -> np.ndarray:
    """Whole percentages, which say 0% and 100% only when that is exact."""
    exact = np.asarray(shares)
    rounded = _PERCENTS[np.rint(100 * exact).astype(int)]
    return np.select([exact == 0, exact == 1], ["0%", "100%"], rounded)


def likeliest(probabilities: np.ndarray) -> np.ndarray:
    return percents(_short_of_certain(probabilities).max(axis=-1))


def listed(probabilities: np.ndarray, ranking: np.ndarray) -> np.ndarray:
    """The probabilities of the first few in the `ranking`, and then of all the others together."""
    ranked = np.take_along_axis(_short_of_certain(probabilities), ranking, axis=-1)
    return np.concatenate([ranked[..., :LISTED], ranked[..., LISTED:].sum(-1, keepdims=True)], -1)


def with_blank(codes: np.ndarray) -> list[str]:
    return [*IN_TEXT[codes].tolist(), "?"]


def moving(values: np.ndarray, along: tuple[int, ...]) -> Moving:
    return Moving(values, along, 8, jump=True)


def bars(
    title: Words,
    names: np.ndarray,
    lengths: np.ndarray,
    texts: np.ndarray,
    along: tuple[int, ...],
    name: str,
    classes: ArrayLike = 0,
    colors: Sequence[str] = (PURPLE, GREEN, MUTED),
    handles: Sequence[Handle] = (),
    room: float = 0.55,
) -> Panel:
    """Row number i lies at y = i. `lengths` run from 0 to 1, and the names get `room` beside them.

    The arrays have a leading dimension for each live axis in `along`.
    """
    rows = np.arange(lengths.shape[-1])
    tones = moving(np.broadcast_to(classes, lengths.shape), along)
    shapes = moving(rectangles(0, lengths, rows - 0.36, rows + 0.36), along)
    marks: list[Mark] = [
        Paths(rectangles(0, 1, rows - 0.36, rows + 0.36), MUTED, width=0, fill=0.1),
        Paths(shapes, colors, tones, width=0, fill=0.85),
        Labels(_column(-0.05, rows), moving(names, along), size=1.1, align="right"),
        Labels(_column(1.05, rows), moving(texts, along), size=1.1, align="left"),
    ]
    x, y = (-room, 1.42), (len(rows) - 0.5, -0.5)
    return Panel(title, x, y, marks, handles=handles, axes=False, name=name)


def candidates(
    title: Words,
    probabilities: np.ndarray,
    ranking: np.ndarray,
    along: tuple[int, ...],
    drawn: np.ndarray | None = None,
    handles: Sequence[Handle] = (),
) -> Panel:
    """The likeliest characters, and one bar for all the others. The `drawn` one's bar is green."""
    shares, names = listed(probabilities, ranking), NAME[ranking[..., : LISTED + 1]]
    names[..., LISTED] = "others"
    rows = np.arange(LISTED + 1)
    classes = np.where(rows == LISTED, 2, 0)
    if drawn is not None:
        rank = (ranking == drawn[..., None]).argmax(axis=-1, keepdims=True)
        classes = np.where(rows == np.minimum(rank, LISTED), 1, classes)
    return bars(title, names, shares, percents(shares), along, "chances", classes, handles=handles)


def growing_text(
    title: str, prompt: np.ndarray, written: np.ndarray, shade: np.ndarray | float = 0.0
) -> Passage:
    """Axis 0 counts the characters. `written` (step, version) has a version for each of axis 1."""
    steps, versions = written.shape
    codes = np.column_stack([np.tile(prompt, (versions, 1)), written.T])
    pieces = Moving(IN_TEXT[codes], (1,)) if versions > 1 else IN_TEXT[codes[0]].tolist()
    newest = len(prompt) + np.arange(steps)
    return Passage(
        title,
        pieces,
        Moving(newest + 1),
        Moving(newest),
        shade,
        MUTED,
        lines=6,
        size=1.35,
        name="text",
    )


def _short_of_certain(probabilities: np.ndarray) -> np.ndarray:
    """Undoes a rounding up to 1, where another candidate still has a chance."""
    has_rival = (probabilities > 0).sum(axis=-1, keepdims=True) > 1
    return np.minimum(probabilities, 1 - 1e-9 * has_rival)


def _column(x: float, rows: np.ndarray) -> np.ndarray:
    return np.column_stack([np.full(len(rows), x), rows])
