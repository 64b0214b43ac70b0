"""The lessons' pictures on Home."""

from functools import lru_cache

from mlviz.data import assets


@lru_cache(maxsize=32)
def picture(slug: str) -> bytes:
    return assets.read_bytes(f"cards/{slug}.jpg")
