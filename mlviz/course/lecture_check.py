"""Finds the faults of a lecture that show only once a step's picture has been drawn."""

import math
from collections.abc import Collection, Iterator, Mapping
from numbers import Real
from typing import Any

from mlviz.course import faults, items, links, script
from mlviz.course.faults import Fault, quoted
from mlviz.course.lecture import Lecture, settings_of
from mlviz.course.prose import Place
from mlviz.course.render import View
from mlviz.course.sections import Section
from mlviz.course.tour import Step
from mlviz.drawing import wire
from mlviz.figures.animation import Animation, Axis

_AS_TEXT = r"To show a brace, write \{."


def stretches(lecture: Lecture) -> list[str]:
    """The steps that bring a picture of their own."""
    return [step.id for step in lecture.steps.values() if step.slug and step.stretch == step.id]


def check(lecture: Lecture, stretch: str) -> None:
    """Raises the first fault among the steps that share a view."""
    view = lecture.view(stretch)
    _check_view(view, lecture.sections[stretch])
    assert view.animation
    axes = {axis.key: axis for axis in view.animation.axes}
    panels, parts = _names(view.animation)
    numbers = view.readouts().keys() | axes.keys()
    controls = set(filter(None, map(items.name_of, items.walk([*view.sidebar, *view.main]))))
    anything = panels | parts | axes.keys() | {"stops"}
    for step in view.stretch:
        section = lecture.sections[step.id]
        _check_position(step.at, axes, section.line("at"))
        for field, wanted, kind, names in [
            ("show", step.show, "panel or number", panels),
            ("hide", step.hide, "part", anything),
            ("reveal", step.reveal, "part", anything),
            ("controls", step.controls, "control", controls),
            ("play", [step.play] if step.play else [], "live axis", axes),
            ("goal", [condition.name for condition in step.goal], "number", numbers),
        ]:
            for name in wanted if field in section.fields else ():
                _require(name, names, kind, section.line(field))
        _check_words(view, step, section, axes, numbers)


def _require(name: str, names: Collection[str], kind: str, line: int, more: str = "") -> None:
    if name not in names:
        remedy = f"{faults.choose(name, names)} {more}".strip()
        raise Fault(line, f"This view has no {kind} {quoted(name)}. {remedy}")


def _check_view(view: View, section: Section) -> None:
    line, asked, given = section.line("view"), view.form.asked, settings_of(section)
    axes = {axis.key: axis for axis in view.animation.axes} if view.animation else {}
    _check_position({key: text for key, text in given.items() if key in axes}, axes, line)
    for key, text in given.items():
        if links.names_upload(key, text):
            remedy = f"Take {quoted(key)} out of the link."
            raise Fault(line, f"A lecture cannot hold a table or a photo of your own. {remedy}")
        try:
            if key in asked:
                asked[key].parse(text)
        except (ValueError, OverflowError):
            remedy = f"Its values are: {asked[key].describe().replace('`', '')}."
            raise Fault(line, f"The setting {key} cannot be {quoted(text)}. {remedy}") from None
    if view.problem:
        raise Fault(line, f"This view gives no picture. {view.problem}")
    usable = [key for key in asked if not key.startswith(links.MEMORY)]
    for key in given:
        _require(key, usable, "setting", line)


def _check_position(position: Mapping[str, str], axes: Mapping[str, Axis], line: int) -> None:
    for key, text in position.items():
        _require(key, axes, "live axis", line)
        low, high = axes[key].value(0), axes[key].value(-1)
        try:
            value = float(text)
        except ValueError:
            value = math.nan
        if not low - 1e-9 <= value <= high + 1e-9:
            remedy = f"Give a number from {low:g} to {high:g}."
            raise Fault(line, f"The live axis {key} cannot be at {quoted(text)}. {remedy}")


def _names(animation: Animation) -> tuple[set[str], set[str]]:
    """Of the views and numbers, and of what is drawn inside a view."""

    def walk(part: dict[str, Any], kinds: list[str]) -> Iterator[str]:
        yield part.get("name") or ""
        for kind in kinds:
            for inner in part.get(kind) or ():
                yield from walk(inner, kinds)

    tree, outer = wire.tree(animation.parcels[0])["view"], ["views", "readouts"]
    panels = set(walk(tree, outer)) - {""}
    return panels, set(walk(tree, [*outer, "marks", "handles", "legend"])) - panels - {""}


def _check_words(
    view: View, step: Step, section: Section, axes: Mapping[str, Axis], numbers: Collection[str]
) -> None:
    readouts = view.readouts()
    for template in step.templates.values():
        for name in template.braced:
            if name in numbers:
                remedy = f"Write {{{name}}} to quote that number. {_AS_TEXT}"
                raise Fault(section.line_of(f"{{{name}"), f"A brace is not complete. {remedy}")
        for written, place in template.places:
            line = section.line_of(written)
            if place.name == "settings" or place.name in view.lesson.facts:
                _check_fact(view, place, written, line)
                continue
            names = readouts if place.position else numbers
            _require(place.name, names, "number", line, _AS_TEXT)
            if place.part or place.format:
                remedy = f"It reads as it does in the picture, so write just {{{place.name}}}."
                raise Fault(line, f"{quoted(written)} takes no format and no part. {remedy}")
            for key, text in place.position.items():
                _require(key, axes, "live axis", line)
                _check_position({} if text == "end" else {key: text}, axes, line)


def _check_fact(view: View, place: Place, written: str, line: int) -> None:
    if place.name == "settings":
        assert view.now
        settings = vars(view.now.settings).items()
        plain = [name for name, value in settings if isinstance(value, str | Real)]
        _require(place.part or "", plain, "setting to quote called", line)
    try:
        value = view.look_up(place)
    except script.UNAVAILABLE:
        value = None
    if place.position or not isinstance(value, str | Real):
        remedy = f"Quote one of the picture's numbers instead. {_AS_TEXT}"
        raise Fault(line, f"This view has no value for {quoted(written)}. {remedy}")
    try:
        format(value, place.format)
    except ValueError:
        remedy = "Take the format out, or use one like :.2f for a number."
        raise Fault(line, f"The format of {quoted(written)} does not suit it. {remedy}") from None
