"""Puts a tour's words and controls on the page, and hears which step the student is on."""

import streamlit as st

from mlviz import lessons
from mlviz.course import catalogue, script, tour
from mlviz.course.catalogue import Page
from mlviz.course.items import name_of, walk
from mlviz.course.render import View
from mlviz.ui import items, lecture_state, player, progress, state

_WIDGET, _ANSWERED, _LEFT_AT = "mlviz_tour", "mlviz_tour_answered", "mlviz_tour_left_at"
_NEXT_LESSON = "next"

_guide = player.caller("guide")


def start_of(page: Page) -> dict[str, str]:
    """The query of a lesson's first step, if it has a tour."""
    return {tour.KEY: "1"} if lessons.has_tour(page.slug) else {}


def hear() -> None:
    """Call before the page. A callback would be lost with a run that another cuts short."""
    visitor = state.visitor()
    report = st.session_state.get(_widget(), {}).get("report")
    if not report or report["serial"] <= st.session_state.get(_ANSWERED, 0):
        return
    if report["solved"]:
        progress.reach(visitor.page.slug, progress.ANSWERED)
    if step := (visitor.lecture or lessons.load(visitor.page.slug)).steps.get(report["step"]):
        visitor.go_to(step)
    # Only now, since any use of the session's state may be where a newer run cuts this one short.
    st.session_state[_ANSWERED] = report["serial"]
    if report["step"] == _NEXT_LESSON:
        _, after = catalogue.neighbours(visitor.page)
        presenting = {key: text for key, text in visitor.query().items() if key == "present"}
        st.switch_page(after.path, query_params=start_of(after) | presenting)


def switch() -> None:
    """The button between the tour and the lab, or out of a lecture."""
    visitor = state.visitor()
    if visitor.lecture:
        if visitor.query().get("present") != "1":
            st.button("Close", icon=":material/close:", on_click=lecture_state.choose, args=(None,))
    elif visitor.is_guided:
        st.button("Open the lab", key="mlviz_to_lab", icon=":material/science:", on_click=_leave)
    elif lessons.has_tour(visitor.page.slug) and visitor.step is None:
        st.button("Take the tour", icon=":material/school:", on_click=_resume)


def draw(view: View) -> None:
    names = list(dict.fromkeys(name for step in view.stretch for name in step.controls))
    data = script.script(view) | {
        "lesson": _name(),
        "controls": names,
        "revision": state.visitor().revision,
        "answered": st.session_state.get(_ANSWERED, 0),
    }
    _guide(data=data, key=_widget(), on_report_change=lambda: None)
    offered = {name_of(item): item for item in walk([*view.sidebar, *view.main])}
    for number, name in enumerate(names):
        # streamlit_tour.js shows those of the step in view.
        with st.container(key=f"mlviz_control_{number}"):
            items.draw([offered[name]] if name in offered else [])


def _name() -> str:
    """Each lesson and each lecture has a guide and answers of its own."""
    visitor = state.visitor()
    return visitor.lecture.digest if visitor.lecture else visitor.page.slug


def _widget() -> str:
    return f"{_WIDGET}_{_name()}"


def _leave() -> None:
    visitor = state.visitor()
    if visitor.step:
        st.session_state.setdefault(_LEFT_AT, {})[visitor.page.slug] = visitor.step.id
    visitor.go_to(None)


def _resume() -> None:
    visitor = state.visitor()
    left_at = st.session_state.get(_LEFT_AT, {}).pop(visitor.page.slug, "1")
    visitor.go_to(lessons.load(visitor.page.slug).steps.get(left_at))
