"""The site's data files, each named by a digest of its content.

A page that is opened from a folder may not fetch, so each file is a script that hands its bytes
to web/blobs.js.
"""

import base64
import hashlib
import json
import zlib
from pathlib import Path

from mlviz.drawing.wire import Parcel

FOLDER = "data"


class Blobs:
    def __init__(self, site: Path) -> None:
        self._folder = site / FOLDER
        self._folder.mkdir(parents=True, exist_ok=True)
        self._sizes: dict[str, int] = {}
        self.size = 0
        """Of what this writer has asked for, whoever wrote it first."""

    def __contains__(self, digest: str) -> bool:
        return digest in self._sizes

    def parcel(self, parcel: Parcel) -> str:
        if parcel.digest not in self._sizes:
            script = f'mlvizData("{parcel.digest}","{base64.b64encode(parcel.content).decode()}")'
            self._sizes[parcel.digest] = len(script)
            self.size += len(script)
            (self._folder / f"{parcel.digest}.js").write_text(script, encoding="ascii")
        return parcel.digest

    def bytes(self, content: bytes) -> str:
        return self.parcel(Parcel(hashlib.sha256(content).hexdigest()[:12], content))

    def json(self, value: object) -> str:
        return self.bytes(zlib.compress(as_json(value).encode(), 9))


def as_json(value: object) -> str:
    """Safe inside a script element."""
    text = json.dumps(value, separators=(",", ":"), ensure_ascii=False, allow_nan=False)
    return text.replace("<", "\\u003c")
