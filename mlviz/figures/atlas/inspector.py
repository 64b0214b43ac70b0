"""What stands beside the atlas: one image with its neighbours, or a gallery of many."""

from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from mlviz.drawing.handles import Pen
from mlviz.drawing.marks import Image, Mark, Moving, Paths, Points, Shared
from mlviz.drawing.palette import INK, PURPLE, RED, class_color
from mlviz.drawing.pieces.gallery import Grid
from mlviz.drawing.pieces.image_map import describe
from mlviz.drawing.pieces.pictures import picture
from mlviz.drawing.views import Caption, Column, Key, Panel, Readout, Row, Stats, View

SPACE_KEYS = ("pixels", "features")
_SPACE_COLORS = (INK, PURPLE)
NEIGHBOURS = Grid(3, 3, caption_room=6)


@dataclass(frozen=True)
class Collection:
    """Labelled images with a network's predictions."""

    images: np.ndarray
    sprites: Shared
    labels: np.ndarray
    predictions: np.ndarray
    class_names: tuple[str, ...]

    @property
    def wrong(self) -> np.ndarray:
        return self.labels != self.predictions

    @property
    def has_short_names(self) -> bool:
        return max(map(len, self.class_names)) == 1

    def title(self, label: int) -> str:
        """A class's name where a bare digit could pass for a count, and room is short."""
        name = self.class_names[label]
        return f"Digit {name}" if self.has_short_names else _last_word(name)

    def names(self, labels: np.ndarray) -> list[str]:
        return [self.class_names[label] for label in labels]


@dataclass(frozen=True)
class One:
    """An image with its nearest neighbours (2, k) in pixel space and in feature space."""

    row: int
    neighbours: np.ndarray
    remark: str = ""

    def tiles(self, data: Collection) -> dict[str, tuple[Grid, np.ndarray]]:
        """For each clickable panel, by its gesture's name: its grid and the rows shown in it."""
        nearest = self.neighbours[:, : NEIGHBOURS.capacity]
        return {key: (NEIGHBOURS, rows) for key, rows in zip(SPACE_KEYS, nearest, strict=True)}

    def marks(self, data: Collection, layouts: np.ndarray, shown: np.ndarray) -> list[Mark]:
        """A ring round the image's dot, and a thread to each neighbour's."""

        def along(values: np.ndarray) -> np.ndarray | Moving:
            return Moving(values) if layouts.ndim > 2 else values

        if not shown[self.row]:
            return []
        marks: list[Mark] = []
        for (key, (_, rows)), color in zip(self.tiles(data).items(), _SPACE_COLORS, strict=True):
            ends = np.array([(self.row, row) for row in rows if shown[row]])
            if len(ends):
                xy, name = along(layouts[..., ends, :]), f"threads_{key}"
                marks.append(
                    Paths(xy, color, width=1.3, opacity=0.6, dashed=color == INK, name=name)
                )
        spot, label = along(layouts[..., [self.row], :]), data.labels[[self.row]]
        ring = Points(
            spot, label, symbols=["circle"], size=6, opacity=1, ringed=[True], name="ring"
        )
        return [*marks, ring]

    def summary(self, data: Collection) -> str:
        pixels, features = self._agreeing(data)
        return (
            f"The ringed image ({self._name(data)}) shares its label with {pixels} of its "
            f"{NEIGHBOURS.capacity} nearest neighbours by pixels, and with {features} by features."
        )

    def view(self, data: Collection) -> View:
        portrait = picture(
            "", (28, 28), [Image(data.images[self.row], smooth=True)], name="portrait"
        )
        counts = [f"{count} of {NEIGHBOURS.capacity}" for count in self._agreeing(data)]
        readouts = [
            Readout(f"agreeing_{key}", f"Same label: {key}", count, color=color)
            for key, count, color in zip(SPACE_KEYS, counts, _SPACE_COLORS, strict=True)
        ]
        caption = Caption("picked", f"Image {self.row}: label {self._name(data)}.{self.remark}")
        top = Row([portrait, Column([caption, Stats(readouts)])], sizes=(1, 2.7), phone_columns=2)
        sides = [self._neighbours(data, key) for key in SPACE_KEYS]
        return Column([top, Row(sides, phone_columns=2)], sizes=(1, 2.6))

    def _neighbours(self, data: Collection, key: str) -> Panel:
        grid, rows = self.tiles(data)[key]
        labels, color = data.labels[rows], _SPACE_COLORS[SPACE_KEYS.index(key)]
        return grid.panel(
            f"Nearest by {key}",
            data.images[rows],
            [_last_word(name) for name in data.names(labels)],
            labels != data.labels[self.row],
            handles=[Pen(key)],
            legend=[Key("", color, "dashes" if color == INK else "line", name=f"threads_{key}")],
            name=f"nearest_{key}",
        )

    def _agreeing(self, data: Collection) -> np.ndarray:
        nearest = self.neighbours[:, : NEIGHBOURS.capacity]
        return (data.labels[nearest] == data.labels[self.row]).sum(axis=1)

    def _name(self, data: Collection) -> str:
        return describe(*data.names(np.array([data.labels[self.row], data.predictions[self.row]])))


@dataclass(frozen=True)
class Many:
    """Images in a lasso, or the network's errors. `noun` says which: "selected", "errors"."""

    rows: np.ndarray
    noun: str

    def tiles(self, data: Collection) -> dict[str, tuple[Grid, np.ndarray]]:
        grid = Grid(8, 5, caption_room=7) if data.has_short_names else Grid(8, 6)
        ordered = self.rows[np.argsort(data.labels[self.rows], kind="stable")]
        spread = np.linspace(0, len(ordered) - 1, min(len(ordered), grid.capacity))
        return {"gallery": (grid, ordered[spread.round().astype(int)])}

    def marks(self, data: Collection, layouts: np.ndarray, shown: np.ndarray) -> list[Mark]:
        return []

    def summary(self, data: Collection) -> str:
        counts = ", ".join(f"{data.title(label)} ({n:,})" for label, n in self._counts(data))
        return f"{len(self.rows):,} {self.noun}: {counts}." if counts else f"No {self.noun}."

    def view(self, data: Collection) -> View:
        if not len(self.rows):
            return Caption("selected", self.summary(data))
        grid, rows = self.tiles(data)["gallery"]
        pairs = zip(data.names(data.labels[rows]), data.names(data.predictions[rows]), strict=True)
        captions = [actual if actual == guess else f"{actual}→{guess}" for actual, guess in pairs]
        title = f"{len(self.rows):,} {self.noun}"
        title += f", {len(rows)} shown" * (len(rows) < len(self.rows))
        wrong = data.wrong[rows]
        legend = [Key("predicted wrongly", RED, "square", hollow=True)] * bool(wrong.any())
        gallery = grid.panel(
            title, data.images[rows], captions, wrong, handles=[Pen("gallery")], legend=legend
        )
        counts = [
            Readout(f"count_{label}", data.title(label), f"{n:,}", color=class_color(label))
            for label, n in self._counts(data)
        ]
        return Column([gallery, Stats(counts, columns=5)])

    def _counts(self, data: Collection) -> list[tuple[int, int]]:
        """(label, count), the commonest first."""
        labels, counts = np.unique(data.labels[self.rows], return_counts=True)
        return sorted(zip(labels.tolist(), counts.tolist(), strict=True), key=lambda c: -c[1])


Focus: TypeAlias = One | Many


def _last_word(name: str) -> str:
    return name.split()[-1].capitalize()
