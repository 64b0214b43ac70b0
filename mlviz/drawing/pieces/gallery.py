"""A grid of small images, each with an optional caption and frame."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from mlviz.drawing.marks import Image, Labels, Mark, Paths
from mlviz.drawing.palette import INK, RED
from mlviz.drawing.pieces.pictures import picture
from mlviz.drawing.views import Panel

_SIDE, _GAP = 28, 3
_SQUARE = np.array([(0, 0), (1, 0), (1, 1), (0, 1), (0, 0)]) * _SIDE


@dataclass(frozen=True)
class Grid:
    """Places for 28 x 28 images. `caption_room` is in their pixels, below each row."""

    columns: int
    rows: int
    caption_room: int = 0

    @property
    def capacity(self) -> int:
        return self.columns * self.rows

    @property
    def _pitch(self) -> np.ndarray:
        return np.array([_SIDE + _GAP, _SIDE + _GAP + self.caption_room])

    def corners(self, count: int) -> np.ndarray:
        row, column = np.divmod(np.arange(count), self.columns)
        return np.column_stack([column, row]) * self._pitch + 1

    def place_at(self, point: np.ndarray) -> int:
        """The place under a point of the panel."""
        column, row = np.clip(point // self._pitch, 0, [self.columns - 1, self.rows - 1])
        return int(row * self.columns + column)

    def panel(
        self,
        title: str,
        images: np.ndarray,
        captions: Sequence[str],
        flagged: np.ndarray,
        **options: Any,
    ) -> Panel:
        """`flagged` images get a red frame and caption."""
        width, height = (self._pitch * [self.columns, self.rows]).tolist()
        corners = self.corners(len(images))
        sheet = np.zeros((height, width, 4), np.uint8)
        for image, (left, top) in zip(images, corners, strict=True):
            tile = sheet[top : top + _SIDE, left : left + _SIDE]
            tile[..., :3], tile[..., 3] = image[..., None], 255
        marks: list[Mark] = [Image(sheet, smooth=True)]
        if flagged.any():
            marks.append(Paths(corners[flagged, None] + _SQUARE, RED, width=3))
        if self.caption_room and len(images):
            below = corners + np.array([_SIDE / 2, _SIDE + (self.caption_room + _GAP) / 2])
            marks.append(Labels(below, captions, np.where(flagged, RED, INK).tolist()))
        return picture(title, sheet.shape, marks, **options)
