"""A line that the student turns and slides. Every place is worked out ahead, for the browser.

Whatever depends on the line has the leading shape (angles, offsets), and goes through `moving`.
"""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from mlviz.drawing import numerals
from mlviz.drawing.handles import Scrub
from mlviz.drawing.marks import Line, Moving
from mlviz.drawing.palette import PURPLE


def moving(values: Any, **options: Any) -> Moving:
    """Numbers or text (angles, offsets, ...) that follow the line."""
    return Moving(values, (0, 1), **options)


@dataclass(frozen=True)
class FreeLine:
    """The line faces class 1 in the direction `angle`, and lies `offset` that way from `centre`."""

    angles: np.ndarray = field(default_factory=lambda: np.arange(-175.0, 181, 5))
    """In degrees, anticlockwise from the x axis."""
    offsets: np.ndarray = field(default_factory=lambda: np.arange(-20, 21) / 10)
    """Evenly spaced."""
    centre: tuple[float, float] = (0.0, 0.0)
    arm: float = 1.8
    """The distance between the two knobs."""

    @property
    def thetas(self) -> np.ndarray:
        """(angles, offsets, 3): each line's (β₁, β₂, β₀), with β of length 1."""
        normals = self._normals[:, None].repeat(len(self.offsets), axis=1)
        return np.dstack([normals, -(normals @ self.centre) - self.offsets])

    def scores(self, X: np.ndarray) -> np.ndarray:
        """(angles, offsets, points): distances from the line, positive on the side of class 1."""
        return self.thetas @ np.column_stack([X, np.ones(len(X))]).T

    def axes(self, angle: float, offset: float) -> list[dict[str, Any]]:
        """The arguments of the scene's first two `Axis`, which open at `angle` and `offset`."""
        degrees = [f"{text}°" for text in numerals.numbers(self.angles, 0)]
        return [
            {"key": key, "label": label, "values": values, "texts": texts}
            | {"start": start, "smooth": False}
            for key, label, values, texts, start in (
                ("angle", "Turn", self.angles, degrees, angle),
                ("offset", "Slide", self.offsets, numerals.numbers(self.offsets, 1), offset),
            )
        ]

    def theta(self, steepness: float = 1.0) -> Moving:
        """For a `Line` or a `Ramp`. It is linear in the offset, so two key frames are enough."""
        return moving(steepness * self.thetas[:, [0, -1]])

    def line(self, color: str = PURPLE) -> Line:
        return Line(self.theta(), color, name="own_line")

    def knobs(self, color: str = PURPLE) -> list[Scrub]:
        """Two knobs on the line, named "turn" and "slide"."""
        feet = self.centre + self.offsets[:, None] * self._normals[:, None]
        tips = feet + self.arm * (self._normals @ [[0, 1], [-1, 0]])[:, None]
        return [
            Scrub(Moving(tips[:, [0, -1]].swapaxes(0, 1), (1,)), 0, color, "turn", name="turn"),
            Scrub(Moving(feet, (0,), bits=16), 1, color, "slide", name="slide"),
        ]

    @property
    def _normals(self) -> np.ndarray:
        radians = np.radians(self.angles)
        return np.column_stack([np.cos(radians), np.sin(radians)])
