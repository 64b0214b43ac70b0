"""Keeps a session's `Visitor`, and keeps it in step with the address bar."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial, wraps
from typing import ParamSpec

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from mlviz import lessons
from mlviz.course import cache, tour
from mlviz.course.catalogue import LESSONS, Page
from mlviz.course.visitor import Visitor
from mlviz.ui import heavy_work, memory, sessions

P = ParamSpec("P")


def visitor() -> Visitor:
    return st.session_state.setdefault("mlviz_state", Visitor())


def enter(page: Page) -> None:
    # On other reruns the browser's URL may lag behind what was last written to it.
    url = st.query_params.to_dict()
    names_step = tour.KEY in url and page in LESSONS
    step = lessons.load(page.slug).steps.get(url[tour.KEY]) if names_step else None
    if visitor().arrives_at(page):
        sessions.forget_old_widgets()
    visitor().enter(page, url, went_back(), step)


def publish() -> None:
    link = visitor().link()
    # After Back, a late answer from the page before may have put its own query in the address.
    if link != st.query_params.to_dict() or went_back():
        st.query_params.from_dict(link)


def went_back() -> bool:
    return getattr(get_script_run_ctx(), "is_history_navigation", False)


def host(owner: Visitor, shown: bool = False) -> cache.Host:
    """Where a visitor's results are kept, and where their slow work runs.

    `shown` is for the page itself, which can say how long the queue is.
    """
    run, turn = partial(heavy_work.run, shown=shown), partial(heavy_work.for_upload, shown)
    return cache.Host(owner.results, run, turn=turn)


def host_with_spinner() -> cache.Host:
    return replace(host(visitor(), shown=True), waiting=partial(st.spinner, "Working it out…"))


def keep(owner: Visitor, slot: str, size: int) -> None:
    """Raises NoRoomError if the server cannot hold so many bytes until the visitor leaves."""
    assert owner.results, "A run that reads an upload must have begun with a private store."
    memory.keep(owner.results, slot, size, must_fit=sessions.is_shared())


def callback(function: Callable[P, None]) -> Callable[P, None]:
    """Marks a callback that may call into a lesson, so that its results too stay private."""

    @wraps(function)
    def hosted(*args: P.args, **kwargs: P.kwargs) -> None:
        with cache.hosted(host(visitor())):
            function(*args, **kwargs)

    return hosted
