"""Lets a file in only when there is room for it. Streamlit would take every file at once.

A file that waits here is still in its browser. One that cannot fit arrives empty and marked.
"""

import asyncio
import time
from contextlib import suppress
from functools import cache
from typing import Any

from starlette.datastructures import FormData, Headers, UploadFile
from starlette.formparsers import MultiPartParser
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

_arriving: set[MultiPartParser] = set()


def content(file: UploadedFile) -> bytes:
    if file.type == _TURNED_AWAY:
        raise NoRoomError
    return file.getvalue()


@cache
def guard() -> None:
    """Call before drawing an uploader."""
    parse = MultiPartParser.parse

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

    MultiPartParser.parse = parse_in_turn  # type: ignore[method-assign, assignment]


async def _admit(parser: MultiPartParser) -> bool:
    size = int(parser.headers.get("content-length") or MOST_BYTES)
    if size <= _SLIGHT or not sessions.is_shared():
        return True
    until = time.monotonic() + _PATIENCE_SECONDS
    while True:
        may_clear = bool(_arriving or heavy_work.uploads) and time.monotonic() < until
        # A large file that cannot be read yet would take up the room that those before it need.
        if not (may_clear and size > _LARGE):
            _arriving.add(parser)
            with suppress(NoRoomError):
                # Streamlit copies the file once. A large one comes in only if it can be read too.
                wanted = size + (reading_bytes(size) if size > _LARGE else size)
                await asyncio.to_thread(memory.promise, parser, wanted, wanted, helper.stop)
                return True
            _arriving.discard(parser)
            if not may_clear:
                return False
        await asyncio.sleep(_LOOK_SECONDS)
