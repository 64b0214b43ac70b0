"""Bundles the part of plotly.js that the player uses. It needs Node.js, and no inputs."""

import gzip
import json
import shutil
import subprocess
import tempfile
from pathlib import Path

from mlviz.build import _npm
from mlviz.build._store import Origin, save_bytes
from mlviz.drawing.standalone import PLOTLY

_RECIPE = Path(__file__).with_name("_plotly")


def build(inputs: Path) -> None:
    pins = json.loads((_RECIPE / "package.json").read_bytes())["dependencies"]
    with tempfile.TemporaryDirectory() as temporary:
        folder = shutil.copytree(_RECIPE, Path(temporary) / "recipe")
        _npm.install(folder)
        subprocess.run(["node", "bundle.cjs"], cwd=folder, check=True)
        names = json.loads((folder / "packages.json").read_bytes())
        notices = "\n\n".join(
            f"{name} {pins[name]}\n\n{_npm.licence(folder, name)}" for name in names
        )
        code = (folder / "plotly.js").read_text(encoding="utf-8")
    # The notices are in the script too, since it travels alone in saved views.
    script = f"{code}/*!\n{notices}\n*/\n".encode()
    origin = Origin(
        "plotly", f"plotly.js {pins['plotly.js']}, by Plotly, Inc.", "MIT, BSD-3-Clause and Zlib"
    )
    save_bytes(PLOTLY, gzip.compress(script, mtime=0), origin)
    save_bytes("plotly/LICENSE.txt", f"{notices}\n".encode(), origin)
