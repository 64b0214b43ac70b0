"""A curve that is flat in three places, each of another kind."""

from numpy.polynomial import Polynomial

from mlviz.course.cache import cached
from mlviz.course.lesson import Moment, NoSettings, Scene
from mlviz.figures.animation import Animation
from mlviz.figures.slopes import slope_scene

ROOTS = [-1.5, -0.3, 1.5, 1.5]  # of f′: a maximum, a minimum, and a double root for the inflection


@cached
def draw(s: NoSettings) -> Animation:
    return slope_scene(Polynomial.fromroots(ROOTS).integ(), -2, 2.4)


def snippet(now: Moment[NoSettings]) -> str:
    x = now.position["x"]
    return f"""
        from numpy.polynomial import Polynomial
        from mlviz.figures.slopes import slope_scene

        f = Polynomial.fromroots({ROOTS}).integ()
        print(f"slope: {{f.deriv(1)({x}):z.2f}}\\nbend: {{f.deriv(2)({x}):z.2f}}")
        slope_scene(f, -2, 2.4)
        """


SCENE = Scene(
    "slopes",
    "Slopes",
    "Drag the knob along the curve. Stop wherever the slope is 0, and look at the bend.",
    NoSettings,
    draw,
    snippet,
)
