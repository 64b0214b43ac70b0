"""Finds the lecture that an address names: a shipped one, the command's file, or the visitor's own.

A visitor's own lecture stays in their session. lecture_keeper.js holds a copy in their tab, and
hands it back after a reload.
"""

import base64
import os
from dataclasses import dataclass
from pathlib import Path

import streamlit as st

from mlviz import lessons
from mlviz.course import faults, lecture, tour
from mlviz.course.catalogue import HOME, LECTURE, Page
from mlviz.course.lecture import PLAN, Lecture
from mlviz.errors import InputError
from mlviz.ui import sessions, state, web

UPLOAD, FILE = "upload", "file"
"""The plans that are not shipped."""

_KEEPER = "mlviz_lecture_keeper"
_GONE = "An uploaded lecture stays only in the browser tab that it came from. Upload it again."

_keeper = web.component("lecture_keeper")


@dataclass
class Held:
    own: Lecture | None = None
    copy: str = ""
    """The bytes of `own`, in base64."""
    unchecked: bytes | None = None
    """A lecture that has just been brought."""
    wanted: dict[str, str] | None = None
    """The query to follow. It waits here while the browser is asked for its copy."""
    refusal: str = ""
    is_collected: bool = False
    """Whether the last lecture came from the editor, which then shows the refusal itself."""
    answered: int = 0
    """The number of the browser's last message."""


def held() -> Held:
    return st.session_state.setdefault("mlviz_lecture", Held())


def file() -> Path | None:
    """The one that `mlviz lecture` was given."""
    name = os.environ.get(lecture.FILE_VARIABLE)
    return Path(name) if name else None


def greet(page: Page) -> None:
    """Under `mlviz lecture`, a visit that asks for nothing else begins with that lecture."""
    if file() and not st.session_state.get("mlviz_greeted"):
        st.session_state["mlviz_greeted"] = True
        if page in (HOME, LECTURE) and not st.query_params:
            st.switch_page(LECTURE.path, query_params={PLAN: FILE})


def enter() -> None:
    """Takes the place of `state.enter`."""
    now, visitor = held(), state.visitor()
    if visitor.arrives_at(LECTURE) or state.went_back():
        now.wanted, now.refusal, now.is_collected = st.query_params.to_dict(), "", False
    visitor.enter(LECTURE, {})
    _hear(now)
    if now.wanted is not None:
        _follow(now.wanted)


def is_waiting() -> bool:
    """The address must then stay as it is."""
    return state.visitor().page == LECTURE and held().wanted is not None


def keep_in_touch() -> None:
    now = held()
    data = {"copy": now.copy, "asks": is_waiting(), "answered": now.answered}
    with st.container(key="mlviz_parcels_lecture_keeper"):
        _keeper(data=data, key=_KEEPER, on_message_change=lambda: None)


def choose(plan: str | None) -> None:
    """The next run opens that lecture. None closes the one that is open."""
    held().wanted, held().refusal = {PLAN: plan} if plan else {}, ""
    held().is_collected = False


def keep(own: Lecture, content: bytes) -> None:
    sessions.mark_private()
    held().own, held().copy = own, base64.b64encode(content).decode()


def _hear(now: Held) -> None:
    message = st.session_state.get(_KEEPER, {}).get("message")
    if not message or message["serial"] <= now.answered:
        return
    if "text" in message:
        now.unchecked, now.is_collected = message["text"].encode(errors="replace"), True
    elif now.wanted and now.own is None:
        _take_back(message["copy"], message.get("step"), now.wanted)
    now.answered = message["serial"]


def _take_back(copy: str, step: str | None, query: dict[str, str]) -> None:
    try:
        content = base64.b64decode(copy)
        # Its pictures were checked when it was brought, and a room may be waiting now.
        keep(lecture.read(content, lessons.load), content)
    except (InputError, ValueError):
        held().wanted, held().refusal = {}, _GONE
        return
    if step and step != query.get(tour.KEY):
        held().wanted = {PLAN: UPLOAD, tour.KEY: step, "present": query.get("present", "")}


def _follow(query: dict[str, str]) -> None:
    plan = query.get(PLAN) or ("" if tour.KEY not in query else FILE if file() else UPLOAD)
    try:
        found = _find(plan) if plan else None
    except InputError as error:
        found, plan, held().refusal = None, "", str(error)
    state.visitor().attend(found, plan, query if found else {})
    if found or not plan:
        held().wanted = None


def _find(plan: str) -> Lecture | None:
    if plan == UPLOAD:
        return held().own
    if plan == FILE and (path := file()):
        return lessons.lecture_in(path)
    shipped = lessons.shipped_lectures()
    if plan not in shipped:
        raise InputError(f"There is no lecture called {faults.quoted(plan)}. Choose one below.")
    return shipped[plan]
