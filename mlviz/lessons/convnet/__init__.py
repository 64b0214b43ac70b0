"""Inside the ConvNet: one digit, and then all of them, followed from layer to layer."""

from mlviz.course.lesson import Lesson
from mlviz.lessons.convnet import classic, draw, findings, layers, mistakes, one_filter, shuffle
from mlviz.maths import handwriting, shuffling
from mlviz.maths.convnet import convolve, forward

LESSON = Lesson(
    __file__,
    scenes=[
        draw.SCENE,
        layers.SCENE,
        mistakes.SCENE,
        classic.SCENE,
        shuffle.SCENE,
        one_filter.SCENE,
    ],
    code=[forward, convolve, handwriting.as_mnist, shuffling.permutation],
    facts={
        "untrained": lambda now: findings.untrained(),
        "rescue": lambda now: findings.rescue(),
    },
)
