"""Shows any lesson: its scene selector, settings, picture and notes."""

import streamlit as st

from mlviz.course.lesson import Lesson
from mlviz.ui import items, notes, state, table_upload, umap_run, widgets


def draw(lesson: Lesson) -> None:
    # The row keeps its place while a slow scene is worked out.
    top = st.container(key="mlviz_scenes", horizontal=True, vertical_alignment="center")
    view = state.visitor().look(lesson, umap_run.finished())
    with top:
        if view.selector:
            widgets.draw(view.selector)
        st.container(key="mlviz_instruction").markdown(f"**{view.instruction}**")
    with st.sidebar:
        items.draw(view.sidebar)
    table_upload.refusals(view)
    items.draw(view.main)
    if view.problem is None:
        notes.draw(view)
