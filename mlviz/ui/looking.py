"""Works out the visitor's view when their turn has come, and tells them why they wait."""

import math
import time
from contextlib import ExitStack

import streamlit as st

from mlviz.course.lesson import Lesson
from mlviz.course.render import View
from mlviz.ui import redraw, sessions, state, turns, umap_run

BUSY = "The server is busy with other visitors. Your change is waiting for its turn…"

_SINCE = "mlviz_waiting_since"


def keep_turn() -> None:
    """For a run that starts again after its look, so that one change waits only once."""
    st.session_state[_SINCE] = -math.inf


def look(lesson: Lesson) -> View:
    # A newer request takes over the place of the one that it replaces.
    since = st.session_state.setdefault(_SINCE, time.monotonic())
    with ExitStack() as notice:
        say, is_told = notice.enter_context(sessions.passing_note()), False

        def meanwhile(place: int) -> None:
            nonlocal is_told
            # Any use of the session's state is where a newer run of the whole page ends this one.
            if _SINCE in st.session_state and not is_told:
                say(BUSY)
                is_told = True

        with turns.shared.taken(since, meanwhile):
            has_waited = is_told and redraw.is_partial()
            if has_waited and sessions.holds_a_change_back():
                st.rerun(scope="fragment")  # which takes it in
            st.session_state.pop(_SINCE, None)
            notice.close()
            return state.visitor().look(lesson, umap_run.finished())
