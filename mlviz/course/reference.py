"""Lists a lesson's settings and the values that they may take, without drawing anything."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field

from mlviz.course.form import Form
from mlviz.course.kinds import Choice, Setting
from mlviz.course.lesson import Lesson
from mlviz.course.links import as_text
from mlviz.course.render import choose_scene
from mlviz.errors import InputError


@dataclass
class Listed:
    key: str
    variants: list[Setting] = field(default_factory=list)
    """Its declarations, which may differ with the scene or with other settings."""
    scenes: list[str] = field(default_factory=list)


def read_settings(lesson: Lesson, query: Mapping[str, str]) -> Form:
    """The form of one view. Its `asked` are the settings, and its `values` their values."""
    form = Form(query, {})
    scene, _ = choose_scene(lesson, form)
    with suppress(InputError):
        form.fill(scene.settings)
    return form


def list_settings(lesson: Lesson) -> list[Listed]:
    """Every setting of the scenes, those that appear only after some choice included."""
    listed: dict[str, Listed] = {}
    for scene in lesson.scenes:
        for key, setting in _explore(lesson, {"scene": scene.key}, {"scene"}):
            if key == "scene":
                continue
            entry = listed.setdefault(key, Listed(key))
            entry.variants.append(setting)
            if scene.key not in entry.scenes:
                entry.scenes.append(scene.key)
    return list(listed.values())


def _explore(
    lesson: Lesson, query: Mapping[str, str], tried: set[str]
) -> Iterator[tuple[str, Setting]]:
    form = read_settings(lesson, query)
    asked = form.asked
    yield from (asked | form.absent).items()
    for key, setting in asked.items():
        if key not in tried and isinstance(setting, Choice):
            for option in setting.labels:
                if option != setting.default:
                    yield from _explore(lesson, {**query, key: as_text(option)}, tried | set(asked))
