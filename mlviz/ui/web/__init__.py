"""The scripts and styles that the host sends to the browser."""

import json
import re
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import streamlit as st

from mlviz.drawing import standalone

_IMPORT = re.compile(r'(?<=from ")\.[\w./]+(?=")')


def source(name: str) -> str:
    return Path(__file__).with_name(name).read_text(encoding="utf-8")


@cache
def style(name: str) -> str:
    """For `st.html`, on the one page that needs these rules."""
    return f"<style>{' '.join(source(name).split())}</style>"


def component(name: str, isolate_styles: bool = True, css: str | None = None) -> Callable[..., Any]:
    """The script of that name and all that it imports, as a Streamlit component."""
    script = source(f"{name}.js")
    if _IMPORT.search(script):
        modules = json.dumps(_modules(Path(__file__).with_name(f"{name}.js")))
        script = (
            f"{standalone.source('boot.js')}const linked = boot({modules}, '{name}.js');\n"
            "export default async (mount) => (await linked).default(mount);"
        )
    return st.components.v2.component(
        f"mlviz_{name}", js=script, css=css, isolate_styles=isolate_styles
    )


def _modules(path: Path) -> dict[str, str]:
    """boot.js links modules by their file names alone."""
    script = path.read_text(encoding="utf-8")
    found = {path.name: _IMPORT.sub(lambda target: f"./{Path(target[0]).name}", script)}
    for target in _IMPORT.findall(script):
        found |= _modules(path.parent / target)
    return found
