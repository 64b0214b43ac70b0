"""Builds the views of one lesson or lecture, and says what its page must know of them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from mlviz import lessons
from mlviz.course import glossary, links, script, tour
from mlviz.course.lecture import Lecture
from mlviz.course.lesson import Lesson
from mlviz.course.render import render
from mlviz.site import explore, index, items, views
from mlviz.site.blobs import Blobs


@dataclass(frozen=True)
class Budget:
    """Room for views beyond those that are promised. Never time, which no two builds share."""

    views: int
    megabytes: float


MAIN_STORY, OTHERS, NONE = Budget(400, 7), Budget(50, 1.5), Budget(0, 0)


@dataclass(frozen=True)
class Contents:
    data: dict[str, Any]
    """For web/page.js."""
    first_files: dict[str, list[str]]
    """What each step needs, by its id, and the plain lab under the empty text."""
    views: int


def of_lesson(slug: str, site: Path, budget: Budget) -> Contents:
    lesson, blobs = lessons.load(slug), Blobs(site)
    opening = render(lesson)
    queries = {title: opening.opening(title) for title in lesson.experiments}
    wishes = [
        *explore.scenes(lesson),
        *explore.stretches(lambda _: lesson, lesson.steps),
        *(explore.experiment(lesson, query) for query in queries.values()),
    ]
    notes = {
        "experiments": [_experiment(lesson, title, query) for title, query in queries.items()],
        "recap": [
            {"id": step.id, "title": step.title}
            | script.content(render(lesson, {tour.KEY: step.id}), step)
            for step in lesson.steps.values()
            if step.is_lab or step.id.startswith(tour.QUESTION)
        ],
    }
    return _contents(wishes, lesson.steps, {"notes": blobs.json(notes)}, blobs, budget)


def of_lecture(content: bytes, site: Path) -> Contents:
    return _of_lecture(lessons.read_lecture(content), site)


def of_shipped_lecture(name: str, site: Path) -> Contents:
    return _of_lecture(lessons.shipped_lectures()[name], site)


def _of_lecture(lecture: Lecture, site: Path) -> Contents:
    wishes = explore.stretches(lecture.lesson, lecture.steps)
    return _contents(wishes, lecture.steps, {"notes": None}, Blobs(site), OTHERS)


def _contents(
    wishes: Iterable[explore.Wish],
    steps: Mapping[str, tour.Step],
    data: dict[str, Any],
    blobs: Blobs,
    budget: Budget,
) -> Contents:
    built: list[tuple[index.Entry, list[str]]] = []
    openings: list[tuple[index.Entry, list[str]]] = []
    promised = 0, 0

    def has_room() -> bool:
        count, size = len(built) - promised[0], blobs.size - promised[1]
        return count < budget.views and size < budget.megabytes * 1e6

    for found in explore.explore(wishes, has_room):
        built.append((found.entry, views.write(found, blobs)))
        if found.wish.is_opening:
            openings.append(built[-1])
        if found.wish.is_promised:
            promised = len(built), blobs.size
    first = {entry.stretch: files for entry, files in reversed(openings)}
    data |= {
        "steps": [_outline(step) for step in steps.values()],
        "cloudKeys": sorted(links.CLOUD_KEYS),
        "openings": index.as_groups(openings),
        "index": blobs.json(index.as_groups(built)),
    }
    first_files = {step.id: first["" if step.is_lab else step.stretch] for step in steps.values()}
    return Contents(data, {"": first.get("") or first_files["1"]} | first_files, len(built))


def _outline(step: tour.Step) -> dict[str, Any]:
    # Only some clicks and combinations were built, so the site offers a way to the goal.
    is_far = step.solution.keys() - set(step.controls) or len(step.solution) > 2
    return {
        "id": step.id,
        "title": step.title,
        "stretch": "" if step.is_lab else step.stretch,
        "query": dict(step.query),
        "solution": dict(step.solution) if is_far else None,
    }


def _experiment(lesson: Lesson, title: str, query: Mapping[str, str]) -> dict[str, Any]:
    experiment = lesson.experiments[title]
    return {
        "title": title,
        "question": items.html(glossary.link_terms(experiment.question)),
        "outcome": items.html(render(lesson, query).outcome(title)),
        "query": query,
        "plays": experiment.plays,
    }
