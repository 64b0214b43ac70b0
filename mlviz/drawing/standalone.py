"""The player's code as a parcel, and a whole HTML page around it."""

import base64
import json
import re
from collections.abc import Sequence
from functools import cache
from html import escape
from importlib.resources import files

from mlviz.data import assets
from mlviz.drawing import palette
from mlviz.drawing.wire import Parcel

# A notebook's cell is narrower than the app, so what would be cut short takes another line.
_IN_A_NOTEBOOK = """@media (max-width: 1100px) {
.mlviz-label, .mlviz-detail { white-space: normal; }
.mlviz-figures { flex-wrap: wrap; }
}"""
_FOLDER = files("mlviz.drawing") / "player"
PLOTLY = "plotly/plotly.js.gz"
# A comment in the player either begins a line or is JSDoc, so a pattern is enough.
_COMMENTS = re.compile(r"(/\*\*|^ */\*).*?\*/|^ *//[^\n]*", re.DOTALL | re.MULTILINE)


@cache
def source(name: str) -> str:
    return (_FOLDER / name).read_text(encoding="utf-8")


def stripped(code: str) -> str:
    """JavaScript or CSS without its comments and indentation."""
    return "\n".join(filter(None, map(str.strip, _COMMENTS.sub("", code).split("\n"))))


@cache
def plotly_js() -> bytes:
    """The part of plotly.js that the player uses, gzipped. Run it before or after the player."""
    return assets.read_bytes(PLOTLY)


@cache
def modules() -> dict[str, str]:
    """The player's ES modules by file name, for boot.js to link in the browser."""
    names = sorted(path.name for path in _FOLDER.iterdir() if path.name.endswith(".js"))
    colors = {name.lower(): getattr(palette, name) for name in ("INK", "MUTED", "GRID", "PAPER")}
    colors |= {"accent": palette.PURPLE, "warning": palette.RED, "dark": palette.DARK}
    return {name: stripped(source(name)) for name in names} | {
        "palette.js": f"export default {json.dumps(colors)};"
    }


def page(title: str, parcels: Sequence[Parcel], frames: list[int], with_plotly: bool) -> str:
    data = {
        "modules": modules(),
        "parcels": {p.digest: base64.b64encode(p.content).decode() for p in parcels},
        "digest": parcels[0].digest,
        "frames": frames,
        "plotly": base64.b64encode(plotly_js()).decode() if with_plotly else "",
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
:root {{ color-scheme: light dark; font-family: "Source Sans 3", Arial, sans-serif; }}
body {{ margin: 12px 16px; }}
{stripped(source("player.css"))}
{_IN_A_NOTEBOOK}
</style>
</head>
<body>
<main></main>
<script type="module">
{stripped(source("boot.js"))}
const data = {inert_data};
(await boot(data.modules, "standalone.js")).start(document.querySelector("main"), data);
</script>
</body>
</html>
"""
