"""The confusion matrix at each checkpoint, and the images in one of its cells."""

from dataclasses import dataclass

import numpy as np

from mlviz.course import links
from mlviz.course.cache import cached
from mlviz.course.inputs.image_sets import image_set
from mlviz.course.lesson import Gesture, Moment, Scene
from mlviz.course.links import Change
from mlviz.course.settings import stored
from mlviz.errors import InputError
from mlviz.figures.animation import Animation
from mlviz.figures.convnet.mistakes import GALLERY, mistakes_scene
from mlviz.lessons.convnet import bundled
from mlviz.maths.metrics import confusion_matrix

_CLASSES = range(10)
_READING = "Recall is the green cell's share of its column, and precision is its share of its row."


def _parse(text: str) -> tuple[int, int]:
    predicted, actual = (_CLASSES.index(int(part)) for part in text.split(","))
    return predicted, actual


@dataclass(frozen=True)
class Settings(bundled.Images):
    clicked: tuple[int, int] | None = stored(
        "A cell: the prediction, then the label", "2 numbers from 0 to 9", _parse, None, key="cell"
    )

    def counts(self) -> np.ndarray:
        labels = image_set(self.name).labels
        return confusion_matrix(labels, bundled.predictions(self.name), len(_CLASSES))

    def cell(self) -> tuple[int, int]:
        """The one that was clicked, or else the commonest mistake."""
        if self.clicked:
            return self.clicked
        wrong = self.counts()[-1] * (1 - np.eye(len(_CLASSES)))
        return divmod(int(wrong.argmax()), len(_CLASSES))

    def rows(self) -> list[np.ndarray]:
        """For each checkpoint, the first images in the cell."""
        predicted, actual = self.cell()
        labels = image_set(self.name).labels
        inside = (bundled.predictions(self.name) == predicted) & (labels == actual)
        return [np.flatnonzero(mask)[: GALLERY.capacity] for mask in inside]


@cached
def draw(s: Settings) -> Animation:
    data, seen = image_set(s.name), bundled.images_seen(s.name)
    examples = [data.images[rows] for rows in s.rows()]
    advice = _READING + " Click an image to look inside." * (s.name == "mnist")
    return mistakes_scene(s.counts(), data.class_names, s.cell(), examples, seen, advice)


def _choose(now: Moment[Settings], gesture: Gesture) -> Change:
    if gesture.points[0].max() >= len(_CLASSES):
        raise InputError("That is a share of a whole row or column. Click a count instead.")
    return links.change(cell=gesture.points[0].astype(int).tolist())


def _look_inside(now: Moment[Settings], gesture: Gesture) -> Change | None:
    checkpoint = round(now.position["training"])
    rows, place = now.settings.rows()[checkpoint], GALLERY.place_at(gesture.points[0])
    if now.settings.name != "mnist" or place >= len(rows):
        return None
    return links.jump(scene=None, digit=rows[place], checkpoint=checkpoint, depth=None)


def snippet(now: Moment[Settings]) -> str:
    name, cell = now.settings.name, now.settings.cell()
    return f"""
        from mlviz.data import image_sets
        from mlviz.maths import convnet, metrics

        data = image_sets.load("{name}")
        network = image_sets.network("{name}", checkpoint={now.position["training"]:.0f})
        predicted = convnet.features(network, data.images, "logits").argmax(axis=1)
        counts = metrics.confusion_matrix(data.labels, predicted, 10)
        print(f"errors: {{counts.sum() - counts.trace():,}}")
        print(f"cell_{cell[0]}_{cell[1]}: {{counts[{cell[0]}, {cell[1]}]}}")
    """


SCENE = Scene(
    "mistakes",
    "Mistakes",
    "Click a count in the table to see its images.",
    Settings,
    draw,
    snippet,
    on={"cell": _choose, "example": _look_inside},
)
