"""The scripts and styles that the host sends to the browser."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import streamlit as st


def source(name: str) -> str:
    return Path(__file__).with_name(name).read_text(encoding="utf-8")


def component(name: str, isolate_styles: bool = True) -> Callable[..., Any]:
    """The script of that name, as a Streamlit component."""
    script = source(f"{name}.js")
    return st.components.v2.component(f"mlviz_{name}", js=script, isolate_styles=isolate_styles)
