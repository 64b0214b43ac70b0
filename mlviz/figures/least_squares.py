"""Residuals as squares, two classifiers under a pull, and three solvers near singularity."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from mlviz.drawing import numerals, plotly_traces
from mlviz.drawing.handles import Scrub
from mlviz.drawing.marks import Labels, Line, Mark, Moving, Paths, Points
from mlviz.drawing.numerals import number, term
from mlviz.drawing.palette import BLUE, GREEN, INK, MUTED, PURPLE, RED
from mlviz.drawing.pieces import cloud_plane
from mlviz.drawing.pieces.bars import rectangles
from mlviz.drawing.views import Caption, Column, Key, Panel, Readout, Row, Stats, span
from mlviz.figures.animation import Animation, Axis
from mlviz.maths import least_squares
from mlviz.maths.least_squares import Comparison, Pull

__all__ = ["pull_scene", "solver_scene", "squares_scene"]

_NOTCHES = np.arange(-25, 26)
_SOLVERS = {"inverse": ("Explicit inverse", RED), "qr": ("QR", BLUE), "svd": ("SVD", GREEN)}
_ROUNDING = 1e-17
_BOTH = (0, 1)
_MOST_LABELLED = 10


@dataclass(frozen=True)
class _Lines:
    """The lines that a student can set. The live axes are the slope and the height at mean x."""

    x: np.ndarray
    y: np.ndarray
    slopes: np.ndarray
    heights: np.ndarray

    @classmethod
    def around_best(cls, x: np.ndarray, y: np.ndarray) -> "_Lines":
        slope, reach = least_squares.fit_line(x, y).weights[0], np.ptp(y) or 1.0
        slopes = slope + _NOTCHES * reach / np.ptp(x) / 18
        return cls(x, y, slopes, y.mean() + _NOTCHES * reach / 60)

    @property
    def residuals(self) -> np.ndarray:
        """(slopes, heights, points)."""
        rises = self.slopes[:, None, None] * (self.x - self.x.mean())
        return self.y - self.heights[:, None] - rises

    @property
    def fitted(self) -> np.ndarray:
        """Predictions at the axes' ends. They are linear in both, so these key frames suffice."""
        rises = self.slopes[[0, -1], None, None] * (self.x - self.x.mean())
        return self.heights[[0, -1], None] + rises

    @property
    def stretch(self) -> float:
        """x is drawn stretched to the size of y, so that a square looks square in any units."""
        return 1.5 * (np.ptp(self.y) or 1.0) / np.ptp(self.x)

    def readout(self) -> Readout:
        intercepts = (self.heights - self.slopes[:, None] * self.x.mean()).tolist()
        decimals = 2 if np.ptp(self.y) < 50 else 0
        formulas = [
            [f"{slope} x {term(b, decimals)}" for b in row]
            for slope, row in zip(map(number, self.slopes), intercepts, strict=True)
        ]
        return Readout("line", "Your line predicts", Moving(formulas, _BOTH))

    def axes(self) -> list[Axis]:
        return [
            Axis(key, key.capitalize(), values, numerals.numbers(values), values[start], 6)
            for key, values, start in (("slope", self.slopes, 16), ("height", self.heights, 31))
        ]


def residuals_scene(x: np.ndarray, y: np.ndarray, names: tuple[str, str] = ("x", "y")) -> Animation:
    """A movable line with a stick for each residual. The best line is not drawn."""
    lines = _Lines.around_best(x, y)
    residuals, decimals = lines.residuals, 1 if np.ptp(y) < 50 else 0
    points = np.column_stack([lines.stretch * x, y])
    feet = np.stack(np.broadcast_arrays(points[:, 0], lines.fitted), axis=-1)
    sticks = np.stack(np.broadcast_arrays(points, feet), axis=-2)
    width = 3 if len(x) <= 100 else 1
    marks: list[Mark] = [Paths(Moving(sticks, _BOTH), RED, width=width, name="residuals")]
    if len(x) <= _MOST_LABELLED:
        signed = [term(value, decimals).replace(" ", "") for value in residuals.ravel().tolist()]
        texts = Moving(np.reshape(signed, residuals.shape), _BOTH)
        marks.append(Labels(points, texts, RED, 1.1, "left", (11, 0), name="residuals"))
    means = np.vectorize(number)(residuals.mean(axis=-1), decimals + 1)
    average = Readout("average", "Average residual", Moving(means, _BOTH), color=RED)
    plane = _plane(lines, names, marks, [], Key("residual", RED, name="residuals"))
    plane = replace(plane, x=(plane.x[0], span(points[:, 0], margin=0.2)[1]))  # for the last label
    return Animation(
        "A movable line, with a stick from each point to the line's prediction",
        Column([Stats([average, lines.readout()]), plane]),
        lines.axes(),
    )


def squares_scene(x: np.ndarray, y: np.ndarray, names: tuple[str, str] = ("x", "y")) -> Animation:
    """The line has two live axes: its slope, and its height at the mean of x."""
    best, lines = least_squares.fit_line(x, y), _Lines.around_best(x, y)
    slopes, heights, bottom = lines.slopes, lines.heights, [best.weights[0], y.mean()]
    losses = (lines.residuals**2).mean(axis=-1)
    decimals = 3 if np.ptp(y) < 50 else 1
    least = least_squares.mean_square(best, x, y)
    texts = np.reshape(numerals.numbers(losses.ravel().tolist(), decimals), losses.shape)
    readouts = [
        Readout(
            "loss", "Loss: the squares' average area", Moving(texts, _BOTH), None, PURPLE, True
        ),
        Readout("least_loss", "The least possible", number(least, decimals), None, GREEN, True),
        lines.readout(),
    ]
    corners = np.stack(np.meshgrid(slopes[[0, -1]], heights[[0, -1]], indexing="ij"), axis=-1)
    bowl = Panel(
        "The loss of every line",
        (slopes[0], slopes[-1]),
        (heights[0], heights[-1]),
        [
            Points([bottom], 0, [GREEN], ["cross"], size=8, opacity=1, name="best"),
            Points(Moving(corners[:, :, None], _BOTH), 0, [PURPLE], size=8, opacity=1),
        ],
        [plotly_traces.contours(slopes[::2], heights[::2], np.sqrt(losses[::2, ::2].T))],
        x_label="Slope",
        y_label="Height at the average x",
        name="bowl",
    )
    u, fitted = lines.stretch * x, lines.fitted
    # The large squares of a line that is too flat open towards the middle, and so stay in view.
    sides = np.where((x - x.mean()) * (y - y.mean()) > 0, -1, 1)
    squares = Paths(
        Moving(rectangles(u, u + sides * (y - fitted), y, fitted), _BOTH),
        PURPLE,
        width=0 if len(x) > 100 else 1,
        fill=1.3 / len(x) ** 0.7,
    )
    theta = [best.weights[0] / lines.stretch, -1, best.bias]
    answer = Line(theta, GREEN, 2.5, dashed=True, name="best")
    key = Key("least squares", GREEN, "dashes", name="best")
    pictures = Row([_plane(lines, names, [squares], [answer], key), bowl], sizes=(5, 3))
    return Animation(
        "A movable line with each residual drawn as a square, beside the mean square of every line",
        Column([Stats(readouts), pictures, *_solutions(x, y)]),
        [
            replace(axis, stops=[(f"Best {axis.key}", value)])
            for axis, value in zip(lines.axes(), bottom, strict=True)
        ],
    )


def _plane(
    lines: _Lines, names: tuple[str, str], under: Sequence[Mark], over: Sequence[Mark], key: Key
) -> Panel:
    """The points between the marks `under` and `over`, and the student's line with its knobs."""
    x, y, slopes, heights, stretch = lines.x, lines.y, lines.slopes, lines.heights, lines.stretch
    u, centre = stretch * x, stretch * x.mean()
    tilt, height = np.meshgrid(slopes[[0, -1]] / stretch, heights[[0, -1]], indexing="ij")
    theta = np.stack([tilt, -np.ones_like(tilt), height - tilt * centre], axis=-1)
    arm = 0.6 * (u.max() - centre)
    tips = heights[[0, -1], None] + slopes / stretch * arm
    marks = [
        *under,
        Points(np.column_stack([u, y]), 0, size=cloud_plane.point_size(4 * len(x)), opacity=1),
        *over,
        Line(Moving(theta, _BOTH), PURPLE),
    ]
    tilting = Moving(np.stack([np.full_like(tips, centre + arm), tips], -1), (1,))
    lifting = np.column_stack([np.full_like(heights, centre), heights])
    step = 5 if np.ptp(x) > 15 else 2
    ticks = np.arange(x.min() // step - 3, x.max() // step + 4) * step
    return Panel(
        "",
        span(u),
        span(y, margin=0.12),
        marks,
        handles=[
            Scrub(tilting, 0, label="tilt", name="slope"),
            Scrub(lifting, 1, label="lift", name="height"),
        ],
        legend=[Key("your line", PURPLE), key],
        x_label=names[0],
        y_label=names[1],
        aspect="grow",
        x_ticks=[(stretch * tick, number(tick, 0)) for tick in ticks],
        name="plane",
    )


def _solutions(x: np.ndarray, y: np.ndarray) -> list[Caption]:
    (slope,), bias = (best := least_squares.fit_line(x, y)).weights, best.bias
    ratio = (
        f"Best slope β₁ = covariance / variance = {number(slope * x.var())} / {number(x.var())} = "
        f"{number(slope)},  with bias β₀ = {number(bias)}"
    )
    normal = (
        f"β₁ and β₀ solve the normal equations  {number(np.mean(x * x))} β₁ {term(x.mean())} β₀ = "
        f"{number(np.mean(x * y))}  and  {number(x.mean())} β₁ + β₀ = {number(y.mean())}"
    )
    return [Caption("solution", ratio, "formula"), Caption("normal_equations", normal, "formula")]


def pull_scene(pull: Pull) -> Animation:
    """Least squares and logistic regression side by side, as a group of points moves away."""
    cloud, distances = pull.cloud, pull.distances
    ends = cloud.X + distances[[0, -1], None, None] * pull.moves
    panels, readouts, curves = [], [], []
    for name, label, color, thetas in (
        ("squares", "Least squares", RED, pull.squares),
        ("logistic", "Logistic regression", GREEN, pull.logistic),
    ):
        wrong = ((thetas[:, :2] @ cloud.X.T + thetas[:, 2:] >= 0) != cloud.y) & ~cloud.train
        marks: list[Mark] = [
            cloud_plane.cloud_points(cloud, xy=Moving(ends), ringed=Moving(wrong), size=3.2),
            Line(thetas[0], MUTED, 2, dashed=True),
            Line(Moving(thetas), color),
        ]
        track = ends[:, pull.moves.any(axis=1)].mean(axis=1)
        panels.append(
            cloud_plane.plane(
                label,
                cloud,
                marks,
                x=span(ends[..., 0]),
                y=span(ends[..., 1]),
                handles=[Scrub(np.linspace(track[0], track[1], len(distances)), label="drag")],
                legend=[Key("at the start", MUTED, "dashes"), Key("test mistake", INK, "ring")],
                name=name,
            )
        )
        accuracies = pull.accuracies(thetas)
        texts = Moving(numerals.percents(accuracies))
        readouts.append(Readout(f"{name}_accuracy", label, texts, "test accuracy", color, True))
        curves.append((100 * accuracies, color))
    chart = Panel(
        "Test accuracy",
        (distances[0], distances[-1]),
        span(*(values for values, _ in curves), margin=0.15),
        traces=[plotly_traces.curve(distances, values, color) for values, color in curves],
        handles=[Scrub(distances, color=INK, bold=False)],
        x_label="Distance moved",
        y_label="Correct (%)",
    )
    side = Column([Stats(readouts, columns=2), chart, *_rare_class_note(pull)])
    return Animation(
        "Points of one class move far away, and both boundaries are fitted again",
        Row([Column(panels), side], sizes=(3, 2)),
        [Axis("distance", "Distance", distances, numerals.numbers(distances), seconds=6)],
    )


def _rare_class_note(pull: Pull) -> list[Caption]:
    """Says why the least-squares line may start outside the picture."""
    (X, y), theta = pull.cloud.training, pull.squares[0]
    if (X[y == 1] @ theta[:2] + theta[2] >= 0).any():
        return []
    note = (
        f"Only {y.sum():,} of the {len(y):,} training points are ▲. At the start, least squares "
        "scores all of them below 0.5, so its line may lie outside the picture. Calling every "
        f"point ● already gets {1 - y.mean():.0%} of the training points right."
    )
    return [Caption("rare_class", note)]


def solver_scene(comparison: Comparison) -> Animation:
    """The error of each solver against the condition number."""
    powers = np.log10(comparison.conditions)
    readouts, traces, places = [], [], []
    for name, (label, color) in _SOLVERS.items():
        errors = comparison.errors(name)
        texts = ["singular" if np.isnan(e) else f"{e:.1e}".replace("-", "−") for e in errors]
        answers = [
            "no answer" if np.isnan(a) else f"β = ({number(a, 3)}, {number(b, 3)})"
            for a, b in comparison.weights[name]
        ]
        readouts.append(Readout(name, f"{label}: error", Moving(texts), Moving(answers), color))
        heights = np.log10(np.maximum(errors, _ROUNDING))
        traces.append(plotly_traces.curve(powers, heights, color, dashed=name == "svd"))
        places.append(np.column_stack([powers, heights]))
    colors = [color for _, color in _SOLVERS.values()]
    chart = Panel(
        "The error of the weights β, as a share of their size",
        (powers[0], powers[-1]),
        (-17.5, 3),
        [Points(Moving(np.stack(places, axis=1)), [0, 1, 2], colors, size=7, opacity=1)],
        traces,
        [Scrub(powers, color=INK, bold=False)],
        [Key(label, color) for label, color in _SOLVERS.values()],
        x_label="Condition number",
        x_ticks=[(n, numerals.power(10, n)) for n in range(0, 17, 4)],
        y_ticks=[(n, numerals.power(10, n)) for n in range(-16, 3, 4)],
    )
    reach = span(comparison.designs, -comparison.designs)
    columns = Panel(
        "Each dot is one example",
        reach,
        reach,
        [Points(Moving(comparison.designs), 0, [PURPLE], size=5)],
        x_label="Feature 1",
        y_label="Feature 2",
        aspect="grow",
        name="features",
    )
    remarks = np.select(
        [~(comparison.errors("svd") < 0.1), ~(comparison.errors("inverse") < 0.01)],
        [
            "To the computer, the two features are now the same: the problem is singular. Many "
            "weights fit equally well, and SVD picks the smallest.",
            "The explicit inverse loses digits twice as fast as QR and SVD, and has few or none "
            "left.",
        ],
        "The true weights are β = (1, 2), and every error comes from rounding. An error of 1e−16 "
        "is in the 16th digit.",
    )
    texts = [
        f"{float(f'{kappa:.2g}'):,g}" if kappa < 5e5 else f"{kappa:.1e}"
        for kappa in comparison.conditions
    ]
    return Animation(
        "As two features become alike, the explicit inverse loses digits twice as fast as QR",
        Column(
            [Stats(readouts), Row([columns, chart], (2, 3)), Caption("remark", Moving(remarks))]
        ),
        [Axis("digits", "Condition number", powers.round(6), texts, ease=1.6)],
    )
