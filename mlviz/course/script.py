"""What player/tour.js needs to show a stretch of a tour by itself."""

from dataclasses import asdict
from typing import Any

from mlviz.course import markup, prose, tour
from mlviz.course.render import View
from mlviz.course.tour import Step

UNAVAILABLE = (ValueError, LookupError, AttributeError, TypeError)
"""What quoting a number raises once a control has taken it, or the whole picture, away."""


def script(view: View) -> dict[str, Any]:
    """Every step's title, and the whole of those that share the view."""
    assert view.step
    stretch = {step.id for step in view.stretch}
    steps = [
        {"id": step.id, "title": step.title, **(content(view, step) if step.id in stretch else {})}
        for step in view.lesson.steps.values()
    ]
    return {"lesson": view.lesson.slug, "current": view.step.id, "steps": steps}


def cut(step: Step | None, is_asked: bool = True) -> dict[str, Any]:
    """What the player leaves out as a step opens. Without its question, it holds no answer back."""
    if step is None:
        return {"show": (), "hide": ()}
    return {"show": step.show, "hide": step.hide + step.reveal if is_asked else step.hide}


def content(view: View, step: Step) -> dict[str, Any]:
    def look_up(place: prose.Place) -> object:
        if view.follows_player(place):
            return markup.Live(place.name)
        try:
            value = view.look_up(place)
            format(value, place.format)
            return value
        except UNAVAILABLE:
            return markup.Live(place.name if not place.position else "")

    def html(text: str) -> str:
        return step.templates[text].fill(look_up)

    answers = [
        {"text": html(answer.text), "reason": html(answer.reason), "right": answer.is_right}
        for answer in step.answers
    ]
    return {
        "words": html(step.words),
        "outcome": html(step.outcome),
        "answers": answers,
        "goal": [asdict(condition) for condition in step.goal],
        "at": {key: float(value) for key, value in step.at.items()},
        "notes": None if step.notes is None else html(step.notes),
        "alone": not view.lesson.scenes,
        "lab": step.is_lab,
        "question": step.id.startswith(tour.QUESTION),
        **{name: getattr(step, name) for name in ("show", "hide", "reveal", "controls", "play")},
    }
