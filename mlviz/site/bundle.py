"""The site's scripts, each in one piece. A page that is opened from a folder loads no modules."""

from pathlib import Path

from mlviz.drawing.bundle import linked

WEB = Path(__file__).with_name("web")


def script(entry: str) -> str:
    return f"{linked(WEB / entry)};"
