"""All that the site shows of one view, as data for web/page.js."""

from functools import cache
from typing import Any

from mlviz.course import catalogue, links, markup, prose, script, text, tour
from mlviz.course.items import Button, Item, Link, walk
from mlviz.course.render import View
from mlviz.site import items, parts
from mlviz.site.blobs import Blobs
from mlviz.site.explore import Found, offered
from mlviz.site.gestures import Trial


def write(found: Found, blobs: Blobs) -> list[str]:
    """The view's own file, its picture's, and those that an opening fetches along with these."""
    view = found.view
    parcels = view.animation.parcels if view.animation else []
    # An opening stays one file, which comes sooner than several.
    is_parted = parcels and not found.wish.is_opening
    digests = parts.write(parcels[0], blobs) if is_parted else []
    digests += map(blobs.parcel, parcels[1:] if is_parted else parcels)
    needed = [parcel.digest for parcel in parcels if not parcel.can_wait]
    ends = _at_both_ends(view)
    data = {
        "link": found.entry.link,
        "cloud": _chosen_cloud(view),
        "slug": view.lesson.slug,
        "parcels": digests,
        "frames": [axis.frame() for axis in view.animation.axes] if view.animation else [],
        "needsPlotly": bool(view.animation and view.animation.needs_plotly),
        "gestures": {name: _trial(trial) for name, trial in found.trials.items()},
        "handled": list(view.scene.on),
        "moving": _quoting_the_position(ends),
        "stood": dict(view.now.position) if view.now else {},
    }
    data |= _step(view) if view.step else _lab(view, ends, blobs)
    return [blobs.json(data), *(digests[:1] if is_parted else needed)]


def _chosen_cloud(view: View) -> dict[str, str]:
    """What a link to another lesson takes along."""
    page, cloud = catalogue.PAGES.get(view.lesson.slug), links.cloud_of(view.form.query)
    is_chosen = page and page.uses_cloud and cloud != view.form.suggested
    return dict(sorted(cloud.items())) if is_chosen else {}


def _lab(view: View, ends: list[View], blobs: Blobs) -> dict[str, Any]:
    return {
        "selector": items.as_data(filter(None, [view.selector])),
        "instruction": items.html(view.instruction),
        "sidebar": items.as_data(view.sidebar),
        "main": items.as_data(view.main),
        "notes": None if view.problem else _notes(view, ends, blobs),
    }


def _step(view: View) -> dict[str, Any]:
    steps = []
    for step in view.stretch:
        axes = [axis.key for axis in view.animation.axes] if view.animation else []
        position = {key: text for key, text in step.query.items() if key in axes}
        there = view.moved({**view.form.query, **position, tour.KEY: step.id})
        steps.append({"id": step.id, **script.content(there, step)})
    notices = items.as_data(view.notices)
    return {"steps": steps, "controls": items.as_data(offered(view)), "main": notices}


def _notes(view: View, ends: list[View], blobs: Blobs) -> dict[str, Any]:
    """What cannot follow the player in the browser says where it stood."""
    assert view.now
    place = ", ".join(
        f"{axis.label} {axis.text(axis.frame(view.now.position[axis.key]))}"
        for axis in view.now.animation.axes
    )
    live = {_maths(end, follows_player=True) for end in ends}
    snippet = view.snippet()
    return {
        "maths": live.pop() if (is_live := len(live) == 1) else _maths(view, follows_player=False),
        "mathsPlace": "" if is_live else place,
        "source": blobs.json(view.source()),
        "call": view.call() or "",
        "snippet": snippet,
        "snippetPlace": place if any(end.snippet() != snippet for end in ends) else "",
    }


def _maths(view: View, follows_player: bool) -> str:
    def look_up(place: prose.Place) -> object:
        is_live = follows_player and view.follows_player(place)
        return markup.Live(place.name) if is_live else view.look_up(place)

    return _template(view.lesson.maths).fill(look_up)


@cache
def _template(maths: str) -> markup.Template:
    return markup.template(text.with_formula_blocks(maths))


def _at_both_ends(view: View) -> list[View]:
    axes = view.animation.axes if view.animation else ()
    positions = [{axis.key: repr(axis.value(end)) for axis in axes} for end in (0, -1)]
    return [view.moved({**view.form.query, **each}) for each in positions] if axes else [view]


def _quoting_the_position(ends: list[View]) -> list[str]:
    """The labels of buttons and links whose effect depends on where the player stands."""

    def actions(view: View) -> list[Item]:
        return [item for item in walk(offered(view)) if isinstance(item, Button | Link)]

    last = actions(ends[-1])
    return [str(getattr(item, "label", "")) for item in actions(ends[0]) if item not in last]


def _trial(trial: Trial) -> dict[str, Any]:
    """Each change once, and its number at each place."""
    changes = {repr(each): each for frame in trial.answers for each in frame if each}
    numbers = {name: number for number, name in enumerate(changes)}
    return {
        "across": trial.across,
        "up": trial.up,
        "rows": list(trial.rows),
        "isCoarse": trial.is_coarse,
        "changes": [items.change(each) for each in changes.values()],
        "answers": [[numbers.get(repr(each), -1) for each in frame] for frame in trial.answers],
    }
