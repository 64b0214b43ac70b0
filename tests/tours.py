"""Looks at a tour's steps as the player would."""

import itertools

from mlviz import lessons
from mlviz.course.catalogue import LESSONS
from mlviz.drawing import wire
from tests.visit import Visit

TOURED = [lesson.slug for lesson in LESSONS if lessons.has_tour(lesson.slug)]


def visit_step(slug, title):
    """Opens the step that has this heading."""
    (step,) = [step for step in lessons.load(slug).steps.values() if step.title == title]
    return Visit(slug, tour=step.id)


def parts(animation):
    """Each part of the scene as it is sent, with the names of all that hold it and its own."""
    tree = wire.tree(animation.parcels[0])

    def walk(part, names):
        names = {*names, part.get("name")} - {""}
        yield part, names
        for kind in ("views", "readouts", "marks", "handles", "legend"):
            for inner in part.get(kind) or ():
                yield from walk(inner, names)

    return list(walk(tree["view"], set()))


def on_show(visit, *kinds):
    """The views or readouts of these kinds that the step opens with."""
    step = visit.view.step
    return [
        part
        for part, names in parts(visit.animation)
        if part["kind"] in kinds
        and (names & set(step.show) or not step.show)
        and not names & {*step.hide, *step.reveal}
    ]


def numbers(visit, **position):
    """The readouts, and the live axes' own texts."""
    found, position = visit.readouts(**position), {**visit.view.now.position, **position}
    for axis in visit.animation.axes:
        frame = axis.frame(position[axis.key])
        found[axis.key] = f"{axis.value(frame):g}" if axis.texts is None else axis.texts[frame]
    return found


def is_met(visit, **position):
    shown = numbers(visit, **position)
    return all(condition.holds(shown) for condition in visit.view.step.goal)


def solutions(visit):
    """The positions that meet the step's goal, on axes that have a scrubber or a handle."""
    step, axes = visit.view.step, visit.animation.axes
    dragged = {axes[part["axis"]].key for part in on_show(visit, "Scrub")}
    free = [a for a in axes if a.key in dragged or a.key not in {*step.hide, *step.reveal}]
    for values in itertools.product(*(axis.values for axis in free)):
        position = {axis.key: float(value) for axis, value in zip(free, values, strict=True)}
        if is_met(visit, **position):
            yield position
