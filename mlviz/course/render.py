"""Says what a lesson shows for a query. The same arguments always give the same view."""

import inspect
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from textwrap import dedent
from typing import Any, TypeVar
from urllib.parse import parse_qsl

from mlviz.course import glossary, kinds, links, prose, text, tour
from mlviz.course.form import Form
from mlviz.course.items import Control, Item, Text, walk, with_folds_joined
from mlviz.course.lesson import Gesture, Lesson, Moment, NoSettings, Scene
from mlviz.course.links import Change, as_text, without_uploads
from mlviz.errors import InputError
from mlviz.figures.animation import Animation, Axis

T = TypeVar("T")

# For a lecture's words alone. It is never drawn.
_NO_SCENE: Scene[Any] = Scene("", "", "", NoSettings, lambda _: NotImplemented, lambda _: "")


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
        return self.step.link(_link(self.form)) if self.step else _link(self.form)

    @property
    def settings_link(self) -> dict[str, str]:
        """The same, but spelling out what a tour's step sets, and without naming the step."""
        return _link(self.form)

    @property
    def step(self) -> tour.Step | None:
        """None in the plain lab."""
        return self.lesson.steps.get(self.form.query.get(tour.KEY, ""))

    @property
    def stretch(self) -> list[tour.Step]:
        """The steps that share this view."""
        wanted = self.step and self.step.stretch
        return [step for step in self.lesson.steps.values() if step.stretch == wanted]

    @property
    def notices(self) -> list[Item]:
        """The messages that stand above the picture."""
        return [item for item in self.main if isinstance(item, Text) and item.style != "caption"]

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

    def call(self) -> str | None:
        """The one call that shows this picture in a notebook; None if it needs an upload."""
        query = _link(self.form)
        if links.without_uploads(query) != query:
            return None
        return links.as_call(self.lesson.slug, query)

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

    def follows_player(self, place: prose.Place) -> bool:
        """Whether the prose quotes a readout where the player stands."""
        return not (place.position or place.name == "settings" or place.name in self.lesson.facts)

    def look_up(self, place: prose.Place) -> object:
        now, name = self._moment, place.name
        if name in self.lesson.facts and name not in self._facts:
            self._facts[name] = self.lesson.facts[name](now)
        if name in self._facts:
            return self._facts[name][place.part] if place.part else self._facts[name]
        axes = {axis.key: axis for axis in now.animation.axes}
        position = {
            key: axes[key].value(-1) if value == "end" else float(value)
            for key, value in place.position.items()
        }
        return now.readouts(**position)[name]

    def respond(self, handle: str, gesture: Gesture) -> Change | None:
        """Raises InputError for a gesture that deserves a word of advice."""
        handler = self.scene.on.get(handle)
        return handler(self.now, gesture) if handler and self.now else None

    def moved(self, query: Mapping[str, str]) -> "View":
        """This view with another query, as the player and its gestures make. It is not redrawn."""
        return _render(self.lesson, Form(query, self.form.uploads), self)

    def portable(self) -> "View":
        """What a link to this view shows to somebody who has none of this visitor's uploads."""
        query = without_uploads(self.form.query)
        if query == self.form.query and not self.form.uploads:
            return self
        return render(self.lesson, query)

    @property
    def _moment(self) -> Moment[Any]:
        if self.now is None:
            raise InputError(self.problem)
        return self.now

    @cached_property
    def _facts(self) -> dict[str, Any]:
        """Those that have been worked out."""
        return {"settings": vars(self._moment.settings)}

    def _fill(self, markdown: str) -> str:
        return prose.fill(markdown, lambda place: format(self.look_up(place), place.format))


def render(
    lesson: Lesson,
    query: Mapping[str, object] | None = None,
    uploads: Mapping[str, Any] | None = None,
) -> View:
    """`uploads` holds what no link can, by slot: a visitor's tables, photo and finished UMAP."""
    texts = {key: as_text(value) for key, value in (query or {}).items()}
    if step := lesson.steps.get(texts.get(tour.KEY, "")):
        texts = {**step.query, **texts}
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
    if not lesson.scenes:
        return View(lesson, _NO_SCENE, form, None, "", [], [], None, None)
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
