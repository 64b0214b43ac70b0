"""Finds bundled files and checks them against the manifest."""

import hashlib
import io
import json
from pathlib import Path
from typing import Any

import numpy as np

from mlviz.errors import AssetError

_PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries app.py, pages/ and assets/ inside the package; a checkout has them beside it.
APP_ROOT = _PACKAGE / "_app" if (_PACKAGE / "_app").is_dir() else _PACKAGE.parent
FOLDER = APP_ROOT / "assets"
MANIFEST = "manifest.json"


def manifest() -> dict[str, dict[str, Any]]:
    try:
        return json.loads((FOLDER / MANIFEST).read_bytes())
    except (OSError, ValueError) as error:
        raise AssetError(
            f"assets/{MANIFEST} is missing or damaged. Restore it from the repository."
        ) from error


def read_bytes(name: str) -> bytes:
    entry, path = manifest().get(name), FOLDER / name
    if entry is None:
        raise AssetError(f"assets/{name} is not in the manifest. Run: python -m mlviz.build --help")
    remedy = f"Rebuild it with: python -m mlviz.build {entry['builder']}"
    if not path.is_file():
        raise AssetError(f"assets/{name} is missing. {remedy}")
    content = path.read_bytes()
    if hashlib.sha256(content).hexdigest() != entry["sha256"]:
        raise AssetError(f"assets/{name} is damaged. {remedy}")
    return content


def read_json(name: str) -> Any:
    return json.loads(read_bytes(name))


def read_arrays(name: str, *keys: str) -> dict[str, np.ndarray]:
    """All arrays of an .npz asset, or just `keys`. Read-only, since visitors share them."""
    with np.load(io.BytesIO(read_bytes(name))) as archive:
        arrays = {key: archive[key] for key in keys or archive.files}
    for array in arrays.values():
        array.flags.writeable = False
    return arrays
