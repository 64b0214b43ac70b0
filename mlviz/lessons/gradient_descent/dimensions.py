"""The same descent in 1, 2, 3 and 784 dimensions."""

from dataclasses import dataclass

from mlviz.course.cache import heavy
from mlviz.course.lesson import Moment, Scene
from mlviz.course.settings import choice
from mlviz.course.text import join
from mlviz.data import image_sets
from mlviz.figures.animation import Animation
from mlviz.figures.dimensions import dimension_scene
from mlviz.maths import dimensions
from mlviz.maths.dimensions import PIXELS

INSTRUCTIONS = {
    1: "Press play. With one feature, the boundary is a single point on a line.",
    2: "Press play. With two features, the boundary is a line.",
    3: "Press play, then drag the picture to turn it until you see the plane from its edge.",
    PIXELS: "Press play. An image has 784 pixels, so β has 784 weights, which make an image too.",
}
DIGITS = {digit: str(digit) for digit in range(10)}


def shows_digits(s: "Settings") -> bool:
    return s.dimension == PIXELS


@dataclass(frozen=True)
class Settings:
    dimension: int = choice(
        "Dimension",
        {dimension: str(dimension) for dimension in INSTRUCTIONS},
        3,
        "buttons",
        help="The dimension is the number of features that describe one example.",
    )
    first: int = choice("Blue digit", DIGITS, 3, when=shows_digits)
    second: int = choice("Orange digit", DIGITS, 8, when=shows_digits)


@heavy
def draw(s: Settings) -> Animation:
    if shows_digits(s):
        data = image_sets.load("mnist")
        cloud = dimensions.two_digits(data.images, data.labels, s.first, s.second)
    else:
        cloud = dimensions.two_clouds(s.dimension)
    return dimension_scene(dimensions.train(cloud))


def snippet(now: Moment[Settings]) -> str:
    s, step = now.settings, int(now.position["step"])
    imports = """
        from mlviz.figures.dimensions import dimension_scene
        from mlviz.maths import dimensions
        """
    clouds = f"""{imports}
        cloud = dimensions.two_clouds({s.dimension})
        """
    digits = f"""
        from mlviz.data import image_sets{imports}
        data = image_sets.load("mnist")
        cloud = dimensions.two_digits(data.images, data.labels, {s.first}, {s.second})
        """
    return join(
        digits if shows_digits(s) else clouds,
        f"""
        training = dimensions.train(cloud)
        print(f"loss: {{training.descent.losses[{step}]:.3f}}")
        print(f"accuracy: {{training.test_accuracies[{step}]:.1%}}")
        dimension_scene(training)
        """,
    )


SCENE = Scene(
    "dimensions", "Any dimension", lambda s: INSTRUCTIONS[s.dimension], Settings, draw, snippet
)
