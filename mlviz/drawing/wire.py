"""Packs a scene into the compact bytes that player/wire.js unpacks.

A parcel is deflated: a 4-byte length, a JSON tree, then the arrays that the tree points into.
"""

import hashlib
import json
import math
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, fields, is_dataclass
from typing import Any

import numpy as np


@dataclass(frozen=True)
class Parcel:
    digest: str
    content: bytes
    can_wait: bool = False
    """Whether a host may show the picture before this array has come."""


class Packer:
    def __init__(self) -> None:
        self.buffer = bytearray()
        self.shared: dict[str, Parcel] = {}
        self._offsets: dict[bytes, int] = {}

    def node(self, value: Any) -> Any:
        if value is None or type(value) in (str, int, bool):
            return value
        if isinstance(value, np.generic):
            value = value.item()
        if isinstance(value, float):
            return value if math.isfinite(value) else None
        if isinstance(value, str | int):
            return value
        if hasattr(value, "encode"):
            return value.encode(self)
        if isinstance(value, np.ndarray):
            return self.array(value)
        if is_dataclass(value):
            parts = {field.name: self.node(getattr(value, field.name)) for field in fields(value)}
            return parts | {"kind": type(value).__name__}
        if isinstance(value, Mapping):
            return {key: self.node(part) for key, part in value.items()}
        if len(value) and all(isinstance(part, np.ndarray) for part in value):
            return self.array(np.asarray(value))
        return [self.node(part) for part in value]

    def array(self, values: np.ndarray, bits: int | None = None) -> dict[str, Any]:
        entry: dict[str, Any] = {"shape": values.shape}
        if values.dtype.kind in "UOT":
            return entry | {"words": values.ravel().tolist()}
        if values.dtype.kind == "f" and bits:
            values, entry["scale"] = _quantise(values, bits)
        values = _narrow(values)
        content = values.tobytes()
        # Linked views often show the same array; it travels once.
        if content not in self._offsets:
            self._offsets[content] = len(self.buffer)
            self.buffer += content + bytes(-len(content) % 4)
        return entry | {"dtype": values.dtype.name, "offset": self._offsets[content]}

    def share(self, parcel: Parcel) -> dict[str, object]:
        self.shared[parcel.digest] = parcel
        return {"parcel": parcel.digest, "can_wait": parcel.can_wait}


def pack(value: Any, effort: int = 1) -> list[Parcel]:
    """The value's own parcel, then those of the shared arrays that it refers to."""
    packer = Packer()
    tree = json.dumps(packer.node(value), separators=(",", ":"), allow_nan=False).encode()
    tree += b" " * (-len(tree) % 4)
    content = zlib.compress(len(tree).to_bytes(4, "little") + tree + packer.buffer, effort)
    return [Parcel(hashlib.sha256(content).hexdigest()[:20], content), *packer.shared.values()]


def tree(parcel: Parcel) -> Any:
    """The parcel's JSON, without its arrays."""
    content = zlib.decompress(parcel.content)
    return json.loads(content[4 : 4 + int.from_bytes(content[:4], "little")])


def _quantise(values: np.ndarray, bits: int) -> tuple[np.ndarray, tuple[float, float, int]]:
    """Codes with (low, step, the code that stands for nan)."""
    codes, blank = values.astype(float), 2**bits - 1
    missing = ~np.isfinite(codes)
    known = codes[~missing] if missing.any() else codes
    low, high = (float(f(known)) if known.size else 0.0 for f in (np.min, np.max))
    step = (high - low) / (blank - 1) or 1.0
    # In place, as a fresh array of this size costs more than the arithmetic.
    codes -= low
    codes /= step
    np.rint(codes, out=codes)
    codes[missing] = blank
    return codes.astype(np.min_scalar_type(blank)), (low, step, blank)


def _narrow(values: np.ndarray) -> np.ndarray:
    if values.dtype.kind == "f":
        with np.errstate(over="ignore"):
            return values.astype("<f4")
    low, high = int(values.min(initial=0)), int(values.max(initial=0))
    fits = (t for t in ("u1", "i1", "<u2") if np.iinfo(t).min <= low and high <= np.iinfo(t).max)
    return values.astype(next(fits, "<i4"))
