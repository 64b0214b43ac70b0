"""How few numbers make a picture? Wavelets, from averages and details to a real file."""

from collections.abc import Callable
from typing import Any

from mlviz.course.lesson import Lesson, Moment
from mlviz.lessons.wavelets import eight_pixels, one_picture, smoothness
from mlviz.maths import codec, haar, wavelets


def code(now: Moment[Any]) -> list[Callable[..., Any]]:
    scene = now.link.get("scene")
    if scene == "eight":
        return [haar.splits, haar.terms]
    if scene in ("terms", "planes"):
        return [wavelets.transform, codec.encode]
    if scene == "smoothness":
        return [wavelets.transform, wavelets.approximate, wavelets.smoothness]
    return [wavelets.transform, wavelets.approximate]


LESSON = Lesson(
    __file__,
    scenes=[*one_picture.SCENES, smoothness.SCENE, eight_pixels.SCENE],
    code=code,
    facts={"with_haar": one_picture.readouts_with_haar, "alpha_of": smoothness.textures},
)
