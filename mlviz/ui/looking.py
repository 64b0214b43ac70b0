"""Works out the visitor's view when their turn has come, and tells them why they wait."""

import time
from contextlib import ExitStack

import streamlit as st

from mlviz.course.lesson import Lesson
from mlviz.course.render import View
from mlviz.ui import redraw, state, turns, umap_run

BUSY = "The server is busy with other visitors. Your change is waiting for its turn…"

_SINCE = "mlviz_waiting_since"
_LONG_SECONDS = 0.4


def look(lesson: Lesson) -> View:
    # A newer request takes over the place of the one that it replaces.
    has_place = _SINCE in st.session_state
    since = st.session_state.setdefault(_SINCE, time.monotonic())
    with ExitStack() as notice:
        shown: list[None] = []

        def meanwhile(place: int) -> None:
            # Any use of the session's state is where a newer run of the whole page ends this one.
            if _SINCE in st.session_state and not shown:
                shown.append(notice.enter_context(st.spinner(BUSY)))

        with turns.shared.taken(since, meanwhile):
            if redraw.is_partial() and not has_place and time.monotonic() - since > _LONG_SECONDS:
                # Streamlit holds newer changes back during a partial run. This takes them in.
                st.rerun(scope="fragment")
            st.session_state.pop(_SINCE, None)
            notice.close()
            return state.visitor().look(lesson, umap_run.finished())
