"""Chooses which views to build: all that are promised, and then the likeliest while room lasts."""

import heapq
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count
from math import prod

from mlviz.course import kinds, links, tour
from mlviz.course.items import Button, Control, Folded, Item, name_of, walk
from mlviz.course.lesson import Lesson
from mlviz.course.links import Change
from mlviz.course.render import View, render
from mlviz.site import gestures
from mlviz.site.index import Entry, entry_of
from mlviz.site.options import options

# How unlikely a student is to make a move. A view's distance is the sum along its way.
_PICK, _FOLDED, _FINE, _EXPERIMENT = 2, 1, 4, 2
_FARTHEST, _LAST = 9, 1000
_COARSE_VALUES = 5
_MOST_SUBSETS, _MOST_COMBINATIONS, _LONG_MENU = 128, 64, 10
_MOST_IN_A_STRETCH = 200


@dataclass(frozen=True)
class Wish:
    """A view to build. `step` is the first of its stretch, and None in the lab."""

    lesson: Lesson
    query: Mapping[str, str]
    step: tour.Step | None = None
    distance: int = 0
    is_promised: bool = True
    is_opening: bool = False
    """Whether a scene or a step opens on it."""
    tried: frozenset[str] | None = None
    """Every value of a visible control is promised, unless it is named here. None promises none."""


@dataclass(frozen=True)
class Found:
    wish: Wish
    entry: Entry
    view: View
    trials: dict[str, gestures.Trial] = field(repr=False)


def scenes(lesson: Lesson) -> list[Wish]:
    queries = [{}, *({"scene": scene.key} for scene in lesson.scenes[1:])]
    return [Wish(lesson, query, is_opening=True, tried=frozenset()) for query in queries]


def experiment(lesson: Lesson, query: Mapping[str, str]) -> Wish:
    return Wish(lesson, query, distance=_EXPERIMENT)


def stretches(lesson_of: Callable[[str], Lesson], steps: Mapping[str, tour.Step]) -> list[Wish]:
    wishes = []
    for step in steps.values():
        lesson, first = lesson_of(step.id), steps[step.stretch]
        if step is first and not step.is_lab:
            wishes.append(Wish(lesson, step.query, step, is_opening=True, tried=frozenset()))
        if step.solution:
            wishes.append(Wish(lesson, {**first.query, **step.solution}, first, _PICK))
    return wishes


def explore(wishes: Iterable[Wish], has_room: Callable[[], bool]) -> Iterator[Found]:
    order = count()
    # An experiment comes after the other promised views, which it would otherwise stand in for.
    waiting = sorted((False, _LAST * bool(wish.distance), next(order), wish) for wish in wishes)
    asked: set[object] = set()
    built: set[str] = set()
    in_stretch: dict[str, int] = {}
    while waiting and (waiting[0][-1].is_promised or has_room()):
        wish = heapq.heappop(waiting)[-1]
        entry = entry_of(wish.lesson, wish.query, wish.step)
        if entry.identity in built:
            continue
        built.add(entry.identity)
        place = {tour.KEY: wish.step.id} if wish.step else {}
        view = render(wish.lesson, {**wish.query, **place})
        found = Found(wish, entry, view, gestures.trials(view))
        yield found
        in_stretch[entry.stretch] = in_stretch.get(entry.stretch, 0) + 1
        if wish.step and in_stretch[entry.stretch] > _MOST_IN_A_STRETCH:
            continue
        for onward in _onward(found):
            key = entry.stretch, frozenset(onward.query.items()), onward.is_promised
            if key not in asked and (onward.is_promised or onward.distance <= _FARTHEST):
                asked.add(key)
                rank = not onward.is_promised, onward.distance, next(order)
                heapq.heappush(waiting, (*rank, onward))


def _onward(found: Found) -> Iterator[Wish]:
    wish, view = found.wish, found.view
    items = offered(view)
    visible = frozenset(name for item in _unfolded(items) if (name := name_of(item)))
    controls = [item for item in walk(items) if isinstance(item, Control)]
    is_small_step = wish.step and prod(map(_count_values, controls)) <= _MOST_COMBINATIONS

    def after(change: Change, cost: int, promised: bool, tried: frozenset[str] | None) -> Wish:
        texts = {**found.entry.link, **change.values}
        query = {key: links.as_text(text) for key, text in texts.items() if text is not None}
        if wish.step:
            query = {**wish.step.query, **query}
        tried = tried if promised else None
        return Wish(wish.lesson, query, wish.step, wish.distance + cost, promised, tried=tried)

    for item in walk(items):
        name = name_of(item)
        cost = _PICK if name in visible else _PICK + _FOLDED
        is_promised = wish.tried is not None and name in visible - wish.tried
        tried = visible | (wish.tried or set())
        if isinstance(item, Button) and not (
            item.disabled or item.needs_app or item.change.experiment
        ):
            yield after(item.change, cost, is_promised, tried)
        elif isinstance(item, Control) and not item.setting.disabled:
            is_list = isinstance(item.setting, kinds.Choices)
            is_move = item.value is None  # in a game, which must be playable to its end
            if is_small_step:
                tried = wish.tried or frozenset()
            elif is_move or (is_list and _count_values(item) <= _MOST_SUBSETS):
                tried -= {item.name}
            choices = options(item)
            for place, option in enumerate(choices):
                extra = 0 if _is_coarse(item, place, len(choices)) else _FINE
                # Each item of a long menu may bring in another long menu.
                leads_on = is_small_step or len(choices) <= _LONG_MENU or place <= 1
                yield after(option.change, cost + extra, is_promised, tried if leads_on else None)
    hidden = set.intersection(*(set(step.hide) for step in view.stretch)) if wish.step else set()
    for name, trial in found.trials.items():
        # A step's words ask for its clicks, so those are promised too.
        is_asked = wish.step is not None and wish.is_opening
        for answer in (each for frame in trial.answers for each in frame if name not in hidden):
            if answer and (not wish.step or "scene" not in answer.values):
                yield after(answer, _PICK + trial.is_coarse, is_asked, None)


def offered(view: View) -> list[Item]:
    """All of a lab's items, and on a step those that its stretch names."""
    if view.step is None:
        return [*view.sidebar, *view.main]
    named = {name_of(item): item for item in walk([*view.sidebar, *view.main])}
    names = dict.fromkeys(name for step in view.stretch for name in step.controls)
    return [named[name] for name in names if name in named]


def _unfolded(items: Sequence[Item]) -> list[Item]:
    folded = {id(item) for fold in walk(items) if isinstance(fold, Folded) for item in walk([fold])}
    return [item for item in walk(items) if id(item) not in folded]


def _count_values(control: Control) -> int:
    count = len(options(control))
    return 2**count if isinstance(control.setting, kinds.Choices) else max(1, count)


def _is_coarse(control: Control, place: int, count: int) -> bool:
    """Every item of a menu, the first seeds, and a slider's ends with a few values between."""
    if isinstance(control.setting, kinds.WholeNumber):
        return place < 3
    if isinstance(control.setting, kinds.Slider | kinds.Ladder):
        return place in {
            round(n * (count - 1) / (_COARSE_VALUES - 1)) for n in range(_COARSE_VALUES)
        }
    return True
