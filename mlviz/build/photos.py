"""Copies the photographs, byte for byte, and records their credits."""

from pathlib import Path

from mlviz.build import _store
from mlviz.data.photos import PHOTOS


def build(inputs: Path) -> None:
    for name, photo in PHOTOS.items():
        origin = _store.Origin("photos", f"{photo.author}, via scikit-image 0.26.0", photo.licence)
        content = (inputs / "photos" / f"{name}.png").read_bytes()
        _store.save_bytes(f"photos/{name}.png", content, origin)
