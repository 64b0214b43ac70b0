"""The digits that each solver loses as two columns grow alike."""

from dataclasses import dataclass

import numpy as np

from mlviz.course.cache import heavy
from mlviz.course.lesson import Moment, Scene
from mlviz.course.settings import ladder, random_seed
from mlviz.figures.animation import Animation
from mlviz.figures.least_squares import solver_scene
from mlviz.maths import least_squares

CONDITIONS = 10 ** (np.arange(65) / 4)


@dataclass(frozen=True)
class Settings:
    rows: int = ladder("Examples", (3, 10, 50, 200), 50)
    seed: int = random_seed(key="draw")


@heavy
def draw(s: Settings) -> Animation:
    return solver_scene(least_squares.compare_solvers(CONDITIONS, s.rows, s.seed))


def snippet(now: Moment[Settings]) -> str:
    s, frame = now.settings, round(4 * now.position["digits"])
    return f"""
        from mlviz.maths import least_squares

        import numpy as np
        from mlviz.figures.least_squares import solver_scene

        comparison = least_squares.compare_solvers(10 ** (np.arange(65) / 4), {s.rows}, {s.seed})
        print(f"svd: {{comparison.errors('svd')[{frame}]:.1e}}")
        solver_scene(comparison)
        """


SCENE = Scene(
    "numerics",
    "Numerics",
    "Press play. As two features become alike, three ways to find the weights lose digits.",
    Settings,
    draw,
    snippet,
)
