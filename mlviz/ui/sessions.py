"""Keeps uploads off the disk, and frees them when their visitor's session has expired.

Streamlit frees an expired session only when another visitor leaves, and has no public way to ask
for it. tests/browser/test_privacy.py guards the private parts that are used here.
"""

import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import Context
from functools import cache
from typing import Any

import streamlit as st
from starlette.formparsers import MultiPartParser
from streamlit.proto.Element_pb2 import Element
from streamlit.runtime import Runtime
from streamlit.runtime.app_session import AppSessionState
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.scriptrunner_utils.script_requests import ScriptRequestType
from streamlit.runtime.uploaded_file_manager import UploadedFile

_SWEEP_SECONDS = 2

_with_uploads: set[str] = set()


def guard_uploads() -> None:
    """Call in every run. It does nothing under AppTest, which has no server."""
    if runtime := _server():
        _guard(runtime)


def is_shared() -> bool:
    """Whether more than one tab is connected."""
    return bool(runtime := _server()) and runtime._session_mgr.num_active_sessions() > 1


def running() -> int:
    """The number of tabs whose page is being worked out."""
    tabs = runtime._session_mgr.list_active_sessions() if (runtime := _server()) else []
    return sum(tab.session._state is AppSessionState.APP_IS_RUNNING for tab in tabs)


def this_id() -> str | None:
    return context.session_id if (context := get_script_run_ctx()) else None


def holds_a_change_back() -> bool:
    """Whether a newer change waits for this run to end, as it does behind a partial run."""
    context: Any = get_script_run_ctx()
    return context.script_requests._state is ScriptRequestType.RERUN


def run_again(session_id: str) -> None:
    """Draws a tab's page afresh. Call on the server's own thread."""
    tab = _server()._session_mgr.get_active_session_info(session_id)
    if tab:
        tab.session.request_rerun(tab.session._client_state)


@contextmanager
def passing_note() -> Iterator[Callable[[str], None]]:
    """A spinner whose text can change. Like `st.spinner`, it moves no element's address.

    Each call of the function also ends a run that a newer one has replaced.
    """
    context: Any = get_script_run_ctx(suppress_warning=True)
    note = Element()
    messages: list[Callable[[], object]] = []  # that show it, and that clear it

    def say(text: str) -> None:
        if not messages:
            messages.extend(st._main._transient(note))
        note.spinner.text = text
        context.enqueue(messages[0]())

    try:
        yield say
    finally:
        if messages:
            context.enqueue(messages[1]())


def forget_old_widgets() -> None:
    """Streamlit would keep the description of every widget that this tab has ever shown."""
    context: Any = get_script_run_ctx()
    with context.session_state._lock:
        state = context.session_state._state
        described = state._new_widget_state.widget_metadata
        for widget in described.keys() - state._keys():
            del described[widget]


def take_upload(uploader: str) -> UploadedFile | None:
    """The file in an uploader, of which Streamlit then drops its own copy."""
    file = st.session_state.get(uploader)
    if not isinstance(file, UploadedFile):
        return None
    context: Any = get_script_run_ctx()
    context.uploaded_file_mgr.remove_file(context.session_id, file.file_id)
    return file


def mark_private() -> None:
    """This session holds a visitor's own data, so its end is worth a garbage collection."""
    if session := this_id():
        _with_uploads.add(session)


def _server() -> Any:
    return runtime if Runtime.exists() and type(runtime := Runtime.instance()) is Runtime else None


@cache
def _guard(runtime: Any) -> None:
    # Starlette moves a file to the disk once it passes this size. Streamlit refuses it before.
    MultiPartParser.spool_max_size = 2 * st.get_option("server.maxUploadSize") << 20
    # Sessions may be touched only on the server's own thread. An empty context keeps the timer from
    # holding on to the session that started it.
    loop = runtime._get_async_objs().eventloop
    loop.call_soon_threadsafe(_sweep, runtime, context=Context())


def _sweep(runtime: Any) -> None:
    runtime._get_async_objs().eventloop.call_later(_SWEEP_SECONDS, _sweep, runtime)
    waiting = runtime._session_mgr._session_storage._cache
    _empty([info.session for _, info in waiting.expire()])
    runtime.media_file_mgr.remove_orphaned_files()  # such as a download of predictions
    ended = {s for s in set(_with_uploads) if s not in waiting and not runtime.is_active_session(s)}
    if ended:
        _with_uploads.difference_update(ended)
        gc.collect()


def _empty(expired: list[Any]) -> None:
    """Streamlit's own loop may still refer to the last session that it served."""
    for session in expired:
        session.shutdown()
        session.session_state.clear()
        session.session_state._new_widget_state.widget_metadata.clear()  # callbacks hold tables
        session._fragment_storage.clear()
