"""A lecture: a tour whose steps come from any lesson. docs/teaching.md gives the format."""

import hashlib
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from mlviz.course import _saved_text, catalogue, faults, sections, tour
from mlviz.course.faults import Fault, quoted
from mlviz.course.lesson import Lesson
from mlviz.course.render import View, render
from mlviz.course.sections import Section
from mlviz.course.tour import Step
from mlviz.errors import InputError

MOST_BYTES = 2**20
PLAN = "plan"
"""The query key that names a lecture."""
FILE_VARIABLE = "MLVIZ_LECTURE"
"""How `mlviz lecture` tells the app of its file."""
EXAMPLE = """\
# My first lecture

## What is a good test?
A test should find the sick, and leave the healthy alone.
notes: Only you see these words, in a second window.

## Miss fewer
view: /thresholds?source=cancer&threshold=0.5
show: scores, recall
This test misses {fn} cancers. Drag the line to the left."""

_UNTITLED = "A lecture"
_SLUGS = [page.slug for page in catalogue.LESSONS]
_MOST_WEIGHT = 200_000
_PICTURE_FIELDS = ("at", "show", "hide", "reveal", "controls", "play", "goal")
_NUMBER = re.compile(r"-?[0-9]{0,20}\.?[0-9]{1,20}(e[-+]?[0-9]{1,2})?")
# A wide format would fill the memory with spaces.
_FORMAT = re.compile(r"\+?,?(\.\d)?[defg%]?")
# What a host or a mail program adds to a link.
_FOREIGN_KEY = re.compile(r"tour|present|frame|embed|embed_options|utm_\w+|fbclid|gclid")


@dataclass(frozen=True, eq=False)
class Lecture:
    title: str
    steps: dict[str, Step]
    sections: dict[str, Section] = field(repr=False)
    """Where each step stands in the file."""
    load: Callable[[str], Lesson] = field(repr=False)
    digest: str

    def lesson(self, step_id: str) -> Lesson:
        """The step's lesson, with this lecture as its tour. Words alone have no scene."""
        slug = self.steps[step_id].slug
        return replace(self.load(slug) if slug else Lesson("", [], []), lecture=self.steps)

    def view(
        self,
        step_id: str,
        query: Mapping[str, object] | None = None,
        uploads: Mapping[str, Any] | None = None,
    ) -> View:
        """`query` holds what has been changed since the step opened."""
        return render(self.lesson(step_id), {**(query or {}), tour.KEY: step_id}, uploads)


def content_of(file: Path) -> bytes:
    """Of a file that is too large, just enough for `read` to refuse it."""
    try:
        with file.open("rb") as opened:
            return opened.read(MOST_BYTES + 1)
    except OSError as error:
        raise InputError(
            f"The file cannot be opened ({error.strerror}). Check its name."
        ) from error


def read(content: bytes, load: Callable[[str], Lesson]) -> Lecture:
    """Finds the faults that show without drawing a picture. `lecture_check` finds the others."""
    if len(content) > MOST_BYTES:
        raise InputError("A lecture holds at most 1 MB. Split this one into several files.")
    title, found = sections.split(_saved_text.decode(content))
    if not found:
        raise Fault(1, "The file has no steps. Begin each step with a line like “## A heading”.")
    steps: list[Step] = []
    weight = 0
    for number, section in enumerate(found, start=1):
        steps.append(_step(str(number), section, steps[-1] if steps else None, load))
        _check_fields(steps[-1], section)
        weight += _check_words(steps[-1], section)
        if weight > _MOST_WEIGHT:
            remedy = "Move the steps from here on to a second file."
            raise Fault(section.heading.number, f"These are too many marks and formulas. {remedy}")
    by_id = {step.id: step for step in steps}
    places, digest = dict(zip(by_id, found, strict=True)), hashlib.sha256(content).hexdigest()[:16]
    return Lecture(title or _UNTITLED, by_id, places, load, digest)


def _step(id: str, section: Section, before: Step | None, load: Callable[[str], Lesson]) -> Step:
    step = replace(tour.step(id, section, before), notes=sections.joined(section.notes))
    slug = before.slug if before else ""
    if "view" not in section.fields:
        return replace(step, slug=slug)
    line, link = section.line("view"), _bare(section.value("view"))
    if link.lower() == "none":
        return replace(step, query={})
    slug = _lesson_of(link, line, slug)
    query = settings_of(section)
    if (wanted := _query_of(section).get(tour.KEY)) is not None:
        offered = load(slug).steps
        if wanted not in offered:
            remedy = f"Choose from {faults.listed(offered)}."
            raise Fault(line, f"The tour of {slug} has no step {quoted(wanted)}. {remedy}")
        query = {**offered[wanted].query, **query}
        step = _dressed_as(step, section, offered[wanted])
    return replace(step, slug=slug, query=query | dict(step.at))


def settings_of(section: Section) -> dict[str, str]:
    """Those that the step's link itself gives."""
    query = _query_of(section)
    return {key: text for key, text in query.items() if not _FOREIGN_KEY.fullmatch(key)}


def _query_of(section: Section) -> dict[str, str]:
    return tour.query(_bare(section.value("view")).partition("?")[2], section.line("view"))


def _dressed_as(step: Step, section: Section, original: Step) -> Step:
    """A tour's step shows only some of its picture, and so does a link to it."""
    if "show" in section.fields:
        return step
    kept = [name for name in ("show", "hide", "controls") if name not in section.fields]
    return replace(step, **{name: getattr(original, name) for name in kept})


def _bare(link: str) -> str:
    """Without the brackets that editors put around a pasted link."""
    return link.rpartition("](")[2].strip("<>()`'\" ").partition("#")[0].replace("&amp;", "&")


def _lesson_of(link: str, line: int, before: str) -> str:
    """The last name in the path, whatever host or folder stands before it."""
    address = re.sub(r"^\w+://[^/]*", "", link.partition("?")[0])
    path = unquote(address).removesuffix("index.html").strip("/")
    slug = path.rpartition("/")[2] or (before if link.startswith("?") else "")
    if not slug:
        remedy = "Write a link like “/thresholds?source=cancer”, or “none” for words alone."
        raise Fault(line, f"This view names no lesson. {remedy}")
    if slug not in _SLUGS:
        raise Fault(line, f"There is no lesson {quoted(slug)}. {faults.choose(slug, _SLUGS)}")
    return slug


def _check_fields(step: Step, section: Section) -> None:
    for name in _PICTURE_FIELDS:
        if name in section.fields and not step.slug:
            remedy = "Give the step a line like “view: /thresholds”, or take this line out."
            raise Fault(section.line(name), f"“{name}:” needs a picture. {remedy}")
    for key, text in step.at.items():
        if not _NUMBER.fullmatch(text):
            remedy = "Give a number, as in “at: step=0”."
            raise Fault(section.line("at"), f"{quoted(key)} cannot be at {quoted(text)}. {remedy}")
    if step.answers and not any(answer.is_right for answer in step.answers):
        line = section.answers[0][1][0].number
        raise Fault(line, "No answer is right. Mark the right one with “- [x]”.")


def _check_words(step: Step, section: Section) -> int:
    """Gives their weight."""
    try:
        templates = step.templates.values()
    except InputError as error:
        raise Fault(section.heading.number, str(error)) from None
    for template in templates:
        for text, complaint in template.complaints:
            raise Fault(section.line_of(text), complaint)
        for written, place in template.places:
            if not step.slug:
                cause = f"{quoted(written)} quotes a number, and this step has no picture."
                remedy = r"Give the step a view. To show a brace, write \{."
                raise Fault(section.line_of(written), f"{cause} {remedy}")
            if not _FORMAT.fullmatch(place.format):
                cause = f"The format of {quoted(written)} cannot be read."
                remedy = r"Use one like :.2f, :g or :.0%. To show a brace, write \{."
                raise Fault(section.line_of(written), f"{cause} {remedy}")
    return sum(template.weight for template in templates)
