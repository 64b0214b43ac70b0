"""Says which queries a built view answers, so that web/index.js can find it with no Python.

A view follows from the values of the settings that it asks for. So it answers any query that
gives those settings the same values, whether by naming them or by leaving them at their defaults.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from mlviz.course import kinds, tour
from mlviz.course.form import Form
from mlviz.course.lesson import Lesson
from mlviz.course.links import as_text
from mlviz.course.reference import read_settings


@dataclass(frozen=True)
class Entry:
    stretch: str
    """Empty in the lab."""
    defaults: dict[str, str | None]
    """Of every setting that the view asks for. None where no text stands for the default."""
    suggested: dict[str, str]
    """The lesson's cloud for a query that names none."""
    changed: dict[str, str]
    link: dict[str, str]
    """Without the player's position."""

    @property
    def identity(self) -> str:
        return repr((self.stretch, sorted(self.changed.items())))


def entry_of(lesson: Lesson, query: Mapping[str, str], step: tour.Step | None) -> Entry:
    form = read_settings(lesson, query) if lesson.scenes else Form({}, {})
    defaults: dict[str, str | None] = {}
    texts: dict[str, str | None] = {}
    for key, setting in form.asked.items():
        is_stored = isinstance(setting, kinds.Stored)
        defaults[key] = None if is_stored else as_text(setting.default)
        texts[key] = form.query.get(key) if is_stored else as_text(form.values[key])
    changed = {key: text for key, text in texts.items() if text not in (None, defaults[key])}
    link = {key: form.query[key] for key in sorted(form.asked) if key in form.query}
    stretch = step.stretch if step else ""
    return Entry(stretch, defaults, form.suggested, changed, link)


def as_groups(entries: Iterable[tuple[Entry, Sequence[str]]]) -> list[dict[str, Any]]:
    """Entries with their files, grouped by the settings that they ask for."""
    groups: dict[str, dict[str, Any]] = {}
    for entry, files in entries:
        shared = {name: getattr(entry, name) for name in ("stretch", "defaults", "suggested")}
        group = groups.setdefault(repr(shared), shared | {"views": []})
        group["views"].append({"changed": entry.changed, "files": files})
    return list(groups.values())
