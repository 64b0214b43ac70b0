"""The settings of the generated cloud."""

from dataclasses import asdict, dataclass, replace

from mlviz.course import links
from mlviz.course.form import Form
from mlviz.course.inputs import drawn_points
from mlviz.course.items import Button, Row
from mlviz.course.settings import Fold, choice, ladder, number, random_seed
from mlviz.maths import clouds
from mlviz.maths.cloud_edits import Edits
from mlviz.maths.clouds import Cloud, Recipe

SHAPES = {
    "gaussians": "Two round clouds",
    "moons": "Moons",
    "circles": "Circles",
    "xor": "Four corners (XOR)",
    "spirals": "Spirals",
}
WIDEST_GAP, GAP_STEP = 6.0, 0.1
PRESETS = {"Separable": {"gap": 6.0, "spread": 0.6}, "Overlapping": {"gap": 1.4}}
SPREAD_HELP = "How widely the points of each class are scattered."

_SIZES = (0, 2, 10, 20, 50, 100, 200, 300, 500, 1000, 1500, 2000)
_USUAL = Recipe()

_SHAPE = choice("Shape", SHAPES)
_GAP = number(
    "Gap", 0.0, WIDEST_GAP, _USUAL.gap, GAP_STEP, "%.1f", help="How far apart the two classes lie."
)
_SPREAD = number("Spread", 0.2, 2.5, _USUAL.spread, 0.1, "%.1f", help=SPREAD_HELP)
_SIZE = ladder("Points", _SIZES, _USUAL.size)
_NOISE = number(
    "Label noise",
    0.0,
    0.5,
    0.0,
    0.01,
    "percent",
    help="This share of the points gets the wrong label, at random.",
)
_CORRELATION = number(
    "Correlation",
    -0.95,
    0.95,
    0.0,
    0.05,
    help="This stretches the clouds along a diagonal, which rises above 0 and falls below 0.",
)
_BALANCE = number(
    "Share of class 1",
    0.0,
    1.0,
    0.5,
    0.01,
    "percent",
    help="This share of the points are orange triangles. The rest are blue circles.",
)


@dataclass(frozen=True)
class Generated:
    recipe: Recipe
    edits: Edits

    def at(self, gap: float) -> "Generated":
        return replace(self, recipe=replace(self.recipe, gap=gap))

    def cloud(self) -> Cloud:
        return self.edits.apply(clouds.generate(self.recipe))

    def code(self) -> str:
        """Python that makes the same `cloud`."""
        changed = asdict(self.recipe).items() - asdict(_USUAL).items()
        arguments = ", ".join(f"{name}={value!r}" for name, value in sorted(changed))
        code = (
            f"from mlviz.maths import clouds\n\ncloud = clouds.generate(clouds.Recipe({arguments}))"
        )
        if self.edits:
            added, erased = list(self.edits.added), sorted(self.edits.erased)
            code += f"\ncloud = clouds.edit(cloud, added={added}, erased={erased})"
        return code


def read(form: Form, gap_is_live: bool = False) -> Generated:
    """When the gap is the scene's live axis, it has no slider and the rarer settings fold away."""
    form.add(Row([_preset(label) for label in PRESETS], is_tight=True, is_single=True))
    shape = form.ask(_SHAPE, "shape")
    gap = _USUAL.gap if gap_is_live else form.ask(_GAP, "gap")
    spread = form.ask(_SPREAD, "spread")
    size = form.ask(_SIZE, "size")
    noise = form.ask(_NOISE, "noise")
    with form.within(Fold("More settings") if gap_is_live else None):
        correlation = form.ask(_CORRELATION, "correlation")
        balance = form.ask(_BALANCE, "balance")
        seed = form.ask(random_seed(), "seed")
    recipe = Recipe(shape, gap, size, spread, correlation, balance, noise, seed)
    return Generated(recipe, drawn_points.read(form))


def _preset(label: str) -> Button:
    usual = dict.fromkeys(links.CLOUD_KEYS - {"drawn", "seed"})
    return Button(label, links.jump(**usual | PRESETS[label] | {"edits": False}), is_wide=True)
