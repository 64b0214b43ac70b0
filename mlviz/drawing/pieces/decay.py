"""Pieces of the log-log plots of error against terms."""

import math

import numpy as np
from numpy.typing import ArrayLike

from mlviz.drawing.numerals import number, term
from mlviz.drawing.plotly_traces import Trace, curve
from mlviz.drawing.views import Range, span
from mlviz.maths.decay import Decay

# A logarithmic axis has no place for an error of zero.
_FLOOR = 0.01


def visible(errors: ArrayLike) -> np.ndarray:
    return np.maximum(errors, _FLOOR)


def log_span(*values: ArrayLike) -> Range:
    low, high = span(*(np.log10(visible(part)) for part in values))
    return 10**low, 10**high


def traces(decay: Decay, color: str, x: ArrayLike) -> list[Trace]:
    """The measured errors, and the dashed line whose slope is −α."""
    return [curve(x, visible(decay.errors), color), fitted(decay, color, x)]


def fitted(decay: Decay, color: str, x: ArrayLike) -> Trace:
    return curve(x, decay.line, color, width=1.5, dashed=True)


def spread(heights: np.ndarray, limits: Range, gap: float = 0.075) -> np.ndarray:
    """Heights for labels on a logarithmic axis, at least `gap` of the axis apart."""
    order, room = np.argsort(heights), gap * math.log(limits[1] / limits[0])
    ladder = room * np.arange(len(heights))
    slack = np.log(heights[order]) - ladder
    # Halfway between pushing every label up and pushing every label down.
    middle = (np.maximum.accumulate(slack) + np.minimum.accumulate(slack[::-1])[::-1]) / 2
    lowest, highest = math.log(limits[0]) + room / 2, math.log(limits[1]) - room / 2 - ladder[-1]
    return np.exp(np.clip(middle, lowest, highest) + ladder)[np.argsort(order)]


def law(decay: Decay) -> str:
    if math.isinf(decay.alpha):
        return "the error reaches zero, which is faster than any power of M, so α = ∞"
    line = f"{number(math.log10(decay.scale))} {term(-decay.alpha)} log₁₀ M"
    return f"log₁₀ error ≈ {line}, so α = {number(decay.alpha)}"
