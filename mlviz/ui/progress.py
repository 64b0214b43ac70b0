"""How far the student has come. It is stored in their browser, never on the server."""

import re

import streamlit as st

from mlviz.course.catalogue import LESSONS, PAGES, Page
from mlviz.ui import web

OPENED, ANSWERED = 1, 2

_storage = web.component("progress")


def record(lesson: Page, level: int = OPENED) -> None:
    reach(lesson.slug, level)
    _storage(data={"known": _known(), "asks": False}, key=f"progress_{level}")


def recall() -> dict[str, int]:
    """The level reached in each lesson, earlier visits included."""
    stored = st.session_state.get("progress", {}).get("stored") or {}
    for slug in PAGES:
        if stored.get(slug) in (OPENED, ANSWERED):
            reach(slug, stored[slug])
    with st.container(key="mlviz_parcels_progress"):
        data = {"known": _known(), "asks": not stored, "asks_place": not place()}
        _storage(data=data, key="progress", on_stored_change=_nothing, on_place_change=_nothing)
    return _known()


def place() -> tuple[Page, str] | None:
    """The lesson and the step where the student last was on a tour. Call after `recall`."""
    match st.session_state.get("progress", {}).get("place"):
        case {"lesson": str(slug), "step": str(step)} if PAGES.get(slug) in LESSONS:
            return (PAGES[slug], step) if re.fullmatch(r"q?[1-9]\d?", step) else None
    return None


def _nothing() -> None:
    pass


def _known() -> dict[str, int]:
    return st.session_state.setdefault("mlviz_progress", {})


def reach(slug: str, level: int) -> None:
    _known()[slug] = max(level, _known().get(slug, 0))
