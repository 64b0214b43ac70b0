"""Chooses a bundled photo or takes the visitor's own, which stays in their session."""

import hashlib
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cache

import numpy as np
import streamlit as st

from mlviz.data import images
from mlviz.data.photos import PHOTOS, load_photo
from mlviz.errors import InputError
from mlviz.ui import connection, sessions, settings, state
from mlviz.ui.cache import keep_private
from mlviz.ui.text import plain

OWN = connection.OWN
_KEPT, _UPLOADS, _REFUSAL = "mlviz_photo", "mlviz_photo_uploads", "mlviz_photo_refusal"


@dataclass(frozen=True)
class Picture:
    key: str
    """A key of PHOTOS, OWN, or one of the lesson's extras."""
    title: str
    pixels: np.ndarray
    code: str
    """Lines that load it as `photo` in a notebook."""

    @property
    def identity(self) -> str:
        """Like `key`, but different for each upload."""
        return hashlib.sha256(self.pixels.data).hexdigest()[:8] if self.key == OWN else self.key


def controls(
    names: Iterable[str] = PHOTOS,
    extras: Mapping[str, tuple[str, Callable[[], Picture]]] | None = None,
) -> Picture:
    """A menu under the query key "photo", and an uploader. `extras` is {key: (label, maker)}."""
    extras = extras or {}
    labels = {name: PHOTOS[name].title for name in names}
    labels |= {key: label for key, (label, _) in extras.items()}
    if mine := own():
        labels[OWN] = mine.title
    key = settings.choice("photo", "Photo", labels)
    if key in PHOTOS:
        st.caption(PHOTOS[key].credit)
    st.file_uploader(
        "Your own photo",
        ["jpg", "jpeg", "png", "webp", "tif", "tiff"],
        key=_uploader(),
        on_change=_receive,
        help=f"Up to {images.MAX_PIXELS // 10**6} megapixels. A copy of at most "
        f"{images.WORKING_SIZE} pixels a side stays in the server's memory, for you alone, "
        "until a few minutes after you leave.",
    )
    if refusal := st.session_state.pop(_REFUSAL, None):
        st.warning(refusal)
    if mine and key == OWN:
        return mine
    return bundled(key) if key in PHOTOS else extras[key][1]()


def own() -> Picture | None:
    """The last photo that this visitor uploaded, in any lesson."""
    return st.session_state.get(_KEPT)


@cache
def bundled(name: str) -> Picture:
    pixels = load_photo(name)
    pixels.flags.writeable = False
    code = f'from mlviz.data.photos import load_photo\n\nphoto = load_photo("{name}")'
    return Picture(name, PHOTOS[name].title, pixels, code)


def _uploader() -> str:
    return f"mlviz_photo_upload_{st.session_state.get(_UPLOADS, 0)}"


def _receive() -> None:
    file = sessions.take_upload(_uploader())
    if file is None:
        return
    # Only the small copy is kept: a fresh uploader takes over, and the file itself is let go.
    st.session_state[_UPLOADS] = st.session_state.get(_UPLOADS, 0) + 1
    try:
        pixels = images.read_image(file.getvalue())
    except InputError as error:
        st.session_state[_REFUSAL] = plain(error)
        return
    keep_private()
    connection.note_upload("photo")
    code = (
        "from pathlib import Path\n\nfrom mlviz.data.images import read_image\n\n"
        f"photo = read_image(Path({file.name!r}).read_bytes())"
    )
    st.session_state[_KEPT] = Picture(OWN, "Your photo", pixels, code)
    state.change(photo=OWN)
