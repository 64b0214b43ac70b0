"""Presenter mode: the picture fills the screen, and a clicker moves between lessons."""

import streamlit as st

from mlviz.course import catalogue
from mlviz.course.catalogue import Page
from mlviz.ui import state, web

_presenter = web.component("presenter")


def controls(page: Page, presenting: bool) -> None:
    _presenter(data=presenting, key="mlviz_presenter")
    if not presenting:
        if page in catalogue.LESSONS or state.visitor().lecture:
            icon = ":material/fullscreen:"
            st.button("Present", key="mlviz_present", icon=icon, on_click=_switch, args=(True,))
        return
    if state.visitor().step is None:  # a tour has its own
        for label, target in zip(("Previous", "Next"), catalogue.neighbours(page), strict=True):
            if st.button(label, key=f"mlviz_{label.lower()}"):
                st.switch_page(target.path)
    st.button("Exit", key="mlviz_exit", on_click=_switch, args=(None,))


def _switch(presenting: bool | None) -> None:
    state.visitor().write({"present": presenting})
