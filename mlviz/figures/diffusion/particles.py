"""Particles that walk from noise to a cloud, in two ways side by side."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from mlviz.drawing import numerals
from mlviz.drawing.marks import Mark, Moving, Paths, Points
from mlviz.drawing.palette import GREEN, INK, MUTED, PURPLE
from mlviz.drawing.views import Caption, Column, Key, Readout, Row, Stats
from mlviz.figures.animation import Animation, Axis
from mlviz.figures.diffusion._plane import arrow_grid, plane, square
from mlviz.maths import diffusion

_MOST_FRAMES = 21
_ARROWS = 10  # along each side; many more would slow the playing
_FEW_POINTS = 100


@dataclass(frozen=True)
class Way:
    name: str
    title: str
    denoiser: diffusion.Denoiser
    walk: diffusion.Walk
    trails: int = 0
    """How many of the particles leave a line behind them."""


def particles_scene(points: np.ndarray, ways: Sequence[Way], remark: str, key: str) -> Animation:
    """The walks have the same steps, of which at most 21 are sent.

    The axis `key` is a percentage of the way, so the end stays the end when the steps change.
    """
    times = ways[0].walk.times
    last = len(times) - 1
    steps = np.unique(np.linspace(0, last, _MOST_FRAMES).round().astype(int))
    columns = [_column(points, way, steps) for way in ways]
    remarks = [f"{remark} The time is {time}." for time in numerals.numbers(times[steps])]
    counts = [f"{step} of {last}" for step in steps]
    return Animation(
        "Particles start as pure noise, and follow the arrows until they form the cloud's shape",
        Column([Row(columns), Caption("remark", Moving(remarks))]),
        [Axis(key, "Step", (100 * steps / last).round(), counts, seconds=min(8, 2 + last))],
    )


def _column(points: np.ndarray, way: Way, steps: np.ndarray) -> Column:
    places = way.walk.places[steps]
    copies = [diffusion.copies(frame, points).mean() for frame in places]
    # At time 0 no step is left to take, so the last arrows fade away.
    arrow_times = way.walk.times[np.minimum(steps, steps[-1] - 1)]
    fading = Moving(0.7 * (steps < steps[-1]))
    particles = Points(Moving(places, bits=10), colors=[PURPLE], size=2.2, opacity=0.8)
    training = Points(points, colors=[GREEN], size=4, opacity=0.45, name="training")
    # A few points would be lost under the particles, so they are rings on top of them.
    is_few = len(points) <= _FEW_POINTS
    rings = replace(training, size=6.5, opacity=1.0, hollow=np.ones(len(points), bool))
    marks: list[Mark] = [
        arrow_grid(way.denoiser, square(points), _ARROWS, arrow_times, color=MUTED, opacity=fading),
        *((particles, rings) if is_few else (training, particles)),
    ]
    if way.trails:
        so_far = Moving(np.arange(len(steps), dtype=float))
        trails = places[:, : way.trails].swapaxes(0, 1)
        marks.append(Paths(trails, INK, width=2, upto=so_far, name="trails"))
    keys = [
        Key("training point", GREEN, "circle", hollow=is_few, name="training"),
        Key("particle", PURPLE, "circle"),
    ]
    if way.trails:
        keys.append(Key("one particle's path", INK, name="trails"))
    share = Moving(numerals.percents(copies))
    landed = Readout(f"{way.name}_landed", "Particles on a training point", share, color=PURPLE)
    panel = plane(way.title, points, marks, legend=keys)
    return Column([Stats([landed]), panel], name=way.name)
