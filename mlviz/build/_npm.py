"""Fetches the npm packages that an asset is made from."""

import shutil
import subprocess
from pathlib import Path

from mlviz.errors import InputError


def install(folder: Path, *packages: str) -> None:
    """With no packages named, those of the folder's package.json."""
    npm = shutil.which("npm")
    if npm is None:
        raise InputError("This builder needs Node.js, with npm on the PATH.")
    flags = ["--silent", "--ignore-scripts", "--prefix", str(folder)]
    subprocess.run([npm, "install", *flags, *packages], check=True)


def licence(folder: Path, package: str) -> str:
    found = next((folder / "node_modules" / package).glob("LICENSE*"))
    return found.read_text(encoding="utf-8").strip()
