"""Can we find groups without labels? k-means step by step, the choice of k, and curved clusters."""

from mlviz.course.lesson import Lesson
from mlviz.lessons.clustering import how_many, shapes, steps
from mlviz.maths import clustering, kmeans

LESSON = Lesson(
    __file__,
    scenes=[steps.SCENE, how_many.SCENE, shapes.SCENE],
    code=[kmeans.assign, kmeans.update, kmeans.run, clustering.spectral],
    # DBSCAN's outcome is that of the opening radius, wherever the student has dragged it since.
    facts={"opening": lambda now: now.animation.readouts()},
)
