"""The app, with a file in MLVIZ_WATCH for each private thing that the server still holds."""

import os
import tempfile
import weakref
from pathlib import Path

import streamlit as st

from mlviz.course import cache
from mlviz.ui import photo_picker, shell, table_choice

folder = Path(os.environ["MLVIZ_WATCH"])
tempfile.tempdir = str(folder / "missing")  # so that an upload which is put on disk fails


def watch(name, thing):
    if thing is not None and not (marker := folder / name).exists():
        marker.touch()
        weakref.finalize(thing, marker.unlink)


shell.run()
watch("results", st.session_state.get(cache._PRIVATE))
watch("table", table_choice.UPLOAD.loaded and table_choice.UPLOAD.loaded.table.frame)
watch("photo", photo_picker.own() and photo_picker.own().pixels)
watch("file", table_choice.UPLOAD.loaded and table_choice.UPLOAD._desk)
