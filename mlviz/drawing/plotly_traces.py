"""Plotly traces for what stands still. Plain dictionaries cost far less than graph objects."""

from collections.abc import Mapping
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from mlviz.drawing.palette import INK, MUTED, PURPLE, faded

Trace = dict[str, Any]
Shape = Literal["linear", "hv", "vh"]
"""How a curve goes from point to point: straight, across and then up, or up and then across."""

_CURVE, _CONTOURS = "curve", "contours"


def is_plain(trace: Mapping[str, Any]) -> bool:
    """The player paints these by itself, so a scene with no other trace needs no plotly.js."""
    return trace.get("meta") in (_CURVE, _CONTOURS)


def curve(
    x: ArrayLike,
    y: ArrayLike,
    color: str = INK,
    *,
    width: float = 3,
    dashed: bool = False,
    fill: float = 0,
    shape: Shape = "linear",
) -> Trace:
    """`fill` is the opacity of the area down to zero."""
    line = {"color": color, "width": width, "dash": "dash" if dashed else "solid", "shape": shape}
    area = {"fill": "tozeroy", "fillcolor": faded(color[:7], fill)} if fill else {}
    xy = {"x": np.asarray(x, dtype=float), "y": np.asarray(y, dtype=float)}
    return {"type": "scatter", "mode": "lines", "meta": _CURVE, "line": line} | xy | area


def contours(x: ArrayLike, y: ArrayLike, z: ArrayLike, levels: int = 12) -> Trace:
    """Evenly spaced bands of z (len(y), len(x)), deepest in colour where z is lowest.

    `x` and `y` must go in equal steps.
    """
    heights = np.asarray(z, dtype=float)
    low, high = np.nanmin(heights), np.nanmax(heights)
    step = (high - low) / levels or 1.0
    return {
        "type": "contour",
        "meta": _CONTOURS,
        "x": np.asarray(x, dtype=float),
        "y": np.asarray(y, dtype=float),
        "z": heights,
        "zmin": low,
        "zmax": high,
        "contours": {"start": low + step / 2, "end": high, "size": step, "coloring": "heatmap"},
        "colorscale": [[0, faded(PURPLE, 0.34)], [1, faded(PURPLE, 0)]],
        "line": {"color": faded(MUTED, 0.6), "width": 1},
        "showscale": False,
    }
