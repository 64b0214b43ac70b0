"""Reads the steps of a tour from Markdown. docs/tours.md gives the format."""

import operator
import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from urllib.parse import parse_qsl

from mlviz.course import markup, sections
from mlviz.course.faults import Fault, quoted
from mlviz.course.sections import Section, joined

KEY = "tour"
"""The query key that names a step."""
QUESTION = "q"
"""Begins the id of a question. The other steps are numbered from 1."""

_CONDITION = re.compile(r"([\w-]+) *(>=|<=|>|<|=) *([^<>= ][^<>=]*)")
_NUMBER = re.compile(r"-?\d*\.?\d+(e[-+]?\d+)?")
_RELATIONS = {">=": operator.ge, "<=": operator.le, ">": operator.gt, "<": operator.lt}


@dataclass(frozen=True)
class Condition:
    """Compares a readout as it is shown, so 98% is 98. player/goal.js does the same."""

    name: str
    relation: str
    value: str

    def holds(self, readouts: Mapping[str, str]) -> bool:
        shown = readouts.get(self.name, "")
        found, wanted = _number(shown), _number(self.value)
        if found is None or wanted is None:
            return self.relation == "=" and shown == self.value
        return _RELATIONS.get(self.relation, operator.eq)(found, wanted)


@dataclass(frozen=True)
class Answer:
    text: str
    reason: str
    is_right: bool


@dataclass(frozen=True)
class Step:
    id: str
    title: str
    words: str
    """With a goal or answers, the last paragraph is the task or the question."""
    stretch: str
    """The id of the step whose view this one continues. Within a stretch no server is needed."""
    query: Mapping[str, str]
    """The view, with the position that the stretch has come to."""
    at: Mapping[str, str] = field(default_factory=dict)
    show: tuple[str, ...] = ()
    """Panels, numbers, captions and tables. With none named, all show."""
    hide: tuple[str, ...] = ()
    reveal: tuple[str, ...] = ()
    """Hidden until the student has answered, or met the goal."""
    controls: tuple[str, ...] = ()
    play: str | None = None
    """The live axis that plays once the student has answered."""
    goal: tuple[Condition, ...] = ()
    solution: Mapping[str, str] = field(default_factory=dict)
    """Settings that meet a goal which the live axes alone cannot. Only tests read it."""
    answers: tuple[Answer, ...] = ()
    outcome: str = ""
    """Shown once the step is done."""
    is_lab: bool = False
    """The tour's last step, which shows the student's own settings and all of the picture."""
    slug: str = ""
    """In a lecture, the lesson of the view. It is empty for words alone."""
    notes: str | None = None
    """What the speaker alone sees. None in a lesson's tour, which has no speaker."""

    @cached_property
    def templates(self) -> dict[str, markup.Template]:
        """Each of its texts as HTML. They are kept here, so that a lecture's end with it."""
        texts = [self.words, self.outcome, *(answer.reason for answer in self.answers)]
        without_terms = [self.notes or "", *(answer.text for answer in self.answers)]
        found = {text: markup.template(text) for text in texts}
        return found | {text: markup.template(text, links_terms=False) for text in without_terms}

    def link(self, query: Mapping[str, str]) -> dict[str, str]:
        """This step's link, which holds only what differs from its view."""
        changed = {key: text for key, text in query.items() if self.query.get(key) != text}
        return {KEY: self.id} | changed


def steps(tour: str, check: str) -> dict[str, Step]:
    """A lesson's tour and then its questions, by id."""
    guided = _parse(tour, "")
    if guided:
        guided[-1] = replace(guided[-1], stretch=guided[-1].id, query={}, is_lab=True)
    return {step.id: step for step in [*guided, *_parse(check, QUESTION)]}


def step(id: str, section: Section, before: Step | None) -> Step:
    def names(key: str) -> tuple[str, ...]:
        return tuple(name.strip() for name in section.value(key).split(",") if name.strip())

    def settings(key: str) -> dict[str, str]:
        return query(section.value(key).rpartition("?")[2], section.line(key))

    stretch, view = id, settings("view") if "?" in section.value("view") else {}
    if before and "view" not in section.fields:
        stretch, view = before.stretch, dict(before.query)
    goal = filter(None, section.value("goal").split(" and "))
    return Step(
        id,
        section.heading.text,
        joined(section.words),
        stretch,
        view | settings("at"),
        settings("at"),
        names("show"),
        names("hide"),
        names("reveal"),
        names("controls"),
        section.value("play") or None,
        tuple(_condition(text, section.line("goal")) for text in goal),
        settings("solution"),
        tuple(
            Answer(text.text, " ".join(joined(reason).split()), is_right)
            for is_right, (text, *reason) in section.answers
        ),
        joined(section.outcome),
    )


def query(text: str, line: int) -> dict[str, str]:
    for pair in text.split("&"):
        if pair and "=" not in pair:
            remedy = "Write each as name=value, with & between them."
            raise Fault(line, f"{quoted(pair)} is not a setting with a value. {remedy}")
    return {key.strip(): value.strip() for key, value in parse_qsl(text, keep_blank_values=True)}


def _parse(markdown: str, prefix: str) -> list[Step]:
    found: list[Step] = []
    for number, section in enumerate(sections.split(markdown)[1], start=1):
        found.append(step(f"{prefix}{number}", section, found[-1] if found else None))
    return found


def _condition(text: str, line: int) -> Condition:
    found = _CONDITION.fullmatch(text.strip())
    if found is None or (found[2] != "=" and _number(found[3]) is None):
        remedy = "Write it like “recall >= 98%”, with “and” between two conditions."
        raise Fault(line, f"The goal {quoted(text)} cannot be read. {remedy}")
    return Condition(*found.groups())


def _number(text: str) -> float | None:
    found = _NUMBER.search(text.replace("−", "-").replace(",", ""))
    return float(found[0]) if found else None
