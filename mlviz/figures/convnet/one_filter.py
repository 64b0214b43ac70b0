"""One filter slides over a digit: its sum, its feature map, and what pooling and ReLU leave."""

import numpy as np

from mlviz.drawing import numerals
from mlviz.drawing.handles import Scrub
from mlviz.drawing.marks import Field, Labels, Mark, Moving, Paths
from mlviz.drawing.palette import BLUE, GRID, MUTED, ORANGE, PURPLE, faded
from mlviz.drawing.pieces.pictures import picture
from mlviz.drawing.views import Caption, Column, Panel, Readout, Row, Stats, View
from mlviz.figures.animation import Animation, Axis
from mlviz.figures.convnet.digit_journey import GLOW
from mlviz.maths.sliding_filter import Slide

_SQUARE = np.array([(0, 0), (1, 0), (1, 1), (0, 1), (0, 0)])
_SIGNED_GLOW = ("#7fd4ff", "#4aa3f0", "#2a6cc4", "#183a7a", *GLOW)
_LARGEST_SUM = 3
_ON_BLACK = "#b98cff"  # the images are dark in both themes


def filter_scene(slide: Slide, gradual: bool, hint: str) -> Animation:
    """With `gradual`, the feature map shows only as far as the filter has come."""
    side = len(slide.pixels)
    places = np.column_stack(np.divmod(np.arange(side**2), side)[::-1])
    sums, patches = slide.sums.ravel(), slide.patches.reshape(-1, 3, 3)
    columns, rows = (places // 2).T
    largest, kept = slide.largest[rows, columns], slide.kept[rows, columns]

    def sheet(title: str, name: str, values: np.ndarray, marks: list[Mark]) -> Panel:
        drag = Scrub((places + 0.5) * len(values) / side, bold=False)
        return picture(title, values.shape, marks, handles=[drag], name=name)

    on_image: list[Mark] = [Field(slide.pixels, smooth=False), _frame(places - 1, 3)]
    on_map: list[Mark] = [
        _glowing(slide.sums),
        *([_unread(places, side)] if gradual else []),
        _frame(places, 1, "cell"),
        _frame(places // 2 * 2, 2, "square"),
    ]
    on_pooled: list[Mark] = [_glowing(slide.kept), _frame(places // 2, 1)]
    panels: list[View] = [
        sheet("The image", "image", slide.pixels, on_image),
        _arithmetic(patches, slide.weights),
        sheet("The feature map", "feature_map", slide.sums, on_map),
        sheet("After pooling and ReLU", "pooled", slide.kept, on_pooled),
    ]
    readouts = [
        Readout("sum", "The filter's sum", Moving(numerals.numbers(sums, 1)), color=PURPLE),
        Readout("largest", "Largest in the 2 × 2 square", Moving(numerals.numbers(largest, 1))),
        Readout("kept", "After ReLU", Moving(numerals.numbers(kept, 1))),
    ]
    formulas = [_formula(p, slide.weights, total) for p, total in zip(patches, sums, strict=True)]
    captions = [Caption("formula", Moving(formulas), "formula")]
    captions += [Caption("hint", hint, "warning")] if hint else []
    numbers = np.arange(1, side**2 + 1)
    return Animation(
        "A 3 × 3 filter slides over a digit. Its sums form a feature map, which pooling shrinks",
        Column([Stats(readouts), Row(panels, sizes=(1, 0.55, 1, 1), phone_columns=2), *captions]),
        [Axis("place", "Place", numbers, start=int(sums.argmax()) + 1, seconds=12, smooth=False)],
    )


def _glowing(sums: np.ndarray) -> Field:
    return Field(sums, colors=_SIGNED_GLOW, domain=(-_LARGEST_SUM, _LARGEST_SUM), smooth=False)


def _frame(corners: np.ndarray, size: int, name: str = "") -> Paths:
    return Paths(Moving(corners[:, None] + size * _SQUARE), _ON_BLACK, width=4, name=name)


def _unread(places: np.ndarray, side: int) -> Paths:
    """Covers the places after each one, in reading order."""
    outlines = [
        [(x + 1, y), (side, y), (side, side), (0, side), (0, y + 1), (x + 1, y + 1)]
        for x, y in places
    ]
    return Paths(Moving(np.array(outlines)), GRID, width=0, fill=1)


def _arithmetic(patches: np.ndarray, weights: np.ndarray) -> Column:
    corners = np.column_stack(np.divmod(np.arange(9), 3)[::-1])
    rules = Paths(corners[:, None] + _SQUARE, MUTED, width=1)
    brightnesses = Moving([numerals.numbers(patch.ravel(), 1) for patch in patches])
    signed = [f"{weight:+d}".replace("-", "−") if weight else "0" for weight in weights.ravel()]
    tints = (faded(BLUE, 0.45), faded(MUTED, 0), faded(ORANGE, 0.45))
    seen: list[Mark] = [
        Field(Moving(patches, jump=True), smooth=False),
        rules,
        Labels(corners + 0.5, brightnesses, size=1.15),
    ]
    held: list[Mark] = [
        Field(weights + 1, colors=tints, domain=None, smooth=False),
        rules,
        Labels(corners + 0.5, signed, size=1.15),
    ]
    grids = [picture("Nine pixels", (3, 3), seen), picture("× nine weights", (3, 3), held)]
    return Column(grids, name="arithmetic")


def _formula(patch: np.ndarray, weights: np.ndarray, total: float) -> str:
    plus, minus = (" + ".join(numerals.numbers(patch[weights == sign], 1)) for sign in (1, -1))
    return f"({plus}) − ({minus}) = {numerals.number(total, 1)}"
