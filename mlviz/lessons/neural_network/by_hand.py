"""The scenes of a network with two units, whose weights nobody has to train."""

from mlviz.course.cache import cached
from mlviz.course.lesson import Moment, NoSettings, Scene
from mlviz.course.text import join
from mlviz.figures.animation import Animation
from mlviz.figures.network.by_hand import bending_scene, units_scene
from mlviz.maths import two_units

_LAYER = f"""
    import numpy as np

    W, b = np.array({two_units.WEIGHTS.tolist()}), np.array({two_units.BIASES.tolist()})
    """


@cached
def draw_units(s: NoSettings) -> Animation:
    return units_scene(two_units.wedge())


def units_snippet(now: Moment[NoSettings]) -> str:
    return join(
        _LAYER,
        f"""
        point = np.array([{now.position["place"]}, 0.5])
        first, second = np.tanh(point @ W + b)
        print(f"first: {{first:z.2f}}")
        print(f"second: {{second:z.2f}}")
        """,
    )


@cached
def draw_bending(s: NoSettings) -> Animation:
    return bending_scene(two_units.wedge())


def bending_snippet(now: Moment[NoSettings]) -> str:
    return join(
        _LAYER,
        f"""
        from mlviz.maths import two_units

        cloud = two_units.wedge()
        hidden = np.tanh(cloud.X @ W + b)
        predicted = hidden.sum(axis=1) >= {now.position["total"]}
        print("mistakes:", (predicted != cloud.y).sum())
        """,
    )


UNITS = Scene(
    "units",
    "Two units",
    "Drag the purple point across the two lines, and watch the units' outputs.",
    NoSettings,
    draw_units,
    units_snippet,
)
BENDING = Scene(
    "bending",
    "Bending",
    "Press play to bend the plane. Then drag the purple knob to place the boundary.",
    NoSettings,
    draw_bending,
    bending_snippet,
)
