"""Copies the static site's typefaces and QR coder from npm. It needs Node.js, and no inputs."""

import tempfile
from pathlib import Path

from mlviz.build import _npm
from mlviz.build._store import Origin, save_bytes

_TEXT, _MATHS = "@fontsource-variable/source-sans-3", "@fontsource/stix-two-math"
_CODER = "lean-qr"
_PINS = {_TEXT: "5.3.1", _MATHS: "5.3.0", _CODER: "2.7.4"}
_MAKERS = {_TEXT: "Source Sans 3, by Adobe", _MATHS: "STIX Two Math, by the STIX Fonts Project"}
_FONTS = {
    "latin": (_TEXT, "source-sans-3-latin-wght-normal"),
    "greek": (_TEXT, "source-sans-3-greek-wght-normal"),
    "maths": (_MATHS, "stix-two-math-latin-400-normal"),
}


def build(inputs: Path) -> None:
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        _npm.install(folder, *(f"{name}@{pin}" for name, pin in _PINS.items()))
        for name, (package, file) in _FONTS.items():
            content = (folder / "node_modules" / package / "files" / f"{file}.woff2").read_bytes()
            origin = Origin("site", f"{_MAKERS[package]}, as packaged by Fontsource", "OFL-1.1")
            save_bytes(f"site/{name}.woff2", content, origin)
        code = (folder / "node_modules" / _CODER / "index.js").read_text(encoding="utf-8")
        notices = "".join(f"{name}\n\n{_npm.licence(folder, name)}\n\n" for name in _PINS)
    coder = Origin("site", f"{_CODER} {_PINS[_CODER]}, by David Evans", "MIT")
    save_bytes("site/qr.js", f"(exports => {{{code}}})(window.leanQr = {{}});\n".encode(), coder)
    save_bytes("site/LICENSE.txt", notices.encode(), Origin("site", ", ".join(_PINS), "As stated"))
