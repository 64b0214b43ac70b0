"""The student's line, with a square on each residual."""

from dataclasses import dataclass
from typing import Any

from sklearn.datasets import load_diabetes

from mlviz.course.cache import heavy
from mlviz.course.lesson import Moment, Scene
from mlviz.course.settings import choice, flag, ladder, number, random_seed
from mlviz.course.text import join
from mlviz.figures.animation import Animation
from mlviz.figures.least_squares import squares_scene
from mlviz.maths import least_squares

SOURCES = {"generated": "Generated", "diabetes": "Diabetes: 442 patients"}
DIABETES_NAMES = ("Body mass index", "Progression after a year")


def _is_generated(s: Any) -> bool:
    return s.points == "generated"


@dataclass(frozen=True)
class Settings:
    points: str = choice("Points", SOURCES, style="radio")
    count: int = ladder("How many", (1, 2, 5, 10, 20, 50, 100), 20, when=_is_generated)
    scatter: float = number("Scatter", 0.0, 3.0, 0.8, 0.1, "%.1f", when=_is_generated)
    outlier: bool = flag("One wild point", when=_is_generated)
    seed: int = random_seed(key="draw", when=_is_generated)

    @property
    def recipe(self) -> tuple[int, float, bool, int]:
        return self.count, self.scatter, self.outlier, self.seed


@heavy
def draw(s: Settings) -> Animation:
    if _is_generated(s):
        return squares_scene(*least_squares.noisy_line(*s.recipe))
    table = load_diabetes(scaled=False)
    return squares_scene(table.data[:, 2], table.target, DIABETES_NAMES)


def best_line(outlier: bool) -> dict[str, float]:
    """The best line through the usual points, as a position on the scene's live axes."""
    x, y = least_squares.noisy_line(outlier=outlier)
    return {"slope": least_squares.fit_line(x, y).weights[0], "height": y.mean()}


def snippet(now: Moment[Settings]) -> str:
    s, decimals = now.settings, 3
    making = f"(x, y), names = least_squares.noisy_line{s.recipe}, ('x', 'y')"
    if not _is_generated(s):
        decimals = 1
        making = f"""
            from sklearn.datasets import load_diabetes

            table = load_diabetes(scaled=False)
            x, y, names = table.data[:, 2], table.target, {DIABETES_NAMES}
            """
    return join(
        "from mlviz.maths import least_squares",
        "from mlviz.figures.least_squares import squares_scene",
        making,
        f"""
        best = least_squares.fit_line(x, y)
        print(f"least_loss: {{least_squares.mean_square(best, x, y):.{decimals}f}}")
        squares_scene(x, y, names)
        """,
    )


SCENE = Scene(
    "regression",
    "Regression",
    "Tilt and lift the line until the squares are smallest.",
    Settings,
    draw,
    snippet,
)
