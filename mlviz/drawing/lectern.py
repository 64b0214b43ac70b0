"""What only a lecture needs in the browser: its layout, and the speaker's window."""

import json
from functools import cache

from mlviz.drawing.standalone import source

_MODULES = ("lecture/lectern.js", "lecture/speaker.js", "lecture/stopwatch.js", "dom.js")


@cache
def script() -> str:
    """A whole ES module. Run it once on any page, before or after tour.js shows a lecture."""
    # boot.js links modules by their file names alone.
    modules = {
        name.rpartition("/")[2]: source(name).replace('from "../', 'from "./') for name in _MODULES
    }
    styles = {name: source(f"lecture/{name}.css") for name in ("lecture", "speaker")}
    inert = json.dumps({"modules": modules, "styles": styles}).replace("<", "\\u003c")
    start = 'boot(modules, "lectern.js").then((linked) => linked.start(styles));'
    return f"{source('boot.js')}\nconst {{ modules, styles }} = {inert};\n{start}"
