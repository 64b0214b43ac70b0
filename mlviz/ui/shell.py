"""What surrounds every page: navigation, the heading, messages, and previous and next."""

from collections.abc import Mapping
from copy import copy
from functools import cache
from pathlib import Path

import streamlit as st

from mlviz.data.assets import APP_ROOT
from mlviz.drawing import standalone
from mlviz.errors import InputError
from mlviz.ui import (
    connection,
    lessons,
    player,
    presenter,
    process,
    progress,
    settings,
    share,
    state,
)
from mlviz.ui.lessons import Lesson
from mlviz.ui.text import plain

_NAVIGATED = "mlviz_navigated"
_ICON = Path(__file__).with_name("icon.svg").read_text(encoding="utf-8")
_SIDEBAR_WIDTH = 260


def run() -> None:
    """Runs the page that the URL names."""
    page = _navigation()
    lesson = lessons.PAGES[page.url_path or lessons.HOME.slug]
    title = f"{lesson.title} · mlviz"
    st.set_page_config(title, _ICON, layout="wide", initial_sidebar_state=_SIDEBAR_WIDTH)
    process.tune()
    state.enter(lesson)
    connection.resume()
    player.begin_run()
    presenting = settings.is_on("present")
    st.html(_styles(presenting))

    with st.container(key="mlviz_heading", horizontal=True, vertical_alignment="center"):
        st.title(lesson.question, anchor=False)
        tools = st.container(horizontal=True, width="content", gap="xsmall")
    with tools:
        presenter.controls(lesson, presenting)
    st.session_state[_NAVIGATED] = True
    try:
        page.run()
    except InputError as error:
        st.warning(plain(error), icon=":material/info:")
    if lesson in lessons.LESSONS:
        with tools:
            share.button()
        _previous_and_next(lesson)
        progress.record(lesson)
    if notice := st.session_state.pop("mlviz_notice", None):
        st.toast(notice, duration="long")
    connection.remember()
    state.publish()
    state.forget_old_widgets()


def begin() -> None:
    """Every page calls this first.

    When a fresh server's first visit is a deep link, Streamlit runs that page without app.py.
    """
    if not st.session_state.pop(_NAVIGATED, False):
        _navigation()
        st.rerun()


def instruct(instruction: str) -> None:
    """The one bold line above the picture."""
    with st.container(key="mlviz_instruction"):
        st.markdown(f"**{instruction}**")


def scenes(options: Mapping[str, tuple[str, str]]) -> str:
    """Lets the student choose a scene from {key: (label, instruction)}, and gives its key."""
    labels = {key: label for key, (label, _) in options.items()}
    state.current().scenes = tuple(options)
    with st.container(key="mlviz_scenes", horizontal=True, vertical_alignment="center"):
        scene = settings.choice(
            "scene", "Scene", labels, style="buttons", label_visibility="collapsed"
        )
        instruct(options[scene][1])
    return scene


def _navigation() -> st.Page:
    parts: dict[str, list[st.Page]] = {}
    for page in lessons.PAGES.values():
        # Streamlit marks the page that it is about to run, so each run needs its own.
        parts.setdefault(page.part, []).append(copy(_entry(page)))
    return st.navigation(parts, position="top")


@cache
def _entry(page: Lesson) -> st.Page:
    return st.Page(APP_ROOT / page.path, title=page.title, default=page == lessons.HOME)


def _previous_and_next(lesson: Lesson) -> None:
    before, after = lessons.neighbours(lesson)
    with st.container(key="mlviz_footer", horizontal=True, horizontal_alignment="distribute"):
        st.page_link(before.path, label=f"Previous: {before.title}", icon=":material/arrow_back:")
        st.page_link(
            after.path,
            label=f"Next: {after.title}",
            icon=":material/arrow_forward:",
            icon_position="right",
        )


@cache
def _styles(presenting: bool) -> str:
    names = ["shell.css", "share.css", "experiment.css", *["presenter.css"] * presenting]
    sheets = [Path(__file__).with_name(name).read_text(encoding="utf-8") for name in names]
    rules = "".join([standalone.source("player.css"), *sheets])
    return f"<style>{' '.join(rules.split())}</style>"  # Streamlit goes over each line in each run
