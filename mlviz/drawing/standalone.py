"""The player's files, and a whole HTML page that needs no server."""

import base64
import json
from collections.abc import Sequence
from functools import cache
from html import escape

from mlviz.data import assets
from mlviz.drawing.bundle import PLAYER, linked, stripped
from mlviz.drawing.wire import Parcel

# A notebook's cell is narrower than the app, so what would be cut short takes another line.
_IN_A_NOTEBOOK = """@media (max-width: 1100px) {
.mlviz-label, .mlviz-detail { white-space: normal; }
.mlviz-figures { flex-wrap: wrap; }
}"""
PLOTLY = "plotly/plotly.js.gz"


@cache
def source(name: str) -> str:
    return (PLAYER / name).read_text(encoding="utf-8")


@cache
def plotly_js() -> bytes:
    """The part of plotly.js that the player uses, gzipped. Run it before or after the player."""
    return assets.read_bytes(PLOTLY)


@cache
def _player() -> str:
    return linked(PLAYER / "standalone.js")


def page(title: str, parcels: Sequence[Parcel], frames: list[int], with_plotly: bool) -> str:
    data = {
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
body {{ margin: 12px 16px; background: Canvas; }}
{stripped(source("player.css"))}
{_IN_A_NOTEBOOK}
</style>
</head>
<body>
<main></main>
<script type="module">
const data = {inert_data};
{_player()}.start(document.querySelector("main"), data);
</script>
</body>
</html>
"""
