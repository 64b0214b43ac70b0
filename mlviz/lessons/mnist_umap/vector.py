"""One image as a point of [0, 1]^784, and its label as a one-hot vector."""

from dataclasses import dataclass

from mlviz.course.cache import cached
from mlviz.course.inputs.image_sets import image_set
from mlviz.course.lesson import Moment, Scene
from mlviz.course.settings import integer
from mlviz.figures.animation import Animation
from mlviz.figures.atlas.image_vector import vector_scene
from mlviz.lessons.mnist_umap import images


@dataclass(frozen=True)
class Settings:
    name: str = images.NAME
    pick: int = integer("Test image", 0, images.COUNT - 1, 0)


@cached
def draw(s: Settings) -> Animation:
    data = image_set(s.name)
    return vector_scene(data.images[s.pick], data.labels[s.pick], data.class_names)


def snippet(now: Moment[Settings]) -> str:
    s = now.settings
    return f"""
        import numpy as np

        from mlviz.data import image_sets

        data = image_sets.load("{s.name}")
        x = data.images[{s.pick}].ravel() / 255
        y = np.eye(10, dtype=int)[data.labels[{s.pick}]]
        for k, value in enumerate(y):
            print(f"y_{{k}}: {{value}}")
    """


SCENE = Scene(
    "vector",
    "Image to numbers",
    "Drag across the image and watch it become 784 numbers.",
    Settings,
    draw,
    snippet,
)
