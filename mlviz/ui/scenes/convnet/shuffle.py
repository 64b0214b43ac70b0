"""One fixed shuffle of the pixels, applied a tenth at a time."""

import numpy as np
import streamlit as st

from mlviz.figures.animation import Animation
from mlviz.figures.convnet.shuffled_pixels import shuffle_scene
from mlviz.maths import shuffling
from mlviz.ui import player
from mlviz.ui.image_sets import TITLES
from mlviz.ui.image_sets import resident as images
from mlviz.ui.scenes.convnet import resident

COUNT = 1000
_SHARES = np.linspace(0, 1, 11)


# Nothing here has a setting, and it takes seconds, so it is kept for good.
@st.cache_resource(max_entries=len(TITLES), show_spinner="Shuffling the pixels…")
def scene(name: str) -> Animation:
    data, layouts = images(name), resident.history(name)[-1].layouts
    sample, labels = data.images[:COUNT], data.labels[:COUNT]
    orders = np.array([shuffling.permutation(share) for share in _SHARES])
    network = resident.network(name, -1)
    steps = [shuffling.measure(network, sample, labels, order) for order in orders]
    return shuffle_scene(sample[:2], orders, steps, layouts[0, :COUNT], labels, data.class_names)


def show(name: str) -> str:
    """Draws the scene and gives its snippet."""
    st.sidebar.caption(
        f"Measured on the first {COUNT:,} test images, each judged by its 10 nearest among the "
        "others. With so few to choose from, 10-NN scores less here than in Layer by layer. The "
        "ConvNet is not trained again."
    )
    position = player.show(scene(name))
    return f"""
        from mlviz.data import image_sets
        from mlviz.maths import shuffling

        data, network = image_sets.load("{name}"), image_sets.network("{name}")
        order = shuffling.permutation({position["shuffled"] / 100:g})
        result = shuffling.measure(network, data.images[:{COUNT}], data.labels[:{COUNT}], order)
        print(f"accuracy: {{result.convnet:.1%}}")
        print(f"knn: {{result.knn:.1%}}")
        print(f"distance_change: {{result.distance_change:g}}")
    """
