"""Presenter mode: the picture fills the screen, and a clicker moves between lessons."""

from pathlib import Path

import streamlit as st

from mlviz.ui import lessons, state
from mlviz.ui.lessons import Lesson

_presenter = st.components.v2.component(
    "mlviz_presenter", js=Path(__file__).with_name("presenter.js").read_text(encoding="utf-8")
)


def controls(lesson: Lesson, presenting: bool) -> None:
    with st.container(key="mlviz_parcels_presenter"):
        _presenter(data=presenting, key="mlviz_presenter")
    if not presenting:
        if lesson in lessons.LESSONS:
            icon = ":material/fullscreen:"
            st.button("Present", key="mlviz_present", icon=icon, on_click=_switch, args=(True,))
        return
    for label, target in zip(("Previous", "Next"), lessons.neighbours(lesson), strict=True):
        if st.button(label, key=f"mlviz_{label.lower()}"):
            st.switch_page(target.path)
    st.button("Exit", key="mlviz_exit", on_click=_switch, args=(None,))


def _switch(presenting: bool | None) -> None:
    state.write({"present": presenting})
