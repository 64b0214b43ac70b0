"""Residuals as squares, two classifiers under a pull, and three solvers near singularity."""

import numpy as np

from mlviz.drawing import numerals, plotly_traces
from mlviz.drawing.handles import Scrub
from mlviz.drawing.marks import Line, Mark, Moving, Paths, Points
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


def squares_scene(x: np.ndarray, y: np.ndarray, names: tuple[str, str] = ("x", "y")) -> Animation:
    """The line has two live axes: its slope, and its height at the mean of x."""
    best = least_squares.fit_line(x, y)
    reach = np.ptp(y) or 1.0
    slopes = best.weights[0] + _NOTCHES * reach / np.ptp(x) / 18
    heights = y.mean() + _NOTCHES * reach / 60
    residuals = y - heights[:, None] - slopes[:, None, None] * (x - x.mean())
    losses = (residuals**2).mean(axis=-1)
    decimals = 3 if reach < 50 else 1
    least = least_squares.mean_square(best, x, y)
    texts = np.reshape(numerals.numbers(losses.ravel().tolist(), decimals), losses.shape)
    intercepts = (heights - slopes[:, None] * x.mean()).tolist()
    lines = [
        [f"y = {slope} x {term(b)}" for b in row]
        for slope, row in zip(map(number, slopes), intercepts, strict=True)
    ]
    readouts = [
        Readout("loss", "Mean area of your squares", Moving(texts, (0, 1)), None, PURPLE, True),
        Readout("least_loss", "The least possible", number(least, decimals), None, GREEN, True),
        Readout("line", "Your line", Moving(lines, (0, 1))),
    ]
    corners = np.stack(np.meshgrid(slopes[[0, -1]], heights[[0, -1]], indexing="ij"), axis=-1)
    bowl = Panel(
        "The mean square of every line",
        (slopes[0], slopes[-1]),
        (heights[0], heights[-1]),
        [
            Points([[best.weights[0], y.mean()]], 0, [GREEN], ["cross"], size=8, opacity=1),
            Points(Moving(corners[:, :, None], (0, 1)), 0, [PURPLE], size=8, opacity=1),
        ],
        [plotly_traces.contours(slopes[::2], heights[::2], np.sqrt(losses[::2, ::2].T))],
        x_label="Slope β₁",
        y_label="Height at x̄",
    )
    pictures = Row([_squares(x, y, slopes, heights, names), bowl], sizes=(5, 3))
    axes = [
        Axis(key, label, values, numerals.numbers(values), values[start], 6, stops=[stop])
        for key, label, values, start, stop in (
            ("slope", "Slope", slopes, 16, ("Best slope", best.weights[0])),
            ("height", "Height", heights, 31, ("Best height", y.mean())),
        )
    ]
    return Animation(
        "A movable line with each residual drawn as a square, beside the mean square of every line",
        Column([Stats(readouts), pictures, *_solutions(x, y)]),
        axes,
    )


def _squares(
    x: np.ndarray, y: np.ndarray, slopes: np.ndarray, heights: np.ndarray, names: tuple[str, str]
) -> Panel:
    # x is stretched to the size of y, so that a square looks square whatever the units.
    stretch = 1.5 * (np.ptp(y) or 1.0) / np.ptp(x)
    u, centre = stretch * x, stretch * x.mean()
    tilt, height = np.meshgrid(slopes[[0, -1]] / stretch, heights[[0, -1]], indexing="ij")
    fitted = height[..., None] + tilt[..., None] * (u - centre)
    squares = rectangles(u, u + y - fitted, y, fitted)
    theta = np.stack([tilt, -np.ones_like(tilt), height - tilt * centre], axis=-1)
    arm = 0.6 * (u.max() - centre)
    tips = heights[[0, -1], None] + slopes / stretch * arm
    best = least_squares.fit_line(u, y)
    crowded = len(x) > 100
    marks: list[Mark] = [
        Paths(Moving(squares, (0, 1)), PURPLE, width=0 if crowded else 1, fill=1.3 / len(x) ** 0.7),
        Points(np.column_stack([u, y]), 0, size=cloud_plane.point_size(4 * len(x)), opacity=1),
        Line([best.weights[0], -1, best.bias], GREEN, 2.5, dashed=True),
        Line(Moving(theta, (0, 1)), PURPLE),
    ]
    handles = [
        Scrub(
            Moving(np.stack([np.full_like(tips, centre + arm), tips], -1), (1,)), 0, label="tilt"
        ),
        Scrub(np.column_stack([np.full_like(heights, centre), heights]), 1, label="lift"),
    ]
    step = 5 if np.ptp(x) > 15 else 2
    ticks = np.arange(x.min() // step - 3, x.max() // step + 4) * step
    return Panel(
        "",
        span(u),
        span(y, margin=0.12),
        marks,
        handles=handles,
        legend=[Key("your line", PURPLE), Key("least squares", GREEN, "dashes")],
        x_label=names[0],
        y_label=names[1],
        aspect="grow",
        x_ticks=[(stretch * tick, number(tick, 0)) for tick in ticks],
    )


def _solutions(x: np.ndarray, y: np.ndarray) -> list[Caption]:
    (slope,), bias = (best := least_squares.fit_line(x, y)).weights, best.bias
    ratio = (
        f"β₁ = Cov(X, Y) / Var(X) = {number(slope * x.var())} / {number(x.var())} = {number(slope)}"
        f"      β₀ = ȳ − β₁x̄ = {number(bias)}"
    )
    normal = (
        f"Normal equations:  {number(np.mean(x * x))} β₁ {term(x.mean())} β₀ = "
        f"{number(np.mean(x * y))}   and   {number(x.mean())} β₁ + β₀ = {number(y.mean())}"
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
                legend=[Key("at the start", MUTED, "dashes"), Key("test error", INK, "ring")],
            )
        )
        accuracies = pull.accuracies(thetas)
        texts = Moving(numerals.percents(accuracies))
        readouts.append(Readout(f"{name}_accuracy", label, texts, None, color, True))
        curves.append((100 * accuracies, color))
    chart = Panel(
        "Test accuracy",
        (distances[0], distances[-1]),
        span(*(values for values, _ in curves), margin=0.15),
        traces=[plotly_traces.curve(distances, values, color) for values, color in curves],
        handles=[Scrub(distances, color=INK, bold=False)],
        x_label="Distance",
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
        "Relative error of β",
        (powers[0], powers[-1]),
        (-17.5, 3),
        [Points(Moving(np.stack(places, axis=1)), [0, 1, 2], colors, size=7, opacity=1)],
        traces,
        [Scrub(powers, color=INK, bold=False)],
        [Key(label, color) for label, color in _SOLVERS.values()],
        x_label="Condition number κ",
        x_ticks=[(n, numerals.power(10, n)) for n in range(0, 17, 4)],
        y_ticks=[(n, numerals.power(10, n)) for n in range(-16, 3, 4)],
    )
    reach = span(comparison.designs, -comparison.designs)
    columns = Panel(
        "The rows of A",
        reach,
        reach,
        [Points(Moving(comparison.designs), 0, [PURPLE], size=5)],
        x_label="Column 1",
        y_label="Column 2",
        aspect="grow",
    )
    remarks = np.select(
        [~(comparison.errors("svd") < 0.1), ~(comparison.errors("inverse") < 0.01)],
        [
            "A is singular to 16 digits. SVD drops the lost direction and gives the shortest β.",
            "AᵀA has condition number κ², and is singular to 16 digits. QR and SVD never form it.",
        ],
        "The data have no noise and the true β is (1, 2), so every error comes from rounding.",
    )
    texts = [f"{kappa:.1e}" for kappa in comparison.conditions]
    return Animation(
        "As two columns become collinear, the explicit inverse loses digits twice as fast as QR",
        Column(
            [Stats(readouts), Row([columns, chart], (2, 3)), Caption("remark", Moving(remarks))]
        ),
        [Axis("digits", "Condition number", powers.round(6), texts, ease=1.6)],
    )
