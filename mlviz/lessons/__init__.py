"""The lessons, each in its own folder. `mlviz.course.catalogue` gives their order."""

from functools import cache, lru_cache
from importlib import import_module
from pathlib import Path

from mlviz.course import lecture, lecture_check
from mlviz.course.lecture import Lecture
from mlviz.course.lesson import Lesson


def load(slug: str) -> Lesson:
    """A lesson is imported when it is first opened, so that a server starts quickly."""
    return import_module(f"{__name__}.{slug}").LESSON


def has_tour(slug: str) -> bool:
    return (Path(__file__).with_name(slug) / "tour.md").exists()


def read_lecture(content: bytes) -> Lecture:
    """Raises InputError with the line of a fault, and its remedy."""
    found = lecture.read(content, load)
    for stretch in lecture_check.stretches(found):
        lecture_check.check(found, stretch)
    return found


def lecture_in(file: Path) -> Lecture:
    """As the file is now. It is checked again only when it has changed."""
    return _read_once(lecture.content_of(file))


_read_once = lru_cache(maxsize=1)(read_lecture)


@cache
def shipped_lectures() -> dict[str, Lecture]:
    """By the name of their file in the folder `lectures`."""
    files = sorted(Path(__file__).with_name("lectures").glob("*.md"))
    return {file.stem: lecture.read(file.read_bytes(), load) for file in files}
