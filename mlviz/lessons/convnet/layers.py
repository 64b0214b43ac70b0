"""All test images, layer by layer and checkpoint by checkpoint."""

import numpy as np

from mlviz.course.cache import cached
from mlviz.course.inputs.image_sets import image_set
from mlviz.course.lesson import Moment, Scene
from mlviz.figures.animation import Animation
from mlviz.figures.convnet.layer_by_layer import layers_scene
from mlviz.lessons.convnet import bundled
from mlviz.lessons.convnet.bundled import Images
from mlviz.maths.convnet import LAYERS


@cached
def draw(s: Images) -> Animation:
    history = bundled.history(s.name)
    return layers_scene(
        bundled.map_by_depth_and_training(s.name),
        np.transpose([maps.linear for maps in history]),
        np.transpose([maps.knn for maps in history]),
        (bundled.predictions(s.name) == image_set(s.name).labels).mean(axis=1),
        bundled.images_seen(s.name),
    )


def snippet(now: Moment[Images]) -> str:
    name, position = now.settings.name, now.position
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


SCENE = Scene(
    "layers",
    "Layer by layer",
    "Press play to go through the layers. Then drag Training back.",
    Images,
    draw,
    snippet,
)
