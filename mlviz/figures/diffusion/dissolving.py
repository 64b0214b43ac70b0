"""A cloud that dissolves into noise."""

import numpy as np

from mlviz.drawing import numerals
from mlviz.drawing.handles import Scrub
from mlviz.drawing.marks import Labels, Mark, Moving, Paths, Points, Product
from mlviz.drawing.palette import GREEN, INK, MUTED, PURPLE
from mlviz.drawing.pieces import cloud_plane
from mlviz.drawing.views import Caption, Column, Panel, Readout, Row, Stats
from mlviz.figures.animation import Animation
from mlviz.figures.diffusion._plane import plane, time_axis
from mlviz.maths import diffusion
from mlviz.maths.clouds import Cloud

TIMES = np.arange(51) / 50


def dissolving_scene(cloud: Cloud, noise: np.ndarray, alike: np.ndarray) -> Animation:
    """`alike` is `diffusion.like_neighbours` at each of TIMES."""
    shares = np.array([diffusion.mixture(time) for time in TIMES])
    kept, added = (numerals.numbers(share) for share in shares.T)
    moving = Product(np.hstack([cloud.X, noise]), Moving(np.kron(shares[..., None], np.eye(2))))
    trail = shares @ np.stack([cloud.X[0], noise[0]])
    marks: list[Mark] = [
        Points(moving, cloud.y, size=cloud_plane.point_size(len(cloud.y))),
        Paths(trail, INK, upto=Moving(np.arange(len(TIMES), dtype=float)), name="trail"),
    ]
    legend = cloud_plane.class_keys(cloud.class_names)
    readouts = [
        Readout("kept", "Data kept", Moving(kept), color=GREEN),
        Readout("added", "Noise added", Moving(added)),
        Readout("alike", "Neighbours alike", Moving(numerals.percents(alike, 0)), color=PURPLE),
    ]
    formulas = [
        f"noisy point = {a} × point + {b} × noise" for a, b in zip(kept, added, strict=True)
    ]
    formula = Caption("formula", Moving(formulas), "formula")
    columns = [
        Column([plane("Your cloud", cloud.X, marks, legend=legend, name="plane"), formula]),
        Column([Stats(readouts), _mixture_panel(shares)]),
    ]
    return Animation(
        "A cloud of points shrinks and takes on noise, until only a round blur is left",
        Row(columns, sizes=(3, 2)),
        [time_axis("time", TIMES, seconds=6, ease=1.5, stops=[("Data", 0), ("Pure noise", 1)])],
    )


def _mixture_panel(shares: np.ndarray) -> Panel:
    kept, added = (np.column_stack([TIMES, share]) for share in shares.T)
    marks: list[Mark] = [
        Paths(kept, GREEN),
        Paths(added, MUTED),
        Labels([[0.2, 1.06], [0.8, 1.06]], ["data kept", "noise added"], [GREEN, MUTED]),
    ]
    edges = (-0.03, 1.03), (-0.03, 1.15)
    handles = [Scrub(TIMES)]
    return Panel("The mixture", *edges, marks, handles=handles, x_label="Time", name="mixture")
