"""The lessons, each in its own folder. `mlviz.course.catalogue` gives their order."""

from importlib import import_module

from mlviz.course.lesson import Lesson


def load(slug: str) -> Lesson:
    """A lesson is imported when it is first opened, so that a server starts quickly."""
    return import_module(f"{__name__}.{slug}").LESSON
