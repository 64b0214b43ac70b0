"""Writes the manual's table of settings from the lessons' own declarations."""

from collections.abc import Iterable

from mlviz import lessons
from mlviz.course import kinds
from mlviz.course.catalogue import LESSONS, Page
from mlviz.course.links import CLOUD_KEYS, as_text
from mlviz.course.reference import Listed, list_settings
from mlviz.course.render import render
from mlviz.data.assets import APP_ROOT

PATH = APP_ROOT / "docs" / "settings.md"

_INTRODUCTION = """\
# Settings and links

A link names a lesson, and then the settings that differ from their defaults:
`/gradient_descent?rate=3&steps=30`. A value that makes no sense falls back to the default. The key
of a live axis says where the player stands, `present=1` opens Present mode, and `frame=1` shows the
picture alone, for an `<iframe>`.

`make reference` writes this page from the lessons themselves.
"""
_SHARED = "These keys follow the student into every lesson that uses the current data set."
_HEADER = ["| Key | Setting | Values | Default |", "| --- | --- | --- | --- |"]


def page() -> str:
    plainest = list_settings(lessons.load("gradient_descent"))
    shared = [_row(entry) for entry in plainest if entry.key in CLOUD_KEYS]
    lines = [_INTRODUCTION, "## The current data set", "", _SHARED, "", *_HEADER, *shared]
    return "\n".join([*lines, *(line for each in LESSONS for line in _section(each)), ""])


def _section(entry: Page) -> list[str]:
    lesson, rows = lessons.load(entry.slug), []
    if len(lesson.scenes) > 1:
        keys = _joined((f"`{scene.key}`" for scene in lesson.scenes), ", ")
        rows.append(f"| `scene` | Scene | {keys} | `{lesson.scenes[0].key}` |")
    for setting in list_settings(lesson):
        if not (entry.uses_cloud and setting.key in CLOUD_KEYS):
            rows.append(_row(setting, len(lesson.scenes)))
    views = (render(lesson, {"scene": scene.key}).animation for scene in lesson.scenes)
    axes = _joined((f"`{axis.key}`" for view in views if view for axis in view.axes), ", ")
    about = [
        f"The page is `/{entry.slug}`.",
        *["It uses the current data set."] * entry.uses_cloud,
        *[f"Live axes as its scenes open: {axes}."] * bool(axes),
    ]
    return ["", f"## {entry.title}", "", " ".join(about), *(["", *_HEADER, *rows] if rows else [])]


def _row(entry: Listed, scenes: int = 0) -> str:
    label = _joined(setting.label for setting in entry.variants)
    if len(entry.scenes) < scenes:
        label += f" (in {', '.join(f'`{scene}`' for scene in entry.scenes)})"
    values = _joined(setting.describe() for setting in entry.variants)
    return f"| `{entry.key}` | {label} | {values} | {_joined(map(_default, entry.variants))} |"


def _default(setting: kinds.Setting) -> str:
    if isinstance(setting, kinds.Choices):
        return "all"
    return f"`{as_text(setting.default)}`" if setting.default or setting.default == 0 else "none"


def _joined(texts: Iterable[str], between: str = "; ") -> str:
    return between.join(dict.fromkeys(texts))


if __name__ == "__main__":
    PATH.write_text(page(), encoding="utf-8")
