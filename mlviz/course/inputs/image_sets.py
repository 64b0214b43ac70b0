"""The server's one copy of each set of test images, for every lesson and visitor."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from mlviz.course.cache import resident
from mlviz.data import image_sets
from mlviz.drawing import wire
from mlviz.drawing.marks import Shared

TITLES = {"mnist": "MNIST", "fashion": "Fashion"}


class _Sprites(Shared):
    @cached_property
    def parcel(self) -> wire.Parcel:
        # Ten grey levels look the same on a map, and more than halve the download.
        nearest = np.round(np.round(np.arange(256) * 9 / 255) * 255 / 9).astype(np.uint8)
        return replace(wire.pack(nearest[self.values], effort=5)[0], can_wait=True)


@dataclass(frozen=True)
class SpriteSet(image_sets.ImageSet):
    sprites: Shared


@resident
def image_set(name: str) -> SpriteSet:
    data = image_sets.load(name)
    return SpriteSet(**vars(data), sprites=_Sprites(data.images))
