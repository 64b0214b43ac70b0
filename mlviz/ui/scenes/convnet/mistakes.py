"""The confusion matrix at each checkpoint, and the images in one of its cells."""

import numpy as np

from mlviz.errors import InputError
from mlviz.figures.animation import Animation
from mlviz.figures.convnet.mistakes import GALLERY, mistakes_scene
from mlviz.maths.metrics import confusion_matrix
from mlviz.ui import player, state
from mlviz.ui.cache import cached
from mlviz.ui.image_sets import resident as images
from mlviz.ui.scenes.convnet import resident

_CLASSES = range(10)
_READING = "Recall is the green share of a column; precision, of a row."


def _counts(name: str) -> np.ndarray:
    return confusion_matrix(images(name).labels, resident.predictions(name), len(_CLASSES))


def _commonest_mistake(name: str) -> tuple[int, int]:
    wrong = _counts(name)[-1] * (1 - np.eye(len(_CLASSES)))
    return divmod(int(wrong.argmax()), len(_CLASSES))


def _rows(name: str, cell: tuple[int, int]) -> list[np.ndarray]:
    """For each checkpoint, the first images in the cell."""
    inside = (resident.predictions(name) == cell[0]) & (images(name).labels == cell[1])
    return [np.flatnonzero(mask)[: GALLERY.capacity] for mask in inside]


def _parse(text: str) -> tuple[int, int]:
    predicted, actual = (_CLASSES.index(int(part)) for part in text.split(","))
    return predicted, actual


@cached
def _scene(name: str, cell: tuple[int, int]) -> Animation:
    data = images(name)
    examples = [data.images[rows] for rows in _rows(name, cell)]
    advice = _READING + " Click an image to look inside." * (name == "mnist")
    seen = resident.images_seen(name)
    return mistakes_scene(_counts(name), data.class_names, cell, examples, seen, advice)


def show(name: str) -> str:
    """Draws the scene and gives its snippet."""
    cell = state.read("cell", _parse, None) or _commonest_mistake(name)
    animation = _scene(name, cell)

    def choose(gesture: player.Gesture) -> None:
        if gesture.points[0].max() >= len(_CLASSES):
            raise InputError("That is a share of a whole row or column. Click a count instead.")
        state.change(cell=gesture.points[0].astype(int).tolist())

    def follow(gesture: player.Gesture) -> None:
        checkpoint = round(player.position(animation)["training"])
        rows, place = _rows(name, cell)[checkpoint], GALLERY.place_at(gesture.points[0])
        if name == "mnist" and place < len(rows):
            state.jump(scene=None, digit=rows[place], checkpoint=checkpoint, depth=None)

    position = player.show(animation, on={"cell": choose, "example": follow})
    return f"""
        from mlviz.data import image_sets
        from mlviz.maths import convnet, metrics

        data = image_sets.load("{name}")
        network = image_sets.network("{name}", checkpoint={position["training"]:.0f})
        predicted = convnet.features(network, data.images, "logits").argmax(axis=1)
        counts = metrics.confusion_matrix(data.labels, predicted, 10)
        print(f"errors: {{counts.sum() - counts.trace():,}}")
        print(f"cell_{cell[0]}_{cell[1]}: {{counts[{cell[0]}, {cell[1]}]}}")
    """
