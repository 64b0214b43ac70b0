"""Copies the static site's typeface and QR coder from npm. It needs Node.js, and no inputs."""

import tempfile
from pathlib import Path

from mlviz.build import _npm
from mlviz.build._store import Origin, save_bytes

_FONT, _CODER = "@fontsource-variable/source-sans-3", "lean-qr"
_PINS = {_FONT: "5.3.1", _CODER: "2.7.4"}


def build(inputs: Path) -> None:
    font = Origin("site", "Source Sans 3, by Adobe, as packaged by Fontsource", "OFL-1.1")
    coder = Origin("site", f"lean-qr {_PINS[_CODER]}, by David Evans", "MIT")
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        _npm.install(folder, *(f"{name}@{pin}" for name, pin in _PINS.items()))
        fonts = folder / "node_modules" / _FONT / "files"
        for letters in ("latin", "greek"):
            content = (fonts / f"source-sans-3-{letters}-wght-normal.woff2").read_bytes()
            save_bytes(f"site/{letters}.woff2", content, font)
        code = (folder / "node_modules" / _CODER / "index.js").read_text(encoding="utf-8")
        notices = "".join(f"{name}\n\n{_npm.licence(folder, name)}\n\n" for name in _PINS)
    save_bytes("site/qr.js", f"(exports => {{{code}}})(window.leanQr = {{}});\n".encode(), coder)
    save_bytes(
        "site/LICENSE.txt",
        notices.encode(),
        Origin("site", "Source Sans 3 and lean-qr", "OFL-1.1, MIT"),
    )
