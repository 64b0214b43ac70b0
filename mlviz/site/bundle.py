"""Joins a script with all that it imports. A page that is opened from a folder may load no modules.

It reads only the plain forms of `import` and `export` that this project's scripts use.
"""

import re
from pathlib import Path

from mlviz.drawing import standalone

WEB = Path(__file__).with_name("web")

_IMPORT = re.compile(r'^import ([^;]+?) from "([^"]+)";', re.MULTILINE)
_EXPORT = re.compile(r"^export (?=(?:async )?(?:function\*?|class|const) (\w+))", re.MULTILINE)


def script(entry: str) -> str:
    names: dict[Path, str] = {}
    parts: list[str] = []

    def link(path: Path) -> str:
        def bind(found: re.Match[str]) -> str:
            module = link((path.parent / found[2]).resolve())
            if not found[1].startswith("{"):
                return f"const {found[1]} = {module}.usual;"
            return f"const {found[1].replace(' as ', ': ')} = {module};"

        if path not in names:
            code = _IMPORT.sub(bind, _source(path))
            exported = _EXPORT.findall(code) + ["usual"] * ("export default " in code)
            code = _EXPORT.sub("", code).replace("export default ", "const usual = ")
            names[path] = name = f"module{len(names)}"
            parts.append(
                f"const {name} = (() => {{\n{code}\nreturn {{{','.join(exported)}}};}})();"
            )
        return names[path]

    link((WEB / entry).resolve())
    return "\n".join(['(() => {"use strict";', *parts, "})();"])


def _source(path: Path) -> str:
    if not path.exists():  # the player's palette, which Python writes
        return standalone.modules()[path.name]
    return standalone.stripped(path.read_text(encoding="utf-8"))
