"""Reads a lesson's Markdown files, and puts the current numbers into them.

docs/architecture.md gives the format of each file.
"""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass

_FORMULA_OR_PLACE = re.compile(r"(\$\$.*?\$\$|\$.*?\$)|`.*?`|\{([^{}]+)\}", re.S)
_PLACE_IN_FORMULA = re.compile(r"\\now\{([^{}]+)\}")
_PLACE = re.compile(
    r"(?P<name>[\w-]+)(\.(?P<part>\w+))?(\s+at\s+(?P<position>\w+=[^:]+))?(:(?P<format>\S+))?"
)
_FIELD = re.compile(r"^(view|play|keep): *(.*)\n", re.M)


@dataclass(frozen=True)
class Experiment:
    title: str
    view: str
    """A query, live axes included. Every other setting goes back to its default."""
    question: str
    """What to predict before looking."""
    outcome: str
    plays: bool
    keeps: tuple[str, ...]
    """Query keys that it leaves as they are."""


@dataclass(frozen=True)
class Place:
    """What stands between braces: `{loss}`, `{loss at step=end}` or `{spread.on_map:.1f}`."""

    name: str
    part: str | None
    position: Mapping[str, str]
    format: str


def experiments(markdown: str) -> dict[str, Experiment]:
    found = {}
    for section in re.split(r"^## ", markdown, flags=re.M)[1:]:
        title, _, body = section.partition("\n")
        fields = dict(_FIELD.findall(body))
        question, *outcome = re.split(r"^> ?", _FIELD.sub("", body), flags=re.M)
        found[title] = Experiment(
            title,
            fields["view"].removeprefix("?"),
            _unwrapped(question),
            _unwrapped(" ".join(outcome)),
            fields.get("play") == "yes",
            tuple(fields.get("keep", "").replace(",", " ").split()),
        )
    return found


def place(text: str) -> Place | None:
    found = _PLACE.fullmatch(text)
    if found is None:
        return None
    position = dict(re.findall(r"(\w+)=([^\s,&]*)", found["position"] or ""))
    return Place(found["name"], found["part"], position, found["format"] or "")


def fill(markdown: str, look_up: Callable[[Place], str]) -> str:
    """Replaces each `{place}` in the words, and each `\\now{place}` in a formula."""

    def value(text: str) -> str:
        if found := place(text):
            return look_up(found)
        raise ValueError(f"{{{text}}} does not name a readout or a fact.")

    def replace(match: re.Match[str]) -> str:
        formula, braced = match.groups()
        if formula:
            return _PLACE_IN_FORMULA.sub(lambda inner: value(inner[1]), formula)
        return value(braced) if braced else match[0]

    return _FORMULA_OR_PLACE.sub(replace, markdown)


def _unwrapped(text: str) -> str:
    return " ".join(text.split())
