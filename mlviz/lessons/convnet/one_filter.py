"""One simple filter, slowly. It is chosen by hand, and is not one of the network's."""

from dataclasses import dataclass

import numpy as np

from mlviz.course.cache import cached
from mlviz.course.inputs.digit import Digit, drawn_digit
from mlviz.course.items import Text
from mlviz.course.lesson import Moment, Scene
from mlviz.course.settings import choice, flag
from mlviz.course.text import join
from mlviz.figures.animation import Animation
from mlviz.figures.convnet.one_filter import filter_scene
from mlviz.maths.sliding_filter import slide

_LOWER = np.array([[1, 1, 1], [0, 0, 0], [-1, -1, -1]])
FILTERS = {
    "lower": _LOWER,
    "upper": -_LOWER,
    "left": -_LOWER.T,
    "right": _LOWER.T,
    "slanting": np.array([[1, 1, 0], [1, 0, -1], [0, -1, -1]]),
}
_REMARK = Text(
    "We chose these simple filters by hand. The ConvNet learns its own. To try your own digit, "
    "draw it under **Draw**."
)


@dataclass(frozen=True)
class Settings:
    filter: str = choice("Filter", {key: f"Finds {key} edges" for key in FILTERS})
    digit: Digit = drawn_digit()
    gradual: bool = flag("Build the feature map as the filter moves")


@cached
def draw(s: Settings) -> Animation:
    image, hint = s.digit.read()
    return filter_scene(slide(image, FILTERS[s.filter]), s.gradual, hint)


def snippet(now: Moment[Settings]) -> str:
    row, column = divmod(int(now.position["place"]) - 1, 28)
    return join(
        "import numpy as np",
        now.settings.digit.snippet(),
        f"""
        from mlviz.maths.sliding_filter import slide

        result = slide(image, np.array({FILTERS[now.settings.filter].tolist()}))
        print(f"sum: {{result.sums[{row}, {column}]:.1f}}")
        print(f"kept: {{result.kept[{row // 2}, {column // 2}]:.1f}}")
        """,
    )


SCENE = Scene(
    "filter",
    "One filter",
    "Drag the purple square over the image, and watch the filter's sum.",
    Settings,
    draw,
    snippet,
    sidebar=lambda now: [*now.controls(), _REMARK],
)
