"""The student's line, with a stick or a square on each residual."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn.datasets import load_diabetes

from mlviz.course.cache import heavy
from mlviz.course.lesson import Moment, Scene
from mlviz.course.settings import choice, flag, ladder, number, random_seed
from mlviz.course.text import join
from mlviz.figures.animation import Animation
from mlviz.figures.least_squares import residuals_scene, squares_scene
from mlviz.maths import least_squares

SOURCES = {"generated": "Generated", "diabetes": "Diabetes: 442 patients"}
DIABETES_NAMES = ("Body mass index", "Growth of the illness in a year")


def _is_generated(s: Any) -> bool:
    return s.points == "generated"


@dataclass(frozen=True)
class Settings:
    points: str = choice("Points", SOURCES, style="radio")
    count: int = ladder("How many", (1, 2, 5, 10, 20, 50, 100), 20, when=_is_generated)
    scatter: float = number(
        "Scatter",
        0.0,
        3.0,
        0.8,
        0.1,
        "%.1f",
        when=_is_generated,
        help="How far the points stray from a straight line.",
    )
    outlier: bool = flag(
        "One wild point",
        when=_is_generated,
        help="Moves the last point far down, to make an outlier.",
    )
    seed: int = random_seed(key="draw", when=_is_generated)

    @property
    def recipe(self) -> tuple[int, float, bool, int]:
        return self.count, self.scatter, self.outlier, self.seed

    def data(self) -> tuple[np.ndarray, np.ndarray, tuple[str, str]]:
        """x, y and their names."""
        if _is_generated(self):
            return *least_squares.noisy_line(*self.recipe), ("x", "y")
        table = load_diabetes(scaled=False)
        return table.data[:, 2], table.target, DIABETES_NAMES


@heavy
def draw(s: Settings) -> Animation:
    return squares_scene(*s.data())


@heavy
def draw_residuals(s: Settings) -> Animation:
    return residuals_scene(*s.data())


def best_line(outlier: bool) -> dict[str, float]:
    """The best line through the usual points, as a position on the scene's live axes."""
    x, y = least_squares.noisy_line(outlier=outlier)
    return {"slope": least_squares.fit_line(x, y).weights[0], "height": y.mean()}


def _data_code(s: Settings) -> str:
    if _is_generated(s):
        return f"(x, y), names = least_squares.noisy_line{s.recipe}, ('x', 'y')"
    return f"""
        from sklearn.datasets import load_diabetes

        table = load_diabetes(scaled=False)
        x, y, names = table.data[:, 2], table.target, {DIABETES_NAMES}
        """


def residuals_snippet(now: Moment[Settings]) -> str:
    decimals = 2 if _is_generated(now.settings) else 1
    return join(
        "from mlviz.maths import least_squares",
        _data_code(now.settings),
        f"""
        slope, height = {now.position["slope"]}, {now.position["height"]}
        residuals = y - (height + slope * (x - x.mean()))
        print(f"average: {{residuals.mean():z.{decimals}f}}")
        """,
    )


def snippet(now: Moment[Settings]) -> str:
    decimals = 3 if _is_generated(now.settings) else 1
    return join(
        "from mlviz.maths import least_squares",
        "from mlviz.figures.least_squares import squares_scene",
        _data_code(now.settings),
        f"""
        best = least_squares.fit_line(x, y)
        print(f"least_loss: {{least_squares.mean_square(best, x, y):.{decimals}f}}")
        squares_scene(x, y, names)
        """,
    )


SCENE = Scene(
    "regression",
    "Regression",
    "Tilt and lift the line until the squares' average area is as small as it can be.",
    Settings,
    draw,
    snippet,
)
RESIDUALS = Scene(
    "residuals",
    "Residuals",
    "Tilt and lift the line. Can a poor line have an average residual of 0?",
    Settings,
    draw_residuals,
    residuals_snippet,
)
