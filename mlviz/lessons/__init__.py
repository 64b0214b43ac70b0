"""The lessons, each in its own folder. `mlviz.course.catalogue` gives their order."""

from importlib import import_module
from pathlib import Path

from mlviz.course.lesson import Lesson


def load(slug: str) -> Lesson:
    """A lesson is imported when it is first opened, so that a server starts quickly."""
    return import_module(f"{__name__}.{slug}").LESSON


def has_tour(slug: str) -> bool:
    return (Path(__file__).with_name(slug) / "tour.md").exists()
