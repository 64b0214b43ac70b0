"""A view as a step of somebody's own lecture. ui/web/draft_store.js keeps such steps."""

from typing import Any
from urllib.parse import urlencode

from mlviz.course import catalogue
from mlviz.course.items import name_of, walk
from mlviz.course.render import View


def as_step(view: View) -> dict[str, Any] | None:
    """None if no picture is left once the visitor's uploads are taken away.

    The link names every setting itself, so that the step outlives a change to the lesson's tour.
    """
    kept, step = view.portable(), view.step
    if not (view.animation and kept.animation):
        return None
    is_same = kept.animation.parcels[0].digest == view.animation.parcels[0].digest
    page = catalogue.PAGES[view.lesson.slug]
    query = urlencode(kept.settings_link, safe=",")
    offered = {name_of(item) for item in walk([*kept.sidebar, *kept.main])}
    about = f"{page.title}: {kept.scene.label}" if kept.selector else page.title
    return {
        "title": step.title if step and not step.is_lab else about,
        "about": about,
        "view": f"/{page.slug}?{query}".removesuffix("?"),
        "controls": [name for name in step.controls if name in offered] if step else [],
        "numbers": list(kept.readouts()),
        "standIn": not is_same,
    }
