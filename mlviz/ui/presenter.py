"""Presenter mode: the picture fills the screen, and a clicker moves between lessons."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from mlviz.ui import lessons, state
from mlviz.ui.lessons import Lesson


def controls(lesson: Lesson, presenting: bool, place: DeltaGenerator) -> None:
    if not presenting:
        if lesson in lessons.LESSONS:
            place.button("Present", icon=":material/fullscreen:", on_click=_switch, args=(True,))
        return
    before, after = lessons.neighbours(lesson)
    for target, label, key in ((before, "Previous", "PageUp"), (after, "Next", "PageDown")):
        if place.button(label, key=f"mlviz_{label.lower()}", type="tertiary", shortcut=key):
            st.switch_page(target.path)
    place.button("Exit", type="tertiary", shortcut="Esc", on_click=_switch, args=(None,))


def _switch(presenting: bool | None) -> None:
    state.write({"present": presenting})
