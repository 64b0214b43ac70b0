"""The bundled photographs and their credits."""

from dataclasses import dataclass

import numpy as np

from mlviz.data import assets
from mlviz.data.images import read_image
from mlviz.errors import InputError

__all__ = ["PHOTOS", "Photo", "load_photo"]


@dataclass(frozen=True)
class Photo:
    title: str
    author: str
    licence: str

    @property
    def credit(self) -> str:
        return f"Photo: {self.author} ({self.licence})"


PHOTOS = {
    "astronaut": Photo("Astronaut", "NASA", "public domain"),
    "camera": Photo("Photographer", "Lav Varshney", "CC0"),
    "chelsea": Photo("Cat", "Stefan van der Walt", "CC0"),
    "coffee": Photo("Coffee", "Rachel Michetti", "CC0"),
    "brick": Photo("Brick", "CC0Textures", "CC0"),
    "grass": Photo("Grass", "linolafett", "CC0"),
}


def load_photo(name: str) -> np.ndarray:
    """One of PHOTOS as height x width x 3 uint8, just as `read_image` would give it."""
    if name not in PHOTOS:
        raise InputError(f"There is no bundled photo {name!r}. Choose from: {', '.join(PHOTOS)}.")
    return read_image(assets.read_bytes(f"photos/{name}.png"))
