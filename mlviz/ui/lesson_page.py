"""Shows any lesson: its scene selector, settings, picture and notes."""

import streamlit as st

from mlviz.course.lesson import Lesson
from mlviz.ui import frame, items, notes, player, state, table_upload, tour_guide, umap_run, widgets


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
    view = state.visitor().look(lesson, umap_run.finished())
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
    view = state.visitor().look(lesson, umap_run.finished())
    if view.step:
        with words:
            tour_guide.draw(view)
    with top:
        if view.selector:
            widgets.draw(view.selector)
        if view.instruction:
            st.container(key="mlviz_instruction").markdown(f"**{view.instruction}**")
    with st.sidebar:
        items.draw(view.sidebar)
    table_upload.refusals(view)
    items.draw(view.main)
    if view.problem is None:
        notes.draw(view)
