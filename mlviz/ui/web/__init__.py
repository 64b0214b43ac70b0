"""The scripts and styles that the host sends to the browser."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import streamlit as st

from mlviz.drawing import bundle


def source(name: str) -> str:
    return bundle.stripped(Path(__file__).with_name(name).read_text(encoding="utf-8"))


@cache
def style(name: str) -> str:
    """For `st.html`, on the one page that needs these rules."""
    return f"<style>{' '.join(source(name).split())}</style>"


def component(name: str, isolate_styles: bool = True, css: str | None = None) -> Callable[..., Any]:
    """The script of that name and all that it imports, as a Streamlit component."""
    script = f"export default {bundle.linked(Path(__file__).with_name(f'{name}.js'))}.default;"
    return st.components.v2.component(
        f"mlviz_{name}", js=script, css=css, isolate_styles=isolate_styles
    )
