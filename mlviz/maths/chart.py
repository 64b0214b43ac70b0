"""A flat picture of a feature space of any dimension."""

from dataclasses import dataclass

import numpy as np
from sklearn.preprocessing import StandardScaler

from mlviz.maths.clouds import Cloud

_MARGIN = 0.06


@dataclass(frozen=True)
class Chart:
    xy: np.ndarray
    """Where each point of the cloud is drawn."""
    names: tuple[str, ...]
    extent: tuple[float, float, float, float]
    grid: np.ndarray
    """(cells², features): the centres of the cells that fill `extent`, in the feature space."""
    remark: str = ""

    def fields(self, values: np.ndarray) -> np.ndarray:
        """Values at `grid`, in the last dimension, as square pictures."""
        cells = round(len(self.grid) ** 0.5)
        return values.reshape(*values.shape[:-1], cells, cells)


def chart(cloud: Cloud, cells: int = 64) -> Chart:
    """Two features as they are; more on the first two principal components of the training rows."""
    features = cloud.X.shape[1]
    if features == 2:
        return Chart(cloud.X, cloud.feature_names, *_grid(cloud.X, cells))
    if features == 1:
        # The golden ratio spreads the points evenly, with no need for a random generator.
        xy = np.column_stack([cloud.X, np.arange(len(cloud.y)) * 0.618034 % 1])
        extent, grid = _grid(xy, cells)
        remark = "There is one feature. The points are spread upwards only to tell them apart."
        return Chart(xy, (cloud.feature_names[0], ""), extent, grid[:, :1], remark)
    scaler = StandardScaler().fit(cloud.X[cloud.train])
    Z = scaler.transform(cloud.X)
    directions = np.linalg.eigh(Z[cloud.train].T @ Z[cloud.train]).eigenvectors[:, :-3:-1]
    xy = Z @ directions
    extent, grid = _grid(xy, cells)
    remark = (
        f"Models use all {features:,} dimensions. Shown: two principal components, so a point "
        "may lie off the shaded slice and seem misplaced."
    )
    names = ("Principal component 1", "Principal component 2")
    return Chart(xy, names, extent, scaler.inverse_transform(grid @ directions.T), remark)


def _grid(xy: np.ndarray, cells: int) -> tuple[tuple[float, float, float, float], np.ndarray]:
    width = np.ptp(xy, axis=0)
    room = np.where(width > 0, _MARGIN * width, 1.0)
    (x0, y0), (x1, y1) = (xy.min(axis=0) - room).tolist(), (xy.max(axis=0) + room).tolist()
    along = (np.arange(cells) + 0.5) / cells
    x, y = np.meshgrid(x0 + along * (x1 - x0), y0 + along * (y1 - y0))
    return (x0, x1, y0, y1), np.column_stack([x.ravel(), y.ravel()])
