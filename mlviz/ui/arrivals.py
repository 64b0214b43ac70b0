"""Lets a file in only when there is room for it. Streamlit would take every file at once.

A file that waits here is still in its browser. One that cannot fit arrives empty and marked.
"""

import asyncio
import math
import time
from contextlib import suppress
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache
from typing import Any

import streamlit as st
from starlette.datastructures import FormData, Headers, UploadFile
from starlette.formparsers import MultiPartParser
from starlette.requests import Request
from streamlit.runtime.uploaded_file_manager import UploadedFile

from mlviz.data.room import NoRoomError
from mlviz.data.table_files import MOST_BYTES, reading_bytes
from mlviz.ui import heavy_work, memory, sessions
from mlviz.ui.workers import helper

_TURNED_AWAY = "application/x-mlviz-no-room"
_PATIENCE_SECONDS = 45  # a proxy commonly gives up after 60
_LOOK_SECONDS = 0.5
_HANDOVER_SECONDS = 1  # from a file's arrival until its run has joined the queue
_SLIGHT = 300_000  # less than a rerun takes
_LARGE = 4_000_000
_NEWS_SECONDS = 2  # each new place costs a rerun


@dataclass(eq=False)
class _Waiter:
    session: str
    place: int = 0
    """The one that its page shows."""
    told: float = -math.inf

    def tell(self, place: int) -> None:
        if place != self.place and time.monotonic() > self.told + _NEWS_SECONDS:
            self.place, self.told = place, time.monotonic()
            sessions.run_again(self.session)


_arriving: set[MultiPartParser] = set()
_waiting: list[_Waiter] = []
_sender = ContextVar("sender", default="")


def say_place() -> None:
    """Call below an uploader. It speaks only while this visitor's file waits in their browser."""
    session = sessions.this_id()
    if places := [each.place for each in _waiting.copy() if each.session == session and each.place]:
        st.info(heavy_work.place_in_words(places[0]))


def content(file: UploadedFile) -> bytes:
    if file.type == _TURNED_AWAY:
        raise NoRoomError
    return file.getvalue()


@cache
def guard() -> None:
    """Call before drawing an uploader."""
    parse, read_form = MultiPartParser.parse, Request.form

    def note_sender(request: Request, **limits: Any) -> Any:
        _sender.set(request.path_params.get("session_id", ""))
        return read_form(request, **limits)

    async def parse_in_turn(parser: Any) -> FormData:
        try:
            if await _admit(parser):
                return await parse(parser)
        finally:
            asyncio.get_running_loop().call_later(_HANDOVER_SECONDS, _arriving.discard, parser)
            memory.release(parser)
        # An error here would reach the student as a bare status code.
        parser.on_part_data = lambda *_: None
        form = await parse(parser)
        for part in form.values():
            if isinstance(part, UploadFile):
                part.headers = Headers({"content-type": _TURNED_AWAY})
        return form

    Request.form = note_sender  # type: ignore[method-assign, assignment]
    MultiPartParser.parse = parse_in_turn  # type: ignore[method-assign, assignment]


async def _admit(parser: MultiPartParser) -> bool:
    size = int(parser.headers.get("content-length") or MOST_BYTES)
    if size <= _SLIGHT or not sessions.is_shared():
        return True
    waiter, began = _Waiter(_sender.get()), time.monotonic()
    _waiting.append(waiter)
    try:
        while True:
            ahead = len(_arriving) + len(heavy_work.uploads) + _waiting.index(waiter)
            may_clear = ahead > 0 and time.monotonic() < began + _PATIENCE_SECONDS
            # A large file that cannot be read yet would take up the room that those before it need.
            if not (may_clear and size > _LARGE) and await _take_room(parser, size):
                return True
            if not may_clear:
                return False
            await asyncio.sleep(_LOOK_SECONDS)
            waiter.tell(ahead + 1)
    finally:
        _waiting.remove(waiter)
        if waiter.place:
            sessions.run_again(waiter.session)


async def _take_room(parser: MultiPartParser, size: int) -> bool:
    _arriving.add(parser)
    with suppress(NoRoomError):
        # Streamlit copies the file once. A large one comes in only if it can be read too.
        wanted = size + (reading_bytes(size) if size > _LARGE else size)
        await asyncio.to_thread(memory.promise, parser, wanted, wanted, helper.stop)
        return True
    _arriving.discard(parser)
    return False
