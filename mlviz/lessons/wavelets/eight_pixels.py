"""Haar's wavelets on a row that is short enough to check by hand."""

from dataclasses import dataclass

import numpy as np

from mlviz.course.cache import cached
from mlviz.course.lesson import Moment, Scene
from mlviz.course.settings import choice
from mlviz.figures.animation import Animation
from mlviz.figures.haar import few_pixels
from mlviz.maths import haar, wavelets

# Made up so that every average and detail is a whole number.
ROWS = {
    "edge": (202, 198, 196, 196, 184, 56, 42, 38),
    "speckles": (30, 210, 150, 54, 240, 120, 20, 184),
}


@dataclass(frozen=True)
class Settings:
    pixels: str = choice(
        "Pixels",
        {"edge": "An edge", "speckles": "Speckles"},
        style="buttons",
        help="We made these rows up, so that all their averages are whole numbers.",
    )


@cached
def draw(s: Settings) -> Animation:
    pixels = np.array(ROWS[s.pixels])
    terms = haar.terms(pixels)
    errors = [wavelets.rmse(pixels, total) for total in terms.cumsum(axis=0)]
    return few_pixels(pixels, haar.splits(pixels), terms, errors)


def snippet(now: Moment[Settings]) -> str:
    return f"""
        import numpy as np

        from mlviz.maths import haar, wavelets

        pixels = np.array({list(ROWS[now.settings.pixels])})
        rebuilt = haar.terms(pixels)[:{now.position["terms"]:.0f}].sum(axis=0)
        print(f"rmse: {{wavelets.rmse(pixels, rebuilt):.1f}}")
    """


SCENE = Scene(
    "eight",
    "Eight pixels",
    "Drag Splits to take the pixels apart, and Terms to put them together again.",
    Settings,
    draw,
    snippet,
)
