"""Says what a lesson shows for a query. The same arguments always give the same view."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from textwrap import dedent
from typing import Any, TypeVar
from urllib.parse import parse_qsl

from mlviz.course import glossary, kinds, prose, text
from mlviz.course.form import Form
from mlviz.course.items import Control, Item, Text, walk, with_folds_joined
from mlviz.course.lesson import Gesture, Lesson, Moment, Scene
from mlviz.course.links import Change, as_text
from mlviz.errors import InputError
from mlviz.figures.animation import Animation, Axis

T = TypeVar("T")


@dataclass(frozen=True)
class View:
    """All that a page shows. With a `problem` there are controls, but no picture and no notes."""

    lesson: Lesson
    scene: Scene[Any]
    form: Form
    selector: Control | None
    """Chooses the scene, where there are several."""
    instruction: str
    sidebar: Sequence[Item]
    main: Sequence[Item]
    now: Moment[Any] | None
    problem: str | None

    @property
    def animation(self) -> Animation | None:
        return self.now.animation if self.now else None

    @property
    def link(self) -> dict[str, str]:
        """The canonical query: the settings that were given and are in use, in order."""
        return _link(self.form)

    def readouts(self, **position: float) -> dict[str, str]:
        return self._moment.readouts(**position)

    def items(self, kind: type[T]) -> list[T]:
        """All the items of one kind, such as the controls."""
        everything = walk([*filter(None, [self.selector]), *self.sidebar, *self.main])
        return [item for item in everything if isinstance(item, kind)]

    def maths(self) -> str:
        return glossary.link_terms(text.with_formula_blocks(self._fill(self.lesson.maths)))

    def source(self) -> str:
        code = self.lesson.code
        functions = code(self._moment) if callable(code) else code
        return "\n\n".join(dedent(inspect.getsource(function)) for function in functions)

    def snippet(self) -> str:
        return text.join(self.scene.snippet(self._moment))

    def outcome(self, title: str) -> str:
        """It is true only while the experiment's settings are in force."""
        return self._fill(self.lesson.experiments[title].outcome)

    def opening(self, title: str) -> dict[str, str]:
        """The query that an experiment starts from."""
        experiment = self.lesson.experiments[title]
        kept = {key: self.form.query[key] for key in experiment.keeps if key in self.form.query}
        return kept | dict(parse_qsl(self._fill(experiment.view), keep_blank_values=True))

    def respond(self, handle: str, gesture: Gesture) -> Change | None:
        """Raises InputError for a gesture that deserves a word of advice."""
        handler = self.scene.on.get(handle)
        return handler(self.now, gesture) if handler and self.now else None

    def moved(self, query: Mapping[str, str]) -> "View":
        """This view with another query, as the player and its gestures make. It is not redrawn."""
        return _render(self.lesson, Form(query, self.form.uploads), self)

    @property
    def _moment(self) -> Moment[Any]:
        if self.now is None:
            raise InputError(self.problem)
        return self.now

    def _fill(self, markdown: str) -> str:
        """Needs a picture only if the text has a placeholder."""
        facts = {"settings": lambda now: vars(now.settings), **self.lesson.facts}
        fact: Callable[[str], Any] = cache(lambda name: facts[name](self._moment))

        def look_up(place: prose.Place) -> object:
            if place.name in facts:
                return fact(place.name)[place.part] if place.part else fact(place.name)
            now = self._moment
            axes = {axis.key: axis for axis in now.animation.axes}
            position = {
                key: axes[key].value(-1) if value == "end" else float(value)
                for key, value in place.position.items()
            }
            return now.readouts(**position)[place.name]

        return prose.fill(markdown, look_up)


def render(
    lesson: Lesson,
    query: Mapping[str, object] | None = None,
    uploads: Mapping[str, Any] | None = None,
) -> View:
    """`uploads` holds what no link can, by slot: a visitor's tables, photo and finished UMAP."""
    texts = {key: as_text(value) for key, value in (query or {}).items()}
    return _render(lesson, Form(texts, uploads or {}), None)


def choose_scene(lesson: Lesson, form: Form) -> tuple[Scene[Any], Control | None]:
    first, *others = lesson.scenes
    if not others:
        return first, None
    labels = {scene.key: scene.label for scene in lesson.scenes}
    controls: list[Any] = []
    with form.collecting(controls):
        key: Any = form.ask(kinds.Choice("Scene", first.key, labels, "buttons"), "scene")
    selector = replace(controls[0], hides_label=True)
    return next(scene for scene in lesson.scenes if scene.key == key), selector


def _render(lesson: Lesson, form: Form, drawn: View | None) -> View:
    scene, selector = choose_scene(lesson, form)
    instruction = scene.instruction if isinstance(scene.instruction, str) else ""
    try:
        settings = form.fill(scene.settings)
        if callable(scene.instruction):
            instruction = scene.instruction(settings)
        is_drawn = drawn and drawn.scene is scene
        animation = (drawn and is_drawn and drawn.animation) or scene.draw(settings)
        position = {axis.key: read_position(form, axis) for axis in animation.axes}
        now = Moment(settings, animation, position, _link(form), form.controls)
        sidebar, main = scene.sidebar(now), [*form.notices, *scene.main(now)]
    except InputError as error:
        sidebar = with_folds_joined(item for items in form.controls.values() for item in items)
        main = [*form.notices, Text(text.plain(error), "warning", "info")]
        return View(lesson, scene, form, selector, instruction, sidebar, main, None, str(error))
    return View(lesson, scene, form, selector, instruction, sidebar, main, now, None)


def read_position(form: Form, axis: Axis) -> float:
    def parse(written: str) -> float:
        value = kinds.within(float(written), axis.value(0) - 1e-9, axis.value(-1) + 1e-9)
        return axis.value(axis.frame(value))

    live: Any = kinds.Stored(axis.label, axis.value(axis.frame()), "The live axis", parse)
    return form.ask(live, axis.key)


def _link(form: Form) -> dict[str, str]:
    return {key: form.query[key] for key in sorted(form.asked) if key in form.query}
