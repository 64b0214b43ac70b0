"""One image as a point of [0, 1]^784, and its label as a one-hot vector."""

import streamlit as st

from mlviz.figures.animation import Animation
from mlviz.figures.atlas.image_vector import vector_scene
from mlviz.ui import player, settings
from mlviz.ui.cache import cached
from mlviz.ui.image_sets import resident


@cached
def _scene(name: str, row: int) -> Animation:
    data = resident(name)
    return vector_scene(data.images[row], data.labels[row], data.class_names)


def show(name: str) -> str:
    """Draws the scene and gives its snippet."""
    with st.sidebar:
        row = settings.integer("pick", "Test image", 0, len(resident(name).labels) - 1, 0)
    player.show(_scene(name, row))
    return f"""
        import numpy as np

        from mlviz.data import image_sets

        data = image_sets.load("{name}")
        x = data.images[{row}].ravel() / 255
        y = np.eye(10, dtype=int)[data.labels[{row}]]
        for k, value in enumerate(y):
            print(f"y_{{k}}: {{value}}")
    """
