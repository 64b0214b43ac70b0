"""Gradient descent in slow motion: the points' pulls, their sum, the step and the new line."""

from collections.abc import Sequence

import numpy as np

from mlviz.drawing import numerals
from mlviz.drawing.marks import Line, Mark, Moving, Paths
from mlviz.drawing.palette import CLASSES, GREEN, INK, MUTED, PURPLE
from mlviz.drawing.pieces import cloud_plane
from mlviz.drawing.views import Caption, Column, Key, Panel, Readout, Row, Stats, span
from mlviz.figures.animation import Animation, Axis
from mlviz.maths.clouds import Cloud
from mlviz.maths.pulls import Walk

PHASES = ("Pulls", "Sum", "Step", "New line")
# In the plane a pull is at most this share of its point's distance from the origin.
_LONGEST_PULL = 0.35


class _Film:
    """Frame 0 is the start, and each step then has one frame for each phase."""

    def __init__(self, walk: Walk) -> None:
        self.frames = np.arange(len(PHASES) * len(walk.pulls) + 1)
        self.step = np.maximum(self.frames - 1, 0) // len(PHASES)
        self.phase = (self.frames - 1) % len(PHASES)
        self.taken = self.frames // len(PHASES)
        self.before, self.now = walk.weights[self.step], walk.weights[self.taken]

    def by_phase(self, values: Sequence[float]) -> np.ndarray:
        """One value for each phase, and 0 at the start."""
        return np.where(self.frames > 0, np.array(values, dtype=float)[self.phase], 0)


def pulls_scene(cloud: Cloud, walk: Walk, rate: float) -> Animation:
    film = _Film(walk)
    losses = numerals.numbers(walk.losses[film.taken], 3)
    readouts = [
        Readout("loss", "Loss", Moving(losses), color=INK),
        Readout("weights", "Weights β = (β₁, β₂)", Moving([_pair(beta) for beta in film.now])),
    ]
    side = [_sum_of_pulls(cloud, walk, film)]
    if len(walk.pulls) > 1:
        side.append(_losses(walk, film))
    pictures = Row([_plane(cloud, walk, film), Column(side, sizes=(3, 2)[: len(side)])])
    story = Caption("story", Moving(_story(walk, rate)), "formula")
    return Animation(
        "Each point pulls on the weights, the pulls are added up, and the line takes a step",
        Column([Stats(readouts), pictures, story]),
        [_axis(film, len(walk.pulls))],
    )


def _axis(film: _Film, steps: int) -> Axis:
    texts, stops = ["Start"], []
    for step in range(1, steps + 1):
        texts += [f"{step}: {phase}" if steps > 1 else phase for phase in PHASES]
    if steps == 1:
        stops = [(phase, float(frame)) for frame, phase in enumerate(PHASES, start=1)]
    return Axis("phase", "Phase", film.frames, texts, seconds=min(10 + steps, 24), stops=stops)


def _pair(vector: np.ndarray) -> str:
    return f"({', '.join(numerals.numbers(vector))})"


def _story(walk: Walk, rate: float) -> list[str]:
    lines = ["The arrow β stands at right angles to the line, and points to the orange side."]
    for step, asked in enumerate(walk.asked):
        total, (old, new) = walk.pulls[step].sum(axis=0), walk.losses[step : step + 2]
        lines += [
            "Each small arrow is a point's pull on β. A point on the wrong side pulls hard."
            if asked.all()
            else "Only the ringed point pulls on β.",
            f"Laid end to end, the pulls add up to {_pair(total)}."
            if asked.all()
            else f"This one pull is the whole sum, {_pair(total)}.",
            f"The step is η times the sum: {rate:g} × {_pair(total)} = {_pair(rate * total)}.",
            f"β takes the step and the line follows. The loss goes from {old:.3f} to {new:.3f}.",
        ]
    return lines


def _arrows(tails: np.ndarray, vectors: np.ndarray) -> Moving:
    return Moving(np.stack(np.broadcast_arrays(tails, tails + vectors), axis=-2))


def _through_origin(weights: np.ndarray) -> Moving:
    return Moving(np.column_stack([weights, np.zeros(len(weights))]))


def _beta(film: _Film) -> Paths:
    return Paths(_arrows(np.zeros(2), film.now), arrow=True, label="β")


def _plane(cloud: Cloud, walk: Walk, film: _Film) -> Panel:
    asked = walk.asked[film.step]
    scale = _LONGEST_PULL * asked.sum(axis=1) * film.by_phase([1, 1, 1, 0])
    chosen = asked & ~asked.all(axis=1, keepdims=True) & (film.frames > 0)[:, None]
    marks: list[Mark] = [
        cloud_plane.probability_shading(_through_origin(film.now)),
        Line(_through_origin(film.before), MUTED, width=2, dashed=True),
        Line(_through_origin(film.now)),
        _beta(film),
        Paths(
            _arrows(cloud.X, scale[:, None, None] * walk.pulls[film.step]),
            CLASSES,
            cloud.y,
            opacity=Moving(film.by_phase([1, 1, 1, 0])[:, None] * asked),
            arrow=True,
        ),
        cloud_plane.cloud_points(cloud, size=7, opacity=1, ringed=Moving(chosen)),
    ]
    keys = [*cloud_plane.class_keys(cloud.class_names), Key("old line", MUTED, "dashes")]
    x, y = (span(cloud.X[:, i] * (1 + _LONGEST_PULL), margin=0.0) for i in (0, 1))
    return cloud_plane.plane("", cloud, marks, x=x, y=y, legend=keys)


def _sum_of_pulls(cloud: Cloud, walk: Walk, film: _Film) -> Panel:
    pulls = walk.pulls[film.step]
    total, step = pulls.sum(axis=1), np.diff(walk.weights, axis=0)[film.step]
    # The pulls first fan out from the tip of β, and then slide into a chain.
    queue = (pulls.cumsum(axis=1) - pulls) * film.by_phase([0, 1, 1, 1])[:, None, None]
    tails = film.before[:, None] + queue
    has_sum, has_step = film.by_phase([0, 1, 1, 1]), film.by_phase([0, 0, 1, 1])
    sum_opacity = Moving(film.by_phase([0, 1, 0.6, 0.3]))
    marks: list[Mark] = [
        Paths(walk.weights, MUTED, width=1.5, upto=Moving(film.taken.astype(float))),
        Paths(
            _arrows(film.before, total * has_sum[:, None]), PURPLE, opacity=sum_opacity, arrow=True
        ),
        Paths(
            _arrows(tails, pulls),
            CLASSES,
            cloud.y,
            width=2,
            opacity=Moving(film.by_phase([1, 1, 0.3, 0])[:, None] * walk.asked[film.step]),
            arrow=True,
        ),
        Paths(
            _arrows(film.before, step * has_step[:, None]),
            GREEN,
            width=5,
            opacity=Moving(has_step),
            arrow=True,
        ),
        _beta(film),
    ]
    reached = np.vstack([[0, 0], walk.weights, (tails + pulls).reshape(-1, 2)])
    return Panel(
        "Close-up of β",
        span(reached[:, 0], margin=0.1),
        span(reached[:, 1], margin=0.1),
        marks,
        legend=[Key("sum", PURPLE), Key("step", GREEN)],
        x_label="β₁",
        y_label="β₂",
        aspect="grow",
        name="sum",
    )


def _losses(walk: Walk, film: _Film) -> Panel:
    steps = np.arange(len(walk.losses))
    curve = Paths(np.column_stack([steps, walk.losses]), upto=Moving(film.taken.astype(float)))
    return Panel(
        "Loss",
        (0, 1.04 * steps[-1]),
        span(0, walk.losses),
        [curve],
        x_label="Step",
        x_ticks=[(step, str(step)) for step in steps[:: 1 + len(steps) // 7].tolist()],
        name="curve",
    )
