"""Writes an asset and records where it came from."""

import hashlib
import io
import json
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np

from mlviz.data import assets


@dataclass(frozen=True)
class Origin:
    builder: str
    source: str
    licence: str
    seed: int | None = None


def save_bytes(name: str, content: bytes, origin: Origin) -> None:
    path = assets.FOLDER / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)
    entry = asdict(origin) | {"sha256": hashlib.sha256(content).hexdigest()}
    text = json.dumps(assets.manifest() | {name: entry}, indent=2, sort_keys=True)
    (assets.FOLDER / assets.MANIFEST).write_text(text + "\n", encoding="utf-8")
    print(f"assets/{name}: {len(content) / 1e6:.2f} MB")


def save_json(name: str, value: Any, origin: Origin) -> None:
    save_bytes(name, (json.dumps(value, indent=1) + "\n").encode(), origin)


def save_arrays(name: str, arrays: dict[str, np.ndarray], origin: Origin) -> None:
    archive = io.BytesIO()
    np.savez_compressed(archive, allow_pickle=False, **arrays)
    save_bytes(name, archive.getvalue(), origin)
