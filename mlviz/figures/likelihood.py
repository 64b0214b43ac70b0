"""A line that the student drags, and what each point adds to its likelihood and its loss."""

from collections.abc import Callable

import numpy as np

from mlviz.drawing import numerals
from mlviz.drawing.marks import Labels, Mark, Paths, Points
from mlviz.drawing.palette import CLASSES, INK, RED
from mlviz.drawing.pieces import cloud_plane
from mlviz.drawing.pieces.free_line import FreeLine, moving
from mlviz.drawing.views import Caption, Column, Panel, Readout, Row, Stats, span
from mlviz.figures.animation import Animation, Axis
from mlviz.maths.clouds import Cloud
from mlviz.maths.likelihood import Shares

LINES = FreeLine(offsets=np.arange(-10, 11) / 5, arm=1.4)
_START = (90, 0)
_SMALLEST_LIKELIHOOD = 1e-10


def likelihood_scene(cloud: Cloud, shares: Shares, steepness: float) -> Animation:
    """`shares` are those of the lines `steepness * LINES.thetas`."""
    likelihoods, losses = _texts(_likelihood, shares.likelihood), _texts(_loss, shares.loss)
    chances = _texts(_chance, shares.probabilities)
    readouts = [
        Readout("likelihood", "Likelihood: all p multiplied", moving(likelihoods), color=INK),
        Readout("loss", "Loss: the average cost", moving(losses), color=RED),
        Readout("worst", "Largest cost", moving(_texts(_cost, shares.costs.max(axis=-1)))),
    ]
    products = [
        [f"{' × '.join(factors)} = {product}" for factors, product in zip(*row, strict=True)]
        for row in zip(chances.tolist(), likelihoods.tolist(), strict=True)
    ]
    pictures = Row([_plane(cloud, shares, chances, steepness), _costs(cloud, shares)], sizes=(2, 1))
    return Animation(
        "As the line fits better, the likelihood of the labels rises and the loss falls",
        Column([Stats(readouts), pictures, Caption("product", moving(products), "formula")]),
        [Axis(**axis) for axis in LINES.axes(*_START)],
    )


def _texts(write: Callable[[float], str], values: np.ndarray) -> np.ndarray:
    return np.reshape([write(value) for value in values.ravel().tolist()], values.shape)


def _chance(p: float) -> str:
    return "<1%" if p < 0.005 else ">99%" if p >= 0.995 else f"{p:.0%}"


def _cost(cost: float) -> str:
    return numerals.number(cost, 1)


def _loss(loss: float) -> str:
    return numerals.number(loss, 3)


def _likelihood(share: float) -> str:
    """Two significant digits, with the zeros written out to show how small it is."""
    if share < _SMALLEST_LIKELIHOOD:
        return f"<{_likelihood(_SMALLEST_LIKELIHOOD)}"
    digits = np.format_float_positional(100 * share, 2, unique=False, fractional=False, trim="-")
    return f"{digits}%"


def _plane(cloud: Cloud, shares: Shares, chances: np.ndarray, steepness: float) -> Panel:
    # A disc's area is its point's cost.
    radii = moving(np.minimum(19 * np.sqrt(shares.costs), 60), bits=8)
    costs = moving(_texts(_cost, shares.costs))
    marks: list[Mark] = [
        cloud_plane.probability_shading(LINES.theta(steepness)),
        Points(cloud.X, 0, [RED], size=radii, opacity=0.22, name="discs"),
        LINES.line(),
        cloud_plane.cloud_points(cloud, size=7, opacity=1),
        Labels(cloud.X, moving(chances), [CLASSES[y] for y in cloud.y], shift=(0, 18)),
        Labels(cloud.X, costs, RED, shift=(0, -19), name="discs"),
    ]
    return cloud_plane.plane(
        "",
        cloud,
        marks,
        x=span(cloud.X[:, 0], margin=0.1),
        y=span(cloud.X[:, 1], margin=0.15),
        handles=LINES.knobs(),
        legend=cloud_plane.class_keys(cloud.class_names),
    )


def _costs(cloud: Cloud, shares: Shares) -> Panel:
    top = 1.05 * shares.costs.max()
    costs = top * np.linspace(0, 1, 80) ** 2
    places = moving(np.stack([shares.probabilities, shares.costs], axis=-1), bits=10)
    return Panel(
        "A point's cost, −log p",
        (-0.06, 1.08),
        (-0.04 * top, top),
        [
            Paths(np.column_stack([np.exp(-costs), costs]), RED, width=2),
            Points(places, cloud.y, size=6, opacity=1),
        ],
        x_label="Probability p of its label",
        y_label="Cost",
        x_ticks=[(0, "0%"), (0.5, "50%"), (1, "100%")],
        name="costs",
    )
