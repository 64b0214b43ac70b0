"""Cuts a tour or a lecture into the parts of its steps, and keeps each part's line number."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from difflib import get_close_matches

from mlviz.course.faults import Fault, listed, quoted

FIELDS = ("view", "at", "show", "hide", "reveal", "controls", "play", "goal", "solution", "notes")
MOST_STEPS = 300
_MOST_LINES, _MOST_ANSWERS, _LONGEST_HEADING = 50_000, 12, 300

_FENCE = re.compile(r" {0,3}(`{3,}(?=[^`]*$)|~{3,})")
_HEADING = re.compile(r" {0,3}(#{1,2})(?:[ \t]+(.*)|$)|(##)([^\W\d_].*)")
_FIELD = re.compile(r"([A-Za-z]{2,12}) ?:(?!//)[ \t]*(.*)")
_ANSWER = re.compile(r"[-*+] \[([ xX])\] +(.*)")


@dataclass(frozen=True)
class Line:
    number: int
    text: str
    is_code: bool = False


@dataclass
class Section:
    heading: Line
    fields: dict[str, Line] = field(default_factory=dict)
    """Each field's value, on the line of its name. The lines of the notes are in `notes`."""
    words: list[Line] = field(default_factory=list)
    answers: list[tuple[bool, list[Line]]] = field(default_factory=list)
    """Whether each is right, and its own line with those of its reason."""
    outcome: list[Line] = field(default_factory=list)
    notes: list[Line] = field(default_factory=list)

    def value(self, name: str) -> str:
        return self.fields[name].text if name in self.fields else ""

    def line(self, name: str) -> int:
        return self.fields.get(name, self.heading).number

    def line_of(self, text: str) -> int:
        """Where a piece of the step's words begins."""
        answers = [line for _, lines in self.answers for line in lines]
        lines = [*self.words, *answers, *self.outcome, *self.notes]
        wanted = text.partition("\n")[0].strip()
        found = (line for line in lines if wanted in line.text and not line.is_code)
        return next(found, self.heading).number


def joined(lines: list[Line]) -> str:
    return "\n".join(line.text for line in lines).strip()


def split(markdown: str) -> tuple[str, list[Section]]:
    """The title, and the steps. Words before the first step belong to neither."""
    title, bodies = "", list[tuple[Line, list[Line]]]()
    for line in _lines(markdown):
        found = None if line.is_code else _HEADING.fullmatch(line.text.rstrip())
        if found is None:
            if bodies:
                bodies[-1][1].append(line)
            elif not line.is_code and _field_name(line) in FIELDS:
                raise Fault(line.number, "This belongs to no step. Put “## A heading” above it.")
            continue
        heading = Line(line.number, (found[2] or "").strip())
        if not heading.text:
            raise Fault(line.number, "A step begins with ##, a space and then its heading.")
        if len(heading.text) > _LONGEST_HEADING:
            raise Fault(
                line.number, "This heading is too long. Move most of it to the words below."
            )
        if found[1] == "##":
            bodies.append((heading, []))
        elif title or bodies:
            remedy = "Only the title, at the top, has a single #. Begin a step with ##."
            raise Fault(line.number, remedy)
        else:
            title = heading.text
        if len(bodies) > MOST_STEPS:
            remedy = f"A lecture has at most {MOST_STEPS} steps. Move the rest to a second file."
            raise Fault(line.number, remedy)
    return title, [_section(*body) for body in bodies]


def _lines(markdown: str) -> Iterator[Line]:
    fence: Line | None = None
    was_blank, count = False, 0
    for number, text in enumerate(markdown.split("\n"), start=1):
        found = _FENCE.match(text)
        # Other slide makers part their slides with a rule.
        text = "" if text.rstrip() == "---" and not fence else text
        if fence or text.strip() or not was_blank:
            yield Line(number, text, bool(fence or found))
            count += 1
        if count > _MOST_LINES:
            raise Fault(number, f"A lecture has at most {_MOST_LINES:,} lines. Split it in two.")
        was_blank = not text.strip()
        if found and not fence:
            fence = Line(number, found[1])
        elif found and fence and found[1].startswith(fence.text) and text.strip() == found[1]:
            fence = None
    if fence:
        remedy = f"This block of code never ends. Close it with a line of {fence.text[:9]}."
        raise Fault(fence.number, remedy)


def _section(heading: Line, body: list[Line]) -> Section:
    section = Section(heading)
    part, is_in_notes, is_in_code = section.words, False, False
    for line in body:
        text = line.text
        is_in_code = is_in_code and line.is_code
        is_indented = not text[:1].strip()
        if is_in_notes and is_indented and not is_in_code:
            section.notes.append(Line(line.number, text.strip()))
            continue
        is_in_notes = False
        if line.is_code:
            is_in_code = True
            part.append(line)
        elif name := _take_field(section, line):
            is_in_notes = name == "notes"
        elif found := _ANSWER.fullmatch(text):
            if section.outcome:
                raise Fault(line.number, "Move this answer above the words that begin with >.")
            if len(section.answers) == _MOST_ANSWERS:
                raise Fault(line.number, f"Keep at most {_MOST_ANSWERS} answers to a question.")
            part = [Line(line.number, found[2])]
            section.answers.append((found[1] != " ", part))
        elif text.startswith(">"):
            part = section.outcome
            part.append(Line(line.number, text[1:].removeprefix(" ")))
        elif section.answers and not section.outcome and not is_indented:
            remedy = (
                "Indent this line if it explains the answer above, or move it above the answers."
            )
            raise Fault(line.number, remedy)
        elif part or text.strip():
            part.append(line)
    return section


def _field_name(line: Line) -> str:
    found = _FIELD.fullmatch(line.text)
    return found[1] if found else ""


def _take_field(section: Section, line: Line) -> str | None:
    """The field's name, or None for words that merely have a colon, such as “Goal: to learn”."""
    found = _FIELD.fullmatch(line.text.rstrip())
    if found is None:
        return None
    written, value = found.groups()
    name = written.lower()
    latest = max(each.number for each in [section.heading, *section.fields.values()])
    follows_field = bool(section.fields) and line.number == latest + 1
    is_field_like = follows_field or name == "notes" or bool(re.match(r"/|http|none$", value))
    if name in FIELDS and (written == name or is_field_like):
        if name in section.fields:
            remedy = "Join the two, or begin a new step with ##."
            raise Fault(
                line.number, f"This step has “{name}:” on line {section.line(name)}. {remedy}"
            )
        section.fields[name] = Line(line.number, value)
        if name == "notes":
            section.notes.append(section.fields[name])
        return name
    begins_paragraph = not section.words or not section.words[-1].text.strip()
    near = get_close_matches(name, FIELDS, 1, 0.75) if begins_paragraph else []
    if written == name and (near or not section.words):
        fields = near[0] if near else listed(FIELDS, "or")
        remedy = f"Write {fields}. If these are words, begin them with a capital."
        raise Fault(line.number, f"A step has no field {quoted(name)}. {remedy}")
    return None
