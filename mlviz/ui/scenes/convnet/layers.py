"""All test images, layer by layer and checkpoint by checkpoint."""

import numpy as np

from mlviz.figures.animation import Animation
from mlviz.figures.convnet.layer_by_layer import layers_scene
from mlviz.maths.convnet import LAYERS
from mlviz.ui import player
from mlviz.ui.cache import cached
from mlviz.ui.image_sets import resident as images
from mlviz.ui.scenes.convnet import resident


@cached
def _scene(name: str) -> Animation:
    history = resident.history(name)
    return layers_scene(
        resident.map_by_depth_and_training(name),
        np.transpose([maps.linear for maps in history]),
        np.transpose([maps.knn for maps in history]),
        (resident.predictions(name) == images(name).labels).mean(axis=1),
        resident.images_seen(name),
    )


def show(name: str) -> str:
    """Draws the scene and gives its snippet."""
    position = player.show(_scene(name))
    checkpoint, layer = round(position["training"]), LAYERS[round(position["depth"])]
    return f"""
        from mlviz.data import atlas, image_sets
        from mlviz.figures.atlas import map_scene
        from mlviz.maths import convnet, maps

        data, network = image_sets.load("{name}"), image_sets.network("{name}", {checkpoint})
        scores = maps.separability(convnet.features(network, data.images, "{layer}"), data.labels)
        print(f"linear: {{scores.linear:.1%}}")
        print(f"knn: {{scores.knn:.1%}}")

        layouts = atlas.layer_maps("{name}", {checkpoint}).layouts
        map_scene(layouts, data.labels, data.images, data.class_names)
    """
