"""What is the fastest way downhill? Flat places, a race of optimizers, and batch sizes."""

from mlviz.course.lesson import Lesson
from mlviz.lessons.optimizers import batches, race, slopes
from mlviz.maths.optimizers import BY_GRADIENT, line_search, newton

LESSON = Lesson(
    __file__,
    scenes=[slopes.SCENE, *race.SCENES, batches.SCENE],
    code=[*BY_GRADIENT.values(), line_search, newton],
)
