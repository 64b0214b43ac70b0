"""The arrows that point back to the data, and the votes behind one of them."""

import numpy as np

from mlviz.drawing import numerals
from mlviz.drawing.handles import Grips
from mlviz.drawing.marks import Field, Mark, Moving, Paths, Points, Product
from mlviz.drawing.palette import GREEN, INK, PURPLE, faded
from mlviz.drawing.pieces import cloud_plane
from mlviz.drawing.views import Column, Key, Panel, Readout, Row, Stats
from mlviz.figures.animation import Animation
from mlviz.figures.diffusion._plane import arrow_grid, plane, segments, square, time_axis
from mlviz.maths import diffusion

TIMES = np.arange(1, 51) / 50
_ARROWS, _CELLS = 15, 64


def arrows_scene(points: np.ndarray, place: np.ndarray) -> Animation:
    """`place` is the noisy point whose votes are shown."""
    kept = np.array([diffusion.mixture(time)[0] for time in TIMES])
    shrunk = Product(points, Moving(kept[:, None, None] * np.eye(2)))
    votes = np.array([diffusion.votes(points, place[None], time)[0] for time in TIMES])
    tips = kept[:, None] * (votes @ points)
    size = 0.6 * cloud_plane.point_size(len(points))
    marks: list[Mark] = [
        Points(shrunk, colors=[GREEN], size=Moving(40 * np.sqrt(votes), bits=8), opacity=0.3),
        Points(shrunk, colors=[GREEN], size=size),
        Paths(Moving(segments(place, tips)), PURPLE, width=4, arrow=True, name="arrow"),
        Points(Moving(tips[:, None]), colors=[INK], symbols=["cross"], size=7, name="arrow"),
    ]
    keys = [Key("training point", GREEN, "circle"), Key("noisy point", PURPLE, "circle")]
    keys.append(Key("guess", INK, "cross"))
    grip = Grips("place", place[None])
    voting = plane("One arrow", points, marks, handles=[grip], legend=keys, name="votes")
    needed = (np.sort(votes)[:, ::-1].cumsum(axis=1) < 0.9).sum(axis=1) + 1
    readouts = [
        Readout("largest", "Largest vote", Moving(numerals.percents(votes.max(axis=1)))),
        Readout("voters", "Points that hold 90% of the votes", Moving([str(n) for n in needed])),
    ]
    field = _field(points, Points(shrunk, colors=[GREEN], size=0.6 * size))
    return Animation(
        "Training points vote on where a noisy point came from, which gives an arrow at each place",
        Column([Stats(readouts), Row([voting, field])]),
        [time_axis("level", TIMES, start=0.24)],
    )


def _field(points: np.ndarray, dots: Points) -> Panel:
    box = square(points)
    across = cloud_plane.grid(box, _CELLS)[:_CELLS, 0]
    density = np.array([diffusion.density(points, across, time) for time in TIMES])
    density /= density.max(axis=(1, 2), keepdims=True)
    marks: list[Mark] = [
        Field(Moving(density, bits=8), box, (faded(GREEN, 0), faded(GREEN, 0.45))),
        dots,
        arrow_grid(diffusion.exact_denoiser(points), box, _ARROWS, TIMES),
    ]
    keys = [Key("where noisy points are common", faded(GREEN, 0.45), "square")]
    return plane("All the arrows, shortened", points, marks, legend=keys, name="field")
