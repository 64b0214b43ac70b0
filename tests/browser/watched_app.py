"""The app, with a file in MLVIZ_WATCH for each private thing that the server still holds."""

import os
import tempfile
import weakref
from pathlib import Path

import streamlit as st

from mlviz.ui import shell, state

folder = Path(os.environ["MLVIZ_WATCH"])
tempfile.tempdir = str(folder / "missing")  # so that an upload which is put on disk fails


def watch(name, thing):
    if thing is not None and not (marker := folder / name).exists():
        marker.touch()
        weakref.finalize(thing, marker.unlink)


shell.run()
visitor = state.visitor()
table, photo = visitor.uploads.get("table"), visitor.uploads.get("photo")
watch("results", visitor.results)
watch("table", table and table.table.frame)
watch("photo", photo and photo.pixels)
watch("file", table and st.session_state["mlviz_files"]["table"])
del visitor, table, photo  # Python keeps this module after the run
