"""The pieces that every picture of a cloud in the plane shares."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from mlviz.drawing.marks import Extent, Mark, Numbers, Points, Ramp
from mlviz.drawing.palette import MUTED, class_color, class_symbol
from mlviz.drawing.views import Key, Panel, span
from mlviz.maths.clouds import Cloud
from mlviz.maths.logistic import sigmoid

SPLIT_KEYS = (
    Key("training", MUTED, "circle", name="split"),
    Key("test", MUTED, "circle", hollow=True, name="split"),
)
_SHADED_SCORES = (-6.0, 6.0)


def class_keys(names: Sequence[str]) -> list[Key]:
    return [Key(name, class_color(i), class_symbol(i)) for i, name in enumerate(names)]


def point_size(count: int) -> float:
    return float(np.interp(count, [60, 400, 2000], [6, 4.2, 3]))


def cloud_points(cloud: Cloud, **options: Any) -> Points:
    """Training points are solid and test points hollow."""
    usual: dict[str, Any] = {"xy": cloud.X, "classes": cloud.y, "size": point_size(len(cloud.y))}
    usual |= {"hollow": ~cloud.train, "name": "points"}
    return Points(**(usual | options))


def probability_shading(theta: Numbers) -> Ramp:
    return Ramp(theta, _SHADED_SCORES, sigmoid(np.linspace(*_SHADED_SCORES, 25)), name="shading")


def extent(cloud: Cloud) -> Extent:
    return (*span(cloud.X[:, 0]), *span(cloud.X[:, 1]))


def grid(box: Extent, cells: int) -> np.ndarray:
    """The centres (cells², 2) of a grid over `box`; values at them reshape into a `Field`."""
    along = (np.arange(cells) + 0.5) / cells
    x, y = np.meshgrid(box[0] + along * (box[1] - box[0]), box[2] + along * (box[3] - box[2]))
    return np.column_stack([x.ravel(), y.ravel()])


def plane(title: Any, cloud: Cloud, marks: Sequence[Mark], **options: Any) -> Panel:
    """A panel around the cloud, with its names. Pass aspect="box" with a `Field`."""
    box = extent(cloud)
    usual: dict[str, Any] = {
        "x": box[:2],
        "y": box[2:],
        "x_label": cloud.feature_names[0],
        "y_label": cloud.feature_names[1],
        "aspect": "grow",
        "name": "plane",
        "legend": (*class_keys(cloud.class_names), *SPLIT_KEYS),
    }
    return Panel(title, marks=marks, **(usual | options))
