"""Takes a visitor's photo, and keeps a small copy in their session and nowhere else."""

import time
from dataclasses import dataclass

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from mlviz.course.inputs import photo
from mlviz.course.items import PhotoUpload
from mlviz.course.text import plain
from mlviz.errors import InputError
from mlviz.ui import arrivals, heavy_work, sessions, state


@dataclass(frozen=True)
class _Waiting:
    file: UploadedFile
    item: PhotoUpload
    slug: str
    since: float


@dataclass
class _Photos:
    number: int = 0
    """Counts the files, each of which gets a fresh uploader."""
    waiting: _Waiting | None = None
    refusal: str = ""


def draw(item: PhotoUpload) -> None:
    arrivals.guard()
    st.file_uploader(
        item.label,
        ["jpg", "jpeg", "heic", "heif", "png", "webp", "avif", "tif", "tiff"],
        key=_uploader(),
        on_change=_receive,
        args=(item.slot,),
        help=photo.LIMITS,
    )
    arrivals.say_place()
    if (photos := _photos()).refusal:
        st.warning(photos.refusal)
        photos.refusal = ""


def read_waiting() -> None:
    """Call before the lesson is rendered. A file whose run is cut short keeps its place."""
    visitor, photos = state.visitor(), _photos()
    if (offer := photos.waiting) is None or offer.slug != visitor.slug:
        return
    with heavy_work.for_upload(shown=True, brought=offer.since):
        if photos.waiting is not offer:  # the run before has read it
            return
        try:
            small = photo.load(offer.file.name, arrivals.content(offer.file))
            state.keep(visitor, offer.item.slot, small.pixels.nbytes)
            visitor.bring(offer.item.slot, small, offer.item.change)
        except InputError as error:
            photos.refusal = plain(error)
        finally:
            if photos.waiting is offer:
                photos.waiting = None  # only the small copy is kept


def _photos() -> _Photos:
    return st.session_state.setdefault("mlviz_photos", _Photos())


def _uploader() -> str:
    return f"mlviz_photo_upload_{_photos().number}"


@state.callback
def _receive(slot: str) -> None:
    visitor, file = state.visitor(), sessions.take_upload(_uploader())
    item = visitor.find(PhotoUpload, slot=slot)
    if file is None or item is None:
        return
    visitor.keep_private()  # before the run begins, which then chooses where its results go
    sessions.mark_private()
    _photos().number += 1
    _photos().waiting = _Waiting(file, item, visitor.slug, time.monotonic())
