"""The settings of the generated cloud."""

from dataclasses import asdict, dataclass, replace

import streamlit as st

from mlviz.maths import clouds
from mlviz.maths.cloud_edits import Edits
from mlviz.maths.clouds import Cloud, Recipe
from mlviz.ui import drawn_points, settings, state

SHAPES = {
    "gaussians": "Two Gaussian clouds",
    "moons": "Moons",
    "circles": "Circles",
    "xor": "XOR",
    "spirals": "Spirals",
}
WIDEST_GAP, GAP_STEP = 6.0, 0.1
SEPARABLE = {"gap": 6.0, "spread": 0.6}
OVERLAPPING = {"gap": 1.4}

_SIZES = (0, 2, 10, 20, 50, 100, 200, 300, 500, 1000, 1500, 2000)
_DEFAULT = Recipe()


@dataclass(frozen=True)
class Generated:
    recipe: Recipe
    edits: Edits

    def cloud(self, **changes: float) -> Cloud:
        return self.edits.apply(clouds.generate(replace(self.recipe, **changes)))  # type: ignore[arg-type]

    def code(self) -> str:
        """Python that makes the same `cloud`."""
        changed = asdict(self.recipe).items() - asdict(_DEFAULT).items()
        arguments = ", ".join(f"{name}={value!r}" for name, value in sorted(changed))
        code = (
            f"from mlviz.maths import clouds\n\ncloud = clouds.generate(clouds.Recipe({arguments}))"
        )
        if self.edits:
            added, erased = list(self.edits.added), sorted(self.edits.erased)
            code += f"\ncloud = clouds.edit(cloud, added={added}, erased={erased})"
        return code


def presets() -> None:
    def choose(values: dict[str, float]) -> None:
        state.jump(
            **dict.fromkeys(state.CLOUD_KEYS - {"drawn", "seed"}) | values | {"edits": False}
        )

    with st.container(horizontal=True, gap="xsmall", wrap=False):
        st.button("Separable", on_click=choose, args=(SEPARABLE,), width="stretch")
        st.button("Overlapping", on_click=choose, args=(OVERLAPPING,), width="stretch")


def controls(*, gap_is_live: bool = False) -> Generated:
    """When the gap is the page's live axis, it has no slider and the rarer settings fold away."""
    presets()
    shape = settings.choice("shape", "Shape", SHAPES)
    gap = _DEFAULT.gap
    if not gap_is_live:
        gap = settings.number("gap", "Gap", 0.0, WIDEST_GAP, gap, GAP_STEP, format="%.1f")
    spread = settings.number("spread", "Spread", 0.2, 2.5, _DEFAULT.spread, 0.1, format="%.1f")
    size = settings.ladder("size", "Points", _SIZES, _DEFAULT.size)
    noise = settings.number(
        "noise", "Label noise", 0.0, 0.5, 0.0, 0.01, format="percent", help="Labels flipped."
    )
    with st.expander("More settings") if gap_is_live else st.container():
        correlation = settings.number("correlation", "Correlation", -0.95, 0.95, 0.0, 0.05)
        balance = settings.number(
            "balance", "Share of class 1", 0.0, 1.0, 0.5, 0.01, format="percent"
        )
        seed = settings.seed()
    recipe = Recipe(shape, gap, size, spread, correlation, balance, noise, seed)
    return Generated(recipe, drawn_points.controls())
