"""What surrounds every page: navigation, the heading, messages, and previous and next."""

from copy import copy
from functools import cache

import streamlit as st

from mlviz import lessons
from mlviz.course import catalogue
from mlviz.course.cache import hosted
from mlviz.course.catalogue import Page
from mlviz.course.text import plain
from mlviz.data.assets import APP_ROOT
from mlviz.drawing import bundle, standalone
from mlviz.errors import InputError
from mlviz.ui import (
    connection,
    frame,
    lecture_state,
    lesson_page,
    photo_upload,
    player,
    presenter,
    progress,
    redraw,
    share,
    state,
    table_upload,
    tour_guide,
    web,
)
from mlviz.ui.workers import process

_NAVIGATED = "mlviz_navigated"
_ICON = standalone.source("icon.svg")
_SIDEBAR_WIDTH = 260


def run() -> None:
    """Runs the page that the URL names."""
    page = _navigation()
    lesson = catalogue.PAGES[page.url_path or catalogue.HOME.slug]
    process.tune()
    lecture_state.greet(lesson)
    if lesson == catalogue.LECTURE:
        lecture_state.enter()
    else:
        state.enter(lesson)
    lecture = state.visitor().lecture
    title = f"{lecture.title if lecture else lesson.title} · mlviz"
    st.set_page_config(title, _ICON, layout="wide", initial_sidebar_state=_SIDEBAR_WIDTH)
    connection.resume()
    tour_guide.hear()
    player.begin_run()
    redraw.allow(False)
    presenting = state.visitor().read("present", allowed=("0", "1")) == "1"
    st.html(_styles(presenting))

    with st.container(key="mlviz_heading", horizontal=True, vertical_alignment="center"):
        st.title(plain(lecture.title) if lecture else lesson.question, anchor=False)
        tools = st.container(horizontal=True, width="content", gap="xsmall")
    framed = frame.is_wanted()
    if not framed:
        with tools:
            tour_guide.switch()
            presenter.controls(lesson, presenting)
    st.session_state[_NAVIGATED] = True
    try:
        with hosted(state.host_with_spinner()):
            table_upload.read_waiting()
            photo_upload.read_waiting()
            page.run()
    except InputError as error:
        st.warning(plain(error), icon=":material/info:")
    if lesson in catalogue.LESSONS and not framed:
        with tools:
            share.button()
        if not state.visitor().is_guided:
            _previous_and_next(lesson)
        progress.record(lesson)
    elif lecture:
        with tools:
            share.button()
    if notice := st.session_state.pop("mlviz_notice", None):
        st.toast(notice, duration="long")
    connection.remember()
    if not lecture_state.is_waiting():
        state.publish()


def begin() -> None:
    """Every page calls this first.

    When a fresh server's first visit is a deep link, Streamlit runs that page without app.py.
    """
    if not st.session_state.pop(_NAVIGATED, False):
        _navigation()
        st.rerun()


def show(slug: str) -> None:
    """The whole of a lesson's page."""
    begin()
    lesson_page.draw(lessons.load(slug))


def _navigation() -> st.Page:
    parts: dict[str, list[st.Page]] = {}
    for page in catalogue.PAGES.values():
        # Streamlit marks the page that it is about to run, so each run needs its own.
        parts.setdefault(page.part, []).append(copy(_entry(page)))
    return st.navigation(parts, position="top")


@cache
def _entry(page: Page) -> st.Page:
    return st.Page(APP_ROOT / page.path, title=page.title, default=page == catalogue.HOME)


def _previous_and_next(lesson: Page) -> None:
    before, after = catalogue.neighbours(lesson)
    with st.container(key="mlviz_footer", horizontal=True, horizontal_alignment="distribute"):
        st.page_link(before.path, label=f"Previous: {before.title}", icon=":material/arrow_back:")
        st.page_link(
            after.path,
            label=f"Next: {after.title}",
            icon=":material/arrow_forward:",
            icon_position="right",
            query_params=tour_guide.start_of(after),
        )


@cache
def _styles(presenting: bool) -> str:
    names = [
        "shell.css",
        "share.css",
        "guided.css",
        *["presenter.css"] * presenting,
    ]
    rules = "".join([*map(standalone.source, ["player.css", "tour.css"]), *map(web.source, names)])
    # On one line, since Streamlit goes over each line in each run.
    return f"<style>{' '.join(bundle.stripped(rules).split())}</style>"
