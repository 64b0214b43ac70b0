"""A few pixels are split into averages and details, and put together again from wavelets."""

from collections.abc import Sequence

import numpy as np

from mlviz.drawing.marks import Image, Labels, Mark, Moving, Paths
from mlviz.drawing.numerals import number, numbers
from mlviz.drawing.palette import INK, MUTED, PURPLE
from mlviz.drawing.views import Caption, Column, Key, Panel, Readout, Row, Stats, span
from mlviz.figures.animation import Animation, Axis
from mlviz.maths.haar import Split

# Heights in the pyramid, where a pixel is 1 wide.
_TIER, _STRIP = 2.3, 1.0


def few_pixels(
    pixels: np.ndarray, splits: Sequence[Split], terms: np.ndarray, errors: Sequence[float]
) -> Animation:
    """`errors` holds the RMSE of the first of the `terms`, of the first two, and so on."""
    rmse = Moving(numbers(errors, 1), (1,))
    stats = Stats([Readout("rmse", "Typical error (RMSE)", rmse, "grey levels", PURPLE, lead=True)])
    rebuilding = Column([stats, _sum(pixels, terms), _newest(terms)], [0, 1.3, 1])
    rule = Caption("rule", Moving(_rules(pixels, splits)), "formula")
    return Animation(
        "A few pixels are split into averages and details, and rebuilt as a sum of wavelets.",
        Row([Column([rule, _pyramid(pixels, splits)]), rebuilding]),
        [
            Axis("splits", "Splits", range(len(splits) + 1), start=len(splits), seconds=4),
            Axis("terms", "Terms", range(1, len(terms) + 1), start=2, smooth=False),
        ],
    )


def _pyramid(pixels: np.ndarray, splits: Sequence[Split]) -> Panel:
    width, frames = len(pixels), np.arange(len(splits) + 1)
    marks = _strip(pixels, width, 0, f"{width} pixels", np.ones(len(frames)), "pixels")
    for tier, split in enumerate(splits, start=1):
        shown, count = 1.0 * (frames >= tier), len(split.averages)
        title = f"Split {tier}: {count} average{'s' * (count > 1)}"
        top = tier * _TIER - 0.4
        marks += _strip(split.averages, width, top, title, shown, "averages")
        texts = [f"detail {number(detail, 0)}" for detail in split.details]
        places = _centres(count, width, top + _STRIP)
        marks.append(
            Labels(
                places, texts, PURPLE, 1.2, shift=(0, -15), opacity=Moving(shown), name="averages"
            )
        )
    y = (len(splits) * _TIER + _STRIP + 0.3, -0.6)
    return Panel("", (-0.05, width + 0.05), y, marks, axes=False, name="pyramid")


def _strip(
    values: np.ndarray, width: int, top: float, title: str, shown: np.ndarray, name: str
) -> list[Mark]:
    """Grey cells with their numbers in them."""
    opacity, bottom = Moving(shown), top + _STRIP
    corners = np.array([(0, 0), (1, 0), (1, 1), (0, 1), (0, 0)]) * (width / len(values), _STRIP)
    frames = corners + [[(left, top)] for left in np.arange(0, width, width / len(values))]
    middles = _centres(len(values), width, (top + bottom) / 2)
    return [
        Image(np.rint([values]).astype(np.uint8), (0, width, top, bottom), opacity, name=name),
        Paths(frames, MUTED, width=1.5, opacity=opacity, name=name),
        Labels(middles, numbers(values, 0), size=1.4, opacity=opacity, name=name),
        Labels([(0, top)], [title], align="left", shift=(0, 12), opacity=opacity, name=name),
    ]


def _centres(count: int, width: int, y: float) -> np.ndarray:
    return np.column_stack([(np.arange(count) + 0.5) * width / count, np.full(count, y)])


def _rules(pixels: np.ndarray, splits: Sequence[Split]) -> list[str]:
    """How the first pair of each split comes back."""
    rules, pair = [""], pixels[:2]
    for split in splits:
        left, right, average, detail = numbers([*pair, split.averages[0], split.details[0]], 0)
        detail = f"({detail})" if split.details[0] < 0 else detail
        rules.append(f"{left} = {average} + {detail} and {right} = {average} − {detail}")
        pair = split.averages[:2]
    return rules


def _sum(pixels: np.ndarray, terms: np.ndarray) -> Panel:
    bars = Paths(_on_zero(pixels), MUTED, width=1, fill=0.3)
    sums = terms.cumsum(axis=0)
    return Panel(
        "The sum of the terms so far",
        (0.5, len(pixels) + 0.5),
        span(0, 255, sums, margin=0.02),
        [bars, Paths(Moving(_steps(sums), (1,), jump=True), PURPLE, width=4)],
        legend=[Key("pixels", MUTED, "square"), Key("sum", PURPLE)],
        y_label="Grey level",
        x_ticks=_ticks(len(pixels)),
        name="sum",
    )


def _newest(terms: np.ndarray) -> Panel:
    sizes = numbers((next(iter(term[term != 0]), 0) for term in terms), 0)
    titles = [f"Term {k}: the wavelet of the detail {size}" for k, size in enumerate(sizes, 1)]
    titles[0] = f"Term 1: the average, {sizes[0]}"
    return Panel(
        Moving(titles, (1,)),
        (0.5, terms.shape[1] + 0.5),
        span(terms, 0, margin=0.1),
        [Paths(Moving(_on_zero(terms), (1,), jump=True), INK, width=2, fill=0.15)],
        x_label="Pixel",
        y_label="Added",
        x_ticks=_ticks(terms.shape[1]),
        name="wavelet",
    )


def _steps(values: np.ndarray) -> np.ndarray:
    """A graph that is flat across each pixel."""
    x = np.arange(values.shape[-1] + 1).repeat(2)[1:-1] + 0.5
    return np.stack(np.broadcast_arrays(x, values.repeat(2, axis=-1)), axis=-1)


def _on_zero(values: np.ndarray) -> np.ndarray:
    """The same graph, with both ends brought down to zero."""
    steps = _steps(values)
    feet = steps * (1, 0)
    return np.concatenate([feet[..., :1, :], steps, feet[..., -1:, :]], axis=-2)


def _ticks(count: int) -> list[tuple[float, str]]:
    return [(pixel, str(pixel)) for pixel in range(1, count + 1)]
