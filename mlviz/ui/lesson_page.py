"""Shows any lesson: its scene selector, settings, picture and notes."""

import streamlit as st

from mlviz.course.cache import hosted
from mlviz.course.items import Control, Link, Picture, RunUmap, walk
from mlviz.course.lesson import Lesson
from mlviz.course.render import View
from mlviz.ui import (
    frame,
    items,
    looking,
    notes,
    player,
    redraw,
    state,
    table_upload,
    tour_guide,
    widgets,
)


def draw(lesson: Lesson) -> None:
    player.send_code()
    if frame.is_wanted():
        frame.draw(lesson)
    elif state.visitor().is_guided:
        _guided(lesson)
    else:
        _lab(lesson)


def _guided(lesson: Lesson) -> None:
    """The words stand beside the picture, with just the controls that the steps name."""
    with st.container(key="mlviz_guided"):
        side, stage = st.container(key="mlviz_side"), st.container(key="mlviz_stage", gap="xsmall")
    view = looking.look(lesson)
    with side:
        tour_guide.draw(view)
    with stage:
        table_upload.refusals(view)
        items.draw(view.notices)
        if view.animation:
            player.draw()


def _lab(lesson: Lesson) -> None:
    # These keep their places while a slow scene is worked out.
    words = st.container(key="mlviz_recap")
    top = st.container(key="mlviz_scenes", horizontal=True, vertical_alignment="center")
    with st.container(key="mlviz_waiting"):
        view = _look(lesson)
    if view.step:
        with words:
            tour_guide.draw(view)
    with top:
        if view.selector:
            widgets.draw(view.selector)
        if view.instruction:
            st.container(key="mlviz_instruction").markdown(f"**{view.instruction}**")
    has_parts = _has_parts(view)
    with st.sidebar:
        if has_parts:
            _settings()
        elif view.sidebar:
            with st.container():  # as a fragment has, so that the widgets keep their places
                items.draw(view.sidebar)
    table_upload.refusals(view)
    items.draw(view.main)
    if view.problem is None:
        notes.draw(view)
    redraw.allow(has_parts)


def _has_parts(view: View) -> bool:
    """Whether the settings and the picture can be drawn again without the rest.

    Work on an upload can be slow, and only a change of the whole page can cut an older one short.
    """
    if view.step or state.visitor().results is not None or not view.items(Picture):
        return False
    acts_when_drawn = (
        isinstance(item, RunUmap) or (isinstance(item, Link) and item.is_button)
        for item in walk(view.sidebar)
    )
    return bool(view.sidebar) and not any(acts_when_drawn)


@st.fragment(key=redraw.VIEW)
def _look(lesson: Lesson) -> View:
    if not redraw.is_partial():
        return looking.look(lesson)
    before = state.visitor().view
    if before is None or player.this_run().is_quoted:
        st.rerun()
    with hosted(state.host_with_spinner()):
        view = looking.look(lesson)
    if not _is_enough(before, view):
        looking.keep_turn()
        st.rerun()
    state.publish()
    if not redraw.is_ordered(redraw.SETTINGS):
        redraw.fulfilled()
    return view


def _is_enough(before: View, view: View) -> bool:
    """Whether all that differs between two views lies in the parts that are about to run."""
    if view.scene is not before.scene or view.instruction != before.instruction:
        return False
    was, now = [*before.main], [*view.main]
    if not redraw.is_ordered(redraw.SETTINGS):
        was, now = [*was, *before.sidebar], [*now, *view.sidebar]
    is_alike = redraw.appearance(was) == redraw.appearance(now)
    controls = (item for item in walk(now) if isinstance(item, Control))
    return is_alike and all(map(widgets.is_shown, controls)) and _has_parts(view)


@st.fragment(key=redraw.SETTINGS)
def _settings() -> None:
    view = state.visitor().view
    if redraw.is_partial():
        # A button or an upload has asked for this run, and may have changed anything.
        if not redraw.is_ordered(redraw.SETTINGS):
            st.rerun()
        redraw.fulfilled()
    items.draw(view.sidebar if view else [])
