"""Joins a script with all that it imports, so the player needs neither Node.js nor a file server.

One script starts much sooner than many modules. This reads only the plain forms of `import` and
`export` that the project's scripts use.
"""

import json
import re
from pathlib import Path

from mlviz.drawing import palette

PLAYER = Path(__file__).resolve().with_name("player")

# A comment in these scripts either begins a line or is JSDoc, so a pattern is enough.
_COMMENTS = re.compile(r"(/\*\*|^ */\*).*?\*/|^ *//[^\n]*", re.DOTALL | re.MULTILINE)
_IMPORT = re.compile(r'^import ([^;]+?) from "([^"]+)";', re.MULTILINE)
_EXPORT = re.compile(r"^export (?=(?:async )?(?:function\*?|class|const) (\w+))", re.MULTILINE)


def stripped(code: str) -> str:
    """JavaScript or CSS without its comments and indentation."""
    return "\n".join(filter(None, map(str.strip, _COMMENTS.sub("", code).split("\n"))))


def linked(entry: Path) -> str:
    """A JavaScript expression that runs the module, and gives its exports."""
    names: dict[Path, str] = {}
    parts: list[str] = []

    def link(path: Path) -> str:
        def bind(found: re.Match[str]) -> str:
            wanted = found[1] if found[1].startswith("{") else f"{{default as {found[1]}}}"
            module = link((path.parent / found[2]).resolve())
            return f"const {wanted.replace(' as ', ': ')} = {module};"

        if path not in names:
            body = _returning_exports(_IMPORT.sub(bind, _text(path)))
            names[path] = f"$module{len(names)}"
            parts.append(f"const {names[path]} = (() => {{\n{body}}})();")
        return names[path]

    last = link(entry.resolve())
    return "\n".join(['(() => {"use strict";', *parts, f"return {last};}})()"])


def _text(path: Path) -> str:
    if path != PLAYER / "palette.js":
        return stripped(path.read_text(encoding="utf-8"))
    colors = {name.lower(): getattr(palette, name) for name in ("INK", "MUTED", "GRID", "PAPER")}
    colors |= {"accent": palette.PURPLE, "warning": palette.RED, "dark": palette.DARK}
    return f"export default {json.dumps(colors)};"


def _returning_exports(code: str) -> str:
    exports = _EXPORT.findall(code)
    code, defaults = re.subn(r"(?m)^export default ", "const $default = ", _EXPORT.sub("", code))
    return f"{code}\n;return {{{','.join(exports + ['default: $default'] * defaults)}}};"
