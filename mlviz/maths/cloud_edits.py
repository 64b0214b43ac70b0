"""Points that a student has added to a generated cloud or erased from it."""

from dataclasses import dataclass, replace

import numpy as np
from scipy.spatial.distance import cdist

from mlviz.errors import InputError
from mlviz.maths.clouds import Cloud, edit

MOST_ADDED = 400
REACH = 300.0  # how far from the origin a drawn point may lie


@dataclass(frozen=True)
class Edits:
    added: tuple[tuple[float, float, int, bool], ...] = ()
    """x₁, x₂, class, and whether the point is for training."""
    erased: frozenset[int] = frozenset()
    """Rows of the generated cloud."""

    def __bool__(self) -> bool:
        return bool(self.added or self.erased)

    def apply(self, cloud: Cloud) -> Cloud:
        return edit(cloud, self.added, self.erased)

    def add(self, points: np.ndarray, label: int) -> "Edits":
        """A single point is for training; along a stroke every other point is for testing."""
        if len(self.added) >= MOST_ADDED:
            raise InputError(f"You can draw {MOST_ADDED} points at most. Erase some first.")
        places = np.clip(points, -REACH, REACH).round(2).tolist()
        new = tuple((x1, x2, label, i % 2 == 0) for i, (x1, x2) in enumerate(places))
        return replace(self, added=(self.added + new)[:MOST_ADDED])

    def erase(self, cloud: Cloud, stroke: np.ndarray, radius: float) -> "Edits":
        """Removes what lies under a stroke; `cloud` is the generated one, without edits."""

        def hit(points: np.ndarray) -> np.ndarray:
            return cdist(points, stroke).min(axis=1) <= radius

        gone = hit(np.array(self.added, dtype=float).reshape(-1, 4)[:, :2])
        return Edits(
            added=tuple(point for point, out in zip(self.added, gone, strict=True) if not out),
            erased=self.erased | set(np.flatnonzero(hit(cloud.X)).tolist()),
        )
