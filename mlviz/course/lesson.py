"""A lesson is a value: its scenes, and the prose in its folder."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, Generic, TypeAlias, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from mlviz.course import prose, tour
from mlviz.course.items import PICTURE, Item, with_folds_joined
from mlviz.course.links import Change
from mlviz.figures.animation import Animation

S = TypeVar("S")

_MOST_POINTS = 4000


@dataclass(frozen=True)
class Gesture:
    points: np.ndarray
    """(n, 2) in the panel's data coordinates: a click, a stroke, or all of a handle's grips."""
    picked: tuple[int, ...] = ()
    """Rows of the panel's pickable points that were clicked or enclosed."""

    @classmethod
    def of(cls, points: ArrayLike, picked: Iterable[int] = ()) -> "Gesture":
        """A very long stroke is thinned."""
        pairs = np.array(points, dtype=float).reshape(-1, 2)
        return cls(pairs[:: 1 + (len(pairs) - 1) // _MOST_POINTS or 1], tuple(map(int, picked)))


@dataclass(frozen=True)
class Moment(Generic[S]):
    """A scene as it stands: its settings, its picture, and where the player last stopped."""

    settings: S
    animation: Animation
    position: Mapping[str, float]
    link: Mapping[str, str]
    field_controls: Mapping[str, Sequence[Item]]

    def readouts(self, **position: float) -> dict[str, str]:
        """The picture's numbers where the player stands, or with some axes elsewhere."""
        return self.animation.readouts({**self.position, **position})

    def controls(self, *fields: str) -> list[Item]:
        """The controls of some fields of the settings, or of all."""
        wanted = fields or self.field_controls
        return with_folds_joined(item for name in wanted for item in self.field_controls[name])


Handler: TypeAlias = Callable[[Moment[Any], Gesture], Change | None]


@dataclass(frozen=True)
class NoSettings:
    pass


@dataclass(frozen=True)
class Scene(Generic[S]):
    """`draw` turns an instance of the dataclass `settings` into the picture.

    It raises InputError for whatever cannot give one, and the host shows that message.
    """

    key: str
    label: str
    instruction: str | Callable[[S], str]
    settings: type[S]
    draw: Callable[[S], Animation]
    snippet: Callable[[Moment[S]], str]
    """Python that reproduces the picture. It prints lines of "readout name: value as shown"."""
    on: Mapping[str, Handler] = field(default_factory=dict)
    """What a gesture changes, by the name of its handle."""
    sidebar: Callable[[Moment[S]], Sequence[Item]] = Moment.controls
    main: Callable[[Moment[S]], Sequence[Item]] = lambda now: [PICTURE]


@dataclass(frozen=True)
class Lesson:
    """`file` is the lesson's `__file__`. Its Markdown files are beside it."""

    file: str
    scenes: Sequence[Scene[Any]]
    code: Sequence[Callable[..., Any]] | Callable[[Moment[Any]], Sequence[Callable[..., Any]]]
    """The functions whose source the tab "The code" shows."""
    facts: Mapping[str, Callable[[Moment[Any]], object]] = field(default_factory=dict)
    """What the prose quotes besides readouts and settings. Each is worked out only if quoted."""
    own_call: str = ""
    """Markdown that ends the sentence “With your own data, call …”."""
    lecture: dict[str, tour.Step] | None = None
    """The steps of a lecture that shows this lesson. They take the place of its own."""

    @property
    def slug(self) -> str:
        return Path(self.file).parent.name

    @cached_property
    def maths(self) -> str:
        return self._read("maths.md")

    @cached_property
    def experiments(self) -> dict[str, prose.Experiment]:
        return prose.experiments(self._read("experiments.md"))

    @cached_property
    def steps(self) -> dict[str, tour.Step]:
        """The tour's steps, and then the questions."""
        return self.lecture or tour.steps(self._read("tour.md"), self._read("check.md"))

    def _read(self, name: str) -> str:
        path = Path(self.file).with_name(name)
        return path.read_text(encoding="utf-8") if path.exists() else ""
