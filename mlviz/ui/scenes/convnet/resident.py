"""The server's one copy of each network and its maps."""

import numpy as np
import streamlit as st

from mlviz.data import atlas, image_sets
from mlviz.drawing.marks import Mark
from mlviz.figures.convnet.depth import moving_map
from mlviz.maths.convnet import Network
from mlviz.ui.image_sets import resident

# The arguments come from short lists, which bounds these caches: about 15 MB when all are full.
_keep = st.cache_resource(show_spinner=False)


@_keep
def images_seen(name: str) -> tuple[int, ...]:
    return image_sets.images_seen(name)


@_keep
def network(name: str, checkpoint: int) -> Network:
    return image_sets.network(name, checkpoint)


@_keep
def history(name: str) -> list[atlas.LayerMaps]:
    """For each checkpoint."""
    return [atlas.layer_maps(name, index) for index in range(len(images_seen(name)))]


def predictions(name: str) -> np.ndarray:
    """(checkpoints, images)."""
    return np.array([maps.predictions for maps in history(name)])


@_keep
def map_by_depth(checkpoint: int) -> list[Mark]:
    data, layouts = resident("mnist"), history("mnist")[checkpoint].layouts
    return moving_map(layouts, data.labels, data.class_names, data.sprites, size=1.2)


@_keep
def map_by_depth_and_training(name: str) -> list[Mark]:
    data, layouts = resident(name), np.stack([maps.layouts for maps in history(name)], axis=1)
    return moving_map(layouts, data.labels, data.class_names, data.sprites, size=1.6)
