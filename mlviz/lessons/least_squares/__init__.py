"""Which line fits best? Least squares as a fit, as a classifier, and on a computer."""

from mlviz.course.lesson import Lesson
from mlviz.lessons.least_squares import classification, numerics, regression
from mlviz.maths.least_squares import by_inverse, by_qr, by_svd, fit_line

LESSON = Lesson(
    __file__,
    scenes=[regression.SCENE, classification.SCENE, numerics.SCENE, regression.RESIDUALS],
    code=[fit_line, by_inverse, by_qr, by_svd],
    facts={
        "tame": lambda now: regression.best_line(outlier=False),
        "wild": lambda now: regression.best_line(outlier=True),
    },
)
