"""A scene with its live axes: what every figure function returns and the player plays."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from html import escape
from os import PathLike
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from mlviz.drawing import standalone, wire
from mlviz.drawing.marks import Moving, Shared
from mlviz.drawing.plotly_traces import is_plain
from mlviz.drawing.views import Caption, Column, Panel, Row, Space, Stats, Table, View
from mlviz.errors import InputError

__all__ = ["Animation"]


@dataclass(frozen=True)
class Axis:
    """A quantity to drag or play. `key` is its query key; `values` rise, one for each frame."""

    key: str
    label: str
    values: ArrayLike
    texts: Sequence[str] | None = None
    start: float | None = None
    """The value to open on; by default the first."""
    seconds: float = 8.0
    ease: float = 1.0
    """Above 1, playing lingers on the early frames."""
    smooth: bool = True
    stops: Sequence[tuple[str, float]] = ()
    """Buttons that jump to a value."""

    def frame(self, value: float | None = None) -> int:
        """The frame nearest to `value`, or the opening frame."""
        target = self.start if value is None else value
        return 0 if target is None else int(np.abs(np.asarray(self.values) - target).argmin())

    def value(self, frame: int) -> float:
        return float(np.asarray(self.values)[frame])

    def text(self, frame: int) -> str:
        return f"{self.value(frame):g}" if self.texts is None else self.texts[frame]

    def encode(self, packer: wire.Packer) -> object:
        # As JSON, since 32 bits would change the values that come back in links.
        values = np.asarray(self.values, dtype=float).tolist()
        texts = [f"{value:g}" for value in values] if self.texts is None else list(self.texts)
        stops = [(label, self.frame(value)) for label, value in self.stops]
        return packer.node(vars(self) | {"values": values, "texts": texts, "stops": stops})


@dataclass(frozen=True)
class Animation:
    """Shows itself in a notebook, and saves as one HTML file that needs no server or network.

    Get one from a call such as `mlviz.boundary`, or from a figure function.
    Its fields are not part of the public library.
    """

    description: str
    """What the scene shows, for people who cannot see it."""
    view: View
    axes: Sequence[Axis] = ()

    def to_html(self, position: Mapping[str, float] | None = None) -> str:
        """A whole page, opening at `position`, such as {"step": 40}."""
        return standalone.page(
            self.description, self.parcels, self._frames(position), self.needs_plotly
        )

    def save(self, path: str | PathLike[str], position: Mapping[str, float] | None = None) -> Path:
        """Writes `to_html` to a file, and gives its path."""
        file = Path(path).expanduser()
        if file.suffix.lower() not in (".html", ".htm"):
            raise InputError(
                "An animation is saved as a web page, so its file name must end in .html. "
                "For a still picture, press the player's button “Save as PNG”."
            )
        file.write_text(self.to_html(position), encoding="utf-8")
        return file

    def readouts(self, position: Mapping[str, float] | None = None) -> dict[str, str]:
        """Every named number and caption, as the player shows it at `position`."""
        frames = self._frames(position)
        found: dict[str, str] = {}
        for view in leaves(self.view):
            if isinstance(view, Stats):
                found |= {r.name: str(self._at(r.value, frames)) for r in view.readouts}
            elif isinstance(view, Caption):
                found[view.name] = str(self._at(view.text, frames))
            elif isinstance(view, Table) and view.names is not None:
                cells = map(str, np.ravel(self._at(view.cells, frames)))
                found |= dict(zip(np.ravel(view.names).tolist(), cells, strict=True))
        return found

    def _repr_html_(self) -> str:
        return self._in_a_frame(zoom=1)

    def _mime_(self) -> tuple[str, str]:
        """For marimo, which cuts off an output that is taller than 610 pixels."""
        return "text/html", self._in_a_frame(zoom=0.88)

    def _in_a_frame(self, zoom: float) -> str:
        return (
            f'<iframe title="{escape(self.description)}" srcdoc="{escape(self.to_html())}" '
            f'data-mlviz-zoom="{zoom}" style="width: 100%; height: 640px; border: 0"></iframe>'
        )

    def __repr__(self) -> str:
        """Short, since a notebook saves it beside the picture."""
        return f"<mlviz.Animation: {self.description}>"

    def at(self, position: Mapping[str, float]) -> "Animation":
        """The same scene, opening at `position`."""
        axes = [replace(axis, start=position.get(axis.key, axis.start)) for axis in self.axes]
        moved = replace(self, axes=axes)
        vars(moved)["parcels"] = self.parcels  # a packed scene has its marks nowhere else
        return moved

    def with_captions(self, captions: Sequence[Caption]) -> "Animation":
        """The same scene with lines of text below it. It must not be packed yet."""
        return replace(self, view=Column([self.view, *captions]))

    def packed(self) -> "Animation":
        """The same scene in a fraction of the memory: its marks are in its parcels alone."""
        packed = replace(self, view=_without_marks(self.view))
        vars(packed)["parcels"] = self.parcels
        return packed

    def holding(self, shared: Shared) -> "Animation":
        """`packed`, with this array in the place of its stand-in."""
        whole, real = self.packed(), shared.parcel
        vars(whole)["parcels"] = [real if p.digest == real.digest else p for p in self.parcels]
        return whole

    @cached_property
    def parcels(self) -> list[wire.Parcel]:
        return wire.pack(self)

    @cached_property
    def needs_plotly(self) -> bool:
        panels = (view for view in leaves(self.view) if isinstance(view, Panel))
        return not all(is_plain(trace) for panel in panels for trace in panel.traces)

    def _frames(self, position: Mapping[str, float] | None) -> list[int]:
        return [axis.frame((position or {}).get(axis.key)) for axis in self.axes]

    def _at(self, value: object, frames: list[int]) -> np.ndarray:
        if not isinstance(value, Moving):
            return np.asarray(value)
        values = value.values
        for axis in value.along:
            last = max(1, np.size(self.axes[axis].values) - 1)
            values = values[int(frames[axis] * (len(values) - 1) / last + 0.5)]
        return np.asarray(values)


def _without_marks(view: View) -> View:
    if isinstance(view, Row | Column):
        return replace(view, views=[_without_marks(part) for part in view.views])
    return replace(view, marks=()) if isinstance(view, Panel | Space) else view


def leaves(view: View) -> Iterator[View]:
    if isinstance(view, Row | Column):
        for part in view.views:
            yield from leaves(part)
    else:
        yield view
