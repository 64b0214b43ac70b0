"""The choice of images, and the server's one copy of each network and its maps.

The arguments come from short lists, which bounds what is kept: about 15 MB when all is there.
"""

from dataclasses import dataclass

import numpy as np

from mlviz.course.cache import resident
from mlviz.course.inputs.image_sets import TITLES, image_set
from mlviz.course.settings import choice
from mlviz.data import atlas, image_sets
from mlviz.drawing.marks import Mark
from mlviz.figures.convnet.depth import moving_map
from mlviz.maths.convnet import Network


@dataclass(frozen=True)
class Images:
    name: str = choice("Images", TITLES, style="buttons", key="data")


@resident
def images_seen(name: str) -> tuple[int, ...]:
    return image_sets.images_seen(name)


@resident
def network(name: str, checkpoint: int) -> Network:
    return image_sets.network(name, checkpoint)


@resident
def history(name: str) -> list[atlas.LayerMaps]:
    """For each checkpoint."""
    return [atlas.layer_maps(name, index) for index in range(len(images_seen(name)))]


def predictions(name: str) -> np.ndarray:
    """(checkpoints, images)."""
    return np.array([maps.predictions for maps in history(name)])


@resident
def map_by_depth(checkpoint: int) -> list[Mark]:
    data, layouts = image_set("mnist"), history("mnist")[checkpoint].layouts
    return moving_map(layouts, data.labels, data.class_names, data.sprites, size=1.2)


@resident
def map_by_depth_and_training(name: str) -> list[Mark]:
    data, layouts = image_set(name), np.stack([maps.layouts for maps in history(name)], axis=1)
    return moving_map(layouts, data.labels, data.class_names, data.sprites, size=1.6)
