"""Which pixels belong to the subject? Classifying each pixel, from strokes or with a ConvNet."""

from collections.abc import Callable
from typing import Any

from mlviz.course.lesson import Lesson, Moment
from mlviz.lessons.segmentation import colours, net, overlap, paint
from mlviz.maths import logistic, segmentation, strokes


def code(now: Moment[Any]) -> list[Callable[..., Any]]:
    if isinstance(now.settings, paint.Settings):
        return [segmentation.learn, strokes.describe, logistic.gradient]
    if isinstance(now.settings, colours.Settings):
        return [strokes.colours, strokes.paint]
    if isinstance(now.settings, overlap.Settings):
        return [segmentation.iou, segmentation.grow_disc]
    return [segmentation.iou, segmentation.pixel_losses, logistic.log_loss]


LESSON = Lesson(__file__, scenes=[paint.SCENE, net.SCENE, colours.SCENE, overlap.SCENE], code=code)
