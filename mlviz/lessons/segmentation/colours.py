"""Each pixel as a point, before any model is fitted."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from mlviz.course.cache import cached
from mlviz.course.inputs.photo import ChosenPhoto, any_photo
from mlviz.course.items import Text
from mlviz.course.lesson import Moment, Scene
from mlviz.course.settings import composite, depending
from mlviz.course.text import join
from mlviz.data.starter_strokes import STARTER_STROKES
from mlviz.figures.animation import Animation
from mlviz.figures.pixel_colours import colours_scene, stops
from mlviz.lessons.segmentation import brush, paint
from mlviz.lessons.segmentation.brush import Brush
from mlviz.maths import strokes
from mlviz.maths.strokes import Stroke

_REMARK = Text("The graph shows a sample of the pixels under the strokes of **Cut it out**.")


@dataclass(frozen=True)
class Settings:
    photo: ChosenPhoto = any_photo(STARTER_STROKES)
    brush: Brush = depending(lambda s: composite(partial(brush.read, s.photo)))


@cached
def _scene(photo: np.ndarray, painted: tuple[Stroke, ...]) -> Animation:
    backdrop, small = paint.prepared(photo)
    return colours_scene(
        backdrop, strokes.paint(painted, small.shape), strokes.colours(small)[..., :2]
    )


def draw(s: Settings) -> Animation:
    return _scene(s.photo.pixels, s.brush.strokes)


def snippet(now: Moment[Settings]) -> str:
    photo = now.settings.photo
    row, column = stops(paint.prepared(photo.pixels)[1].shape)[int(now.position["spot"]) - 1]
    return join(
        photo.code,
        f"""
        from mlviz.data.images import shrink
        from mlviz.maths import segmentation, strokes

        small = shrink(photo, segmentation.MODEL_SIZE)
        brightness, redness, yellowness = strokes.colours(small)[{row}, {column}]
        print(f"brightness: {{brightness:.2f}}")
        print(f"redness: {{redness:.2f}}")
        """,
    )


SCENE = Scene(
    "colours",
    "Pixels as points",
    "Drag the purple knob over the photo, and find its pixel on the graph.",
    Settings,
    draw,
    snippet,
    sidebar=lambda now: [*now.controls("photo"), _REMARK],
)
