"""How far the student has come. It is stored in their browser, never on the server."""

import streamlit as st

from mlviz.course.catalogue import PAGES, Page
from mlviz.ui import web

OPENED, ANSWERED = 1, 2

_storage = web.component("progress")


def record(lesson: Page, level: int = OPENED) -> None:
    _reach(lesson.slug, level)
    with st.container(key=f"mlviz_parcels_progress_{level}"):
        _storage(data={"known": _known(), "asks": False}, key=f"progress_{level}")


def recall() -> dict[str, int]:
    """The level reached in each lesson, earlier visits included."""
    stored = st.session_state.get("progress", {}).get("stored") or {}
    for slug in PAGES:
        if stored.get(slug) in (OPENED, ANSWERED):
            _reach(slug, stored[slug])
    with st.container(key="mlviz_parcels_progress"):
        data = {"known": _known(), "asks": not stored}
        _storage(data=data, key="progress", on_stored_change=lambda: None)
    return _known()


def _known() -> dict[str, int]:
    return st.session_state.setdefault("mlviz_progress", {})


def _reach(slug: str, level: int) -> None:
    _known()[slug] = max(level, _known().get(slug, 0))
