"""Which pixels belong to the subject? Classifying each pixel, from strokes or with a ConvNet."""

from collections.abc import Callable
from typing import Any

from mlviz.course.lesson import Lesson, Moment
from mlviz.lessons.segmentation import net, paint
from mlviz.maths import logistic, segmentation, strokes


def code(now: Moment[Any]) -> list[Callable[..., Any]]:
    if isinstance(now.settings, paint.Settings):
        return [segmentation.learn, strokes.describe, logistic.gradient]
    return [segmentation.iou, segmentation.pixel_losses, logistic.log_loss]


LESSON = Lesson(__file__, scenes=[paint.SCENE, net.SCENE], code=code)
