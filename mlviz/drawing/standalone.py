"""The player's code as a parcel, and a whole HTML page around it."""

import base64
import json
from collections.abc import Sequence
from functools import cache
from html import escape
from importlib.resources import files

from mlviz.drawing import palette
from mlviz.drawing.wire import Parcel

_FOLDER = files("mlviz.drawing") / "player"


@cache
def source(name: str) -> str:
    return (_FOLDER / name).read_text(encoding="utf-8")


@cache
def modules() -> dict[str, str]:
    """The player's ES modules by file name, for boot.js to link in the browser."""
    names = sorted(path.name for path in _FOLDER.iterdir() if path.name.endswith(".js"))
    colors = {name.lower(): getattr(palette, name) for name in ("INK", "MUTED", "GRID", "PAPER")}
    colors |= {"accent": palette.PURPLE, "warning": palette.RED, "dark": palette.DARK}
    return {name: source(name) for name in names} | {
        "palette.js": f"export default {json.dumps(colors)};"
    }


def page(title: str, parcels: Sequence[Parcel], frames: list[int], with_plotly: bool) -> str:
    from plotly.offline import get_plotlyjs

    data = {
        "modules": modules(),
        "parcels": {p.digest: base64.b64encode(p.content).decode() for p in parcels},
        "digest": parcels[0].digest,
        "frames": frames,
    }
    inert_data = json.dumps(data).replace("<", "\\u003c")
    return f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{escape(title)}</title>
<link rel="icon" href="data:,">
<style>
:root {{ color-scheme: light dark; font-family: "Source Sans 3", system-ui, sans-serif; }}
body {{ margin: 12px 16px; }}
{source("player.css")}
</style>
<script>{get_plotlyjs() if with_plotly else ""}</script>
</head>
<body>
<main></main>
<script type="module">
{source("boot.js")}
const data = {inert_data};
(await boot(data.modules, "standalone.js")).start(document.querySelector("main"), data);
</script>
</body>
</html>
"""
