"""Gives each large array of a picture a file of its own, since many views have the same ones."""

import hashlib
import json
import math
import zlib
from typing import Any

import numpy as np

from mlviz.drawing.wire import Parcel
from mlviz.site.blobs import Blobs

_LEAST_BYTES = 12_000


def write(parcel: Parcel, blobs: Blobs) -> list[str]:
    """The digests of what is left of the parcel, and then of its arrays."""
    content = zlib.decompress(parcel.content)
    start = 4 + int.from_bytes(content[:4], "little")
    kept = bytearray()
    offsets: dict[bytes, int] = {}
    parts: list[str] = []

    def move(node: dict[str, Any]) -> dict[str, Any]:
        if "dtype" not in node:
            return node
        size = math.prod(node["shape"]) * np.dtype(node["dtype"]).itemsize
        array = content[start + node["offset"] : start + node["offset"] + size]
        if size >= _LEAST_BYTES:
            parts.append(_write(node | {"offset": 0}, array, blobs))
            return {"parcel": parts[-1]}
        if array not in offsets:
            offsets[array] = len(kept)
            kept.extend(array + bytes(-size % 4))
        return node | {"offset": offsets[array]}

    tree = json.loads(content[4:start], object_hook=move)
    if not parts:
        return [blobs.parcel(parcel)]
    return [_write(tree, bytes(kept), blobs), *dict.fromkeys(parts)]


def _write(tree: object, arrays: bytes, blobs: Blobs) -> str:
    """In the layout of mlviz/drawing/wire.py."""
    text = json.dumps(tree, separators=(",", ":")).encode()
    text += b" " * (-len(text) % 4)
    content = len(text).to_bytes(4, "little") + text + arrays
    digest = hashlib.sha256(content).hexdigest()[:12]
    return digest if digest in blobs else blobs.parcel(Parcel(digest, zlib.compress(content, 4)))
