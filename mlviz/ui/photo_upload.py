"""Takes a visitor's photo, and keeps a small copy in their session and nowhere else."""

import streamlit as st

from mlviz.course.inputs import photo
from mlviz.course.items import PhotoUpload
from mlviz.course.text import plain
from mlviz.errors import InputError
from mlviz.ui import sessions, state

_UPLOADS, _REFUSAL = "mlviz_photo_uploads", "mlviz_photo_refusal"


def draw(item: PhotoUpload) -> None:
    st.file_uploader(
        item.label,
        ["jpg", "jpeg", "heic", "heif", "png", "webp", "avif", "tif", "tiff"],
        key=_uploader(),
        on_change=_receive,
        args=(item.slot,),
        help=photo.LIMITS,
    )
    if refusal := st.session_state.pop(_REFUSAL, None):
        st.warning(refusal)


def _uploader() -> str:
    return f"mlviz_photo_upload_{st.session_state.get(_UPLOADS, 0)}"


@state.callback
def _receive(slot: str) -> None:
    visitor, file = state.visitor(), sessions.take_upload(_uploader())
    item = visitor.find(PhotoUpload, slot=slot)
    if file is None or item is None:
        return
    # Only the small copy is kept: a fresh uploader takes over, and the file itself is let go.
    st.session_state[_UPLOADS] = st.session_state.get(_UPLOADS, 0) + 1
    try:
        small = photo.load(file.name, file.getvalue())
    except InputError as error:
        st.session_state[_REFUSAL] = plain(error)
        return
    sessions.mark_private()
    visitor.bring(item.slot, small, item.change)
