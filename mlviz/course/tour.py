"""Reads the steps of a tour from Markdown. docs/tours.md gives the format."""

import operator
import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from urllib.parse import parse_qsl

KEY = "tour"
"""The query key that names a step."""
QUESTION = "q"
"""Begins the id of a question. The other steps are numbered from 1."""

_FIELD = re.compile(r"^(view|at|show|hide|reveal|controls|play|goal|solution): *(.*)\n", re.M)
_ANSWER = re.compile(r"^- \[([ x])\] (.*)\n", re.M)
_CONDITION = re.compile(r"([\w-]+) *(>=|<=|>|<|=) *(.+)")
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


def _parse(markdown: str, prefix: str) -> list[Step]:
    found: list[Step] = []
    for number, section in enumerate(re.split(r"^## ", markdown, flags=re.M)[1:], start=1):
        found.append(_step(f"{prefix}{number}", section, found[-1] if found else None))
    return found


def _step(id: str, section: str, before: Step | None) -> Step:
    title, _, body = section.partition("\n")
    fields = dict(_FIELD.findall(body))
    asking, *outcome = re.split(r"^> ?", _FIELD.sub("", body), flags=re.M)
    words, *parts = _ANSWER.split(asking)
    answers = zip(parts[1::3], parts[2::3], parts[0::3], strict=True)

    def names(key: str) -> tuple[str, ...]:
        return tuple(name.strip() for name in fields.get(key, "").split(",") if name.strip())

    stretch, view = id, _query(fields.get("view", ""))
    if before and "view" not in fields:
        stretch, view = before.stretch, dict(before.query)
    at = _query(fields.get("at", ""))
    return Step(
        id,
        title,
        words.strip(),
        stretch,
        view | at,
        at,
        names("show"),
        names("hide"),
        names("reveal"),
        names("controls"),
        fields.get("play"),
        tuple(map(_condition, filter(None, fields.get("goal", "").split(" and ")))),
        _query(fields.get("solution", "")),
        tuple(Answer(text, " ".join(why.split()), mark == "x") for text, why, mark in answers),
        "".join(outcome).strip(),
    )


def _query(text: str) -> dict[str, str]:
    """Takes a whole link, or just its query."""
    return dict(parse_qsl(text.rpartition("?")[2], keep_blank_values=True))


def _condition(text: str) -> Condition:
    found = _CONDITION.fullmatch(text.strip())
    if found is None:
        raise ValueError(f"The goal “{text}” should read like “recall >= 98%”.")
    return Condition(*found.groups())


def _number(text: str) -> float | None:
    found = _NUMBER.search(text.replace("−", "-").replace(",", ""))
    return float(found[0]) if found else None
