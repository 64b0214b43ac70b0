"""What only a lecture needs in the browser: its layout, and the speaker's window."""

import json
from functools import cache

from mlviz.drawing.bundle import PLAYER, linked
from mlviz.drawing.standalone import source


@cache
def script() -> str:
    """A whole script. Run it once on any page, before or after tour.js shows a lecture."""
    styles = {name: source(f"lecture/{name}.css") for name in ("lecture", "speaker")}
    inert = json.dumps(styles).replace("<", "\\u003c")
    return f"{linked(PLAYER / 'lecture' / 'lectern.js')}.start({inert});"
