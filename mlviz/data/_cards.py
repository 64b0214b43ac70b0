"""The lessons' pictures on Home."""

from functools import lru_cache

from mlviz.data import _assets


@lru_cache(maxsize=32)
def picture(slug: str) -> bytes:
    return _assets.read_bytes(f"cards/{slug}.jpg")
