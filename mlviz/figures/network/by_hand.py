"""Two units with weights set by hand: what each one answers, and how together they bend space."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from mlviz.drawing import numerals
from mlviz.drawing.handles import Scrub
from mlviz.drawing.marks import Labels, Line, Mark, Moving, Paths, Points, Ramp
from mlviz.drawing.palette import GREEN, INK, MUTED, PURPLE, RED, faded
from mlviz.drawing.pieces import cloud_plane
from mlviz.drawing.views import Caption, Column, Key, Panel, Readout, Row, Stats
from mlviz.figures.animation import Animation, Axis
from mlviz.maths import two_units
from mlviz.maths.clouds import Cloud
from mlviz.maths.two_units import BIASES, REACH, WEIGHTS

_PLACES, _HEIGHT = np.arange(-40, 41) / 20, 0.5
_STAGES = np.arange(61) / 30
_THRESHOLDS = np.arange(1, 39) / 20
_THETAS = np.vstack([WEIGHTS, BIASES]).T
_VIEW = (-1.1 * REACH, 1.1 * REACH)
_LARGEST_SUM = 7.0
_DOT = 5.0


def units_scene(cloud: Cloud) -> Animation:
    """A point crosses the plane, and each unit answers with a number."""
    track = np.column_stack([_PLACES, np.full_like(_PLACES, _HEIGHT)])
    sums, outputs = two_units.sums(track), two_units.outputs(track)
    shaded = np.linspace(-3, 3, 25)
    tint = (faded(GREEN, 0), faded(GREEN, 0.25))
    marks: list[Mark] = []
    for theta, name in zip(_THETAS, ("first_shading", "second_shading"), strict=True):
        marks.append(Ramp(theta, (-3, 3), (1 + np.tanh(shaded)) / 2, tint, name=name))
    marks += [
        Points(cloud.X, cloud.y, size=_DOT),
        Line(_THETAS[0], GREEN, name="first_line"),
        Line(_THETAS[1], GREEN, name="second_line"),
        Labels([[-1.7, 2.05]], ["unit 1"], GREEN, align="left", shift=(8, 0), name="first_name"),
        Labels([[1.7, 2.05]], ["unit 2"], GREEN, align="right", shift=(-8, 0), name="second_name"),
        Paths(track[[0, -1]], PURPLE, width=1.5, dashed=True, name="probe"),
    ]
    plane = _plane("", cloud, marks, handles=[Scrub(track, name="probe")])
    readouts = [
        Readout(name, f"Output of unit {unit + 1}", Moving(texts), color=GREEN, lead=True)
        for unit, name in enumerate(("first", "second"))
        for texts in [numerals.numbers(outputs[:, unit])]
    ]
    formulas = [
        Caption(name, Moving(_working(unit, track, sums[:, unit])), "formula")
        for unit, name in enumerate(("first_sum", "second_sum"))
    ]
    return Animation(
        "Two units each draw a line, and say on which side of it a moving point lies",
        Column([Stats(readouts), Row([plane, _curve(sums, outputs)], sizes=(3, 2)), *formulas]),
        [Axis("place", "The point's x₁", _PLACES, numerals.numbers(_PLACES), 1.0, seconds=6)],
    )


def _working(unit: int, track: np.ndarray, sums: np.ndarray) -> list[str]:
    first, second, bias = _THETAS[unit]
    return [
        f"Sum of unit {unit + 1} = {numerals.number(first, 0)} × {numerals.number(x)} "
        f"{numerals.term(second, 0)} × {numerals.number(y)} {numerals.term(bias, 1)} "
        f"= {numerals.number(total)}"
        for (x, y), total in zip(track, sums, strict=True)
    ]


def _curve(sums: np.ndarray, outputs: np.ndarray) -> Panel:
    along = np.linspace(-_LARGEST_SUM, _LARGEST_SUM, 141)
    dots = np.stack([sums, outputs], axis=-1)
    marks: list[Mark] = [Paths(np.column_stack([along, np.tanh(along)]), GREEN)]
    for unit, (name, shift) in enumerate([("first_name", 18), ("second_name", -18)]):
        dot = Moving(dots[:, unit, None])
        marks += [
            Points(dot, colors=[PURPLE], size=7, opacity=1, name=name),
            Labels(dot, [str(unit + 1)], PURPLE, shift=(0, shift), name=name),
        ]
    return Panel(
        "The activation, tanh",
        (-_LARGEST_SUM, _LARGEST_SUM),
        (-1.4, 1.4),
        marks,
        x_label="Sum",
        y_label="Output",
        name="curve",
    )


def bending_scene(cloud: Cloud) -> Animation:
    """The plane goes through the layer, and takes its grid and the boundary along."""
    curves = two_units.boundaries(_THRESHOLDS)
    wrong = two_units.predict(cloud.X, _THRESHOLDS) != cloud.y
    grid, moved = _grid(), _journey(curves)
    rings: dict[str, Any] = {"ringed": Moving(wrong, (1,)), "ring_color": RED, "name": "output"}
    dots = Moving(_journey(cloud.X))
    legend = [
        *cloud_plane.class_keys(cloud.class_names),
        Key("boundary", PURPLE, name="output"),
        Key("mistake", RED, "ring", name="output"),
    ]
    space = Panel(
        Moving(["The two features", "The two sums", "The two outputs: the hidden space"]),
        (-1.3, 1.2),
        (-1.42, 1.32),
        [
            Paths(Moving(_journey(grid), bits=16), MUTED, width=1, opacity=0.45),
            Points(dots, cloud.y, size=_DOT, name="dots"),
            Points(dots, cloud.y, size=_DOT, **rings),
            Paths(Moving(moved, (0, 1), bits=16), PURPLE, name="output"),
            *_directions(),
        ],
        handles=[Scrub(Moving(moved[:, :, curves.shape[1] // 2]), axis=1, name="output")],
        legend=legend,
        aspect="box",
        axes=False,
        name="space",
    )
    marks: list[Mark] = [
        Points(cloud.X, cloud.y, size=_DOT, **rings),
        Paths(Moving(curves, (1,), bits=16), PURPLE, name="output"),
    ]
    counts = Moving(wrong.sum(axis=1).astype(str), (1,))
    names = ["features", *["…"] * 29, "sums", *["…"] * 29, "outputs"]
    return Animation(
        "Two units bend the plane, so that a straight line separates a V from what lies round it",
        Column(
            [
                Stats([Readout("mistakes", "Mistakes", counts, color=RED, lead=True)]),
                Row([space, _plane("Back in the feature space", cloud, marks, legend=())]),
            ]
        ),
        [
            Axis("stage", "Through the layer", _STAGES, names, seconds=7),
            Axis("total", "Threshold", _THRESHOLDS, numerals.numbers(_THRESHOLDS), smooth=False),
        ],
    )


def _journey(X: np.ndarray) -> np.ndarray:
    """The features, the sums and the outputs, each scaled to fill the same square."""
    spread = REACH * np.abs(WEIGHTS).sum(axis=0)
    return np.stack([X / REACH, (two_units.sums(X) - BIASES) / spread, two_units.outputs(X)])


def _grid() -> np.ndarray:
    upright = np.stack(
        np.meshgrid(np.linspace(-REACH, REACH, 11), np.linspace(-REACH, REACH, 41), indexing="ij"),
        axis=-1,
    )
    return np.concatenate([upright, upright[..., ::-1]])


def _directions() -> list[Mark]:
    """Arrows in place of axes, since what is measured along them changes."""
    across = [["x₁"], ["Sum of unit 1"], ["Output of unit 1, from −1 to 1"]]
    up = [["x₂"], ["Sum of unit 2"], ["Output of unit 2"]]
    arrows = [[[-1.12, -1.12], [1.1, -1.12]], [[-1.12, -1.12], [-1.12, 1.1]]]
    return [
        Paths(arrows, INK, width=1.5, arrow=True),
        Labels([[1.1, -1.12]], Moving(across), align="right", shift=(0, -14)),
        Labels([[-1.12, 1.1]], Moving(up), align="left", shift=(-8, 13)),
    ]


def _plane(title: str, cloud: Cloud, marks: Sequence[Mark], **options: Any) -> Panel:
    options.setdefault("legend", cloud_plane.class_keys(cloud.class_names))
    return cloud_plane.plane(title, cloud, marks, x=_VIEW, y=_VIEW, aspect="box", **options)
