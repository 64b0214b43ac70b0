"""A threshold with everything that depends on it."""

from collections.abc import Callable

import numpy as np
from scipy.special import logit

from mlviz.drawing import numerals, plotly_traces
from mlviz.drawing.handles import Scrub
from mlviz.drawing.marks import Field, Labels, Line, Mark, Moving, Points, Ramp
from mlviz.drawing.palette import BLUE, INK, MUTED, ORANGE, PROBABILITY, PURPLE, RED
from mlviz.drawing.pieces import cloud_plane, outcomes
from mlviz.drawing.views import Caption, Column, Key, Panel, Readout, Row, Stats, Table, View, span
from mlviz.figures.animation import Animation, Axis
from mlviz.maths.metrics import Confusion
from mlviz.maths.scored import Plane, Scored, Sweep

__all__ = ["threshold_scene"]

_MOST_DRAWN = 800  # of each class
_MOST_CURVE_POINTS = 600
_BINS = 40
_LOG_FLOOR = 1e-7
_SIDES = (PROBABILITY[0], PROBABILITY[-1])

# Each metric's label, and its fraction with the counts filled in.
_METRICS: dict[str, tuple[str, Callable[[Confusion], str]]] = {
    "recall": ("Recall = TP / P", lambda c: f"{c.tp} / {c.tp + c.fn}"),
    "precision": ("Precision = TP / (TP + FP)", lambda c: f"{c.tp} / {c.tp + c.fp}"),
    "accuracy": ("Accuracy", lambda c: f"{c.tp + c.tn} / {c.tp + c.fp + c.fn + c.tn}"),
    "f1": ("F1", lambda c: f"{2 * c.tp} / {2 * c.tp + c.fp + c.fn}"),
    "specificity": ("Specificity = TN / N", lambda c: f"{c.tn} / {c.tn + c.fp}"),
    "balanced_accuracy": (
        "Balanced accuracy",
        lambda c: f"({c.recall:.2f} + {c.specificity:.2f}) / 2".replace("nan", "?"),
    ),
    "false_positive_rate": ("False positive rate = FP / N", lambda c: f"{c.fp} / {c.tn + c.fp}"),
    "false_negative_rate": ("False negative rate = FN / P", lambda c: f"{c.fn} / {c.tp + c.fn}"),
}


def threshold_scene(sweep: Sweep) -> Animation:
    """The boundary, the histogram, both curves, the confusion matrix and eight metrics."""
    scored, thresholds = sweep.scored, sweep.thresholds
    readouts = [_metric(sweep, name) for name in _METRICS]
    title = f"{len(scored.y):,} points; positive is {scored.class_names[1]}"
    matrix = outcomes.table(sweep, title)
    plots: list[View] = [_points_panel(sweep), _histogram(sweep)]
    if scored.is_rare:
        plots.append(_against_always_negative(sweep))
    pictures = Row(
        [
            Column(plots, sizes=(3, 2, 0)[: len(plots)]),
            Column([_roc(sweep), _precision_recall(sweep)]),
            Column([Stats(readouts[:2]), matrix, Stats(readouts[2:], columns=2)], sizes=(0, 1, 0)),
        ],
        sizes=(39, 24, 37),
    )
    start = 0.5 if scored.are_probabilities else float(np.median(scored.scores))
    texts = [_threshold_text(threshold) for threshold in thresholds.tolist()]
    axis = Axis(
        "threshold",
        "Threshold",
        thresholds,
        texts,
        start,
        smooth=False,
        stops=list(sweep.goals.items()),
    )
    description = "A threshold on a model's scores trades false positives against false negatives"
    return Animation(description, Column([pictures, _rule(sweep, texts)]), [axis])


def _threshold_text(threshold: float) -> str:
    return np.format_float_positional(threshold, min_digits=2).replace("-", "−")


def _series(sweep: Sweep, name: str) -> np.ndarray:
    return np.array([getattr(count, name) for count in sweep.counts])


def _metric(sweep: Sweep, name: str) -> Readout:
    (label, fraction), lead = _METRICS[name], name in ("recall", "precision")
    values = Moving(numerals.percents(_series(sweep, name)))
    fractions = Moving([fraction(count) for count in sweep.counts])
    return Readout(name, label, values, fractions, PURPLE if lead else None, lead)


def _against_always_negative(sweep: Sweep) -> Table:
    names, positives = ("accuracy", "recall", "f1"), int(sweep.scored.y.sum())
    never = Confusion(tp=0, fp=0, fn=positives, tn=len(sweep.scored.y) - positives)
    cells = [
        [
            [numerals.percent(getattr(c, name), 2 if name == "accuracy" else 1) for name in names]
            for c in (count, never)
        ]
        for count in sweep.counts
    ]
    return Table(
        "",
        ("This model", "Always negative"),
        ("Accuracy", "Recall", "F1"),
        Moving(cells),
        names=[[f"{who}_{name}" for name in names] for who in ("model", "negative")],
    )


def _logits(thresholds: np.ndarray) -> np.ndarray:
    """Kept finite, as far out as a probability in floating point can tell."""
    return logit(np.clip(thresholds, 1e-300, 1 - 1e-16))


def _rule(sweep: Sweep, texts: list[str]) -> Caption:
    plane, (price_fp, price_fn) = sweep.scored.plane, sweep.prices
    rules = [f"Positive when score ≥ {text}" for text in texts]
    if plane is not None and plane.model is not None:
        cuts = numerals.numbers(logit(np.minimum(sweep.thresholds, 1)))
        rules = [
            f"Positive when σ(z) ≥ {t}, that is z ≥ {z}" for t, z in zip(texts, cuts, strict=True)
        ]
    lines = [
        f"{rule}      Cost = {price_fp:g} × {c.fp} FP + {price_fn:g} × {c.fn} FN"
        f" = {price_fp * c.fp + price_fn * c.fn:,.0f}"
        for rule, c in zip(rules, sweep.counts, strict=True)
    ]
    return Caption("formula", Moving(lines), "formula")


def _drawn_rows(y: np.ndarray) -> np.ndarray:
    """An even sample of each class, positives last so that they lie on top."""
    classes = (np.flatnonzero(y == label) for label in (0, 1))
    return np.concatenate([_thinned(rows, _MOST_DRAWN) for rows in classes])


def _thinned(values: np.ndarray, most: int) -> np.ndarray:
    return values[np.linspace(0, len(values) - 1, min(most, len(values))).round().astype(int)]


def _points_panel(sweep: Sweep) -> Panel:
    scored, rows = sweep.scored, _drawn_rows(sweep.scored.y)
    plane = scored.plane or Plane(
        np.column_stack([scored.scores, np.arange(len(scored.y))]), ("Score", "Row")
    )
    xy, y = plane.xy[rows], scored.y[rows]
    cells = outcomes.cells(sweep, rows)
    wrong = Moving(outcomes.are_mistakes(cells))
    size = cloud_plane.point_size(2 * len(y)) - 0.4
    points = Points(xy, y, size=size, ringed=wrong, ring_color=RED, cells=Moving(cells))
    box = plane.extent or (*span(xy[:, 0]), *span(xy[:, 1]))
    marks: list[Mark]
    if plane.grid is not None:
        level = Moving(sweep.thresholds)
        sides = Moving(sweep.thresholds[:, None] + [-1e-6, 0])
        marks = [Field(plane.grid, box, _SIDES, sides, level=level, level_color=PURPLE), points]
    else:
        cuts = sweep.thresholds if plane.model is None else _logits(sweep.thresholds)
        theta = np.array([1.0, 0, 0]) if plane.model is None else plane.model.theta
        boundary = Moving(theta - np.outer(cuts, [0, 0, 1]))
        marks = [Ramp(boundary, (-1e-9, 1e-9), [0, 1], _SIDES), points, Line(boundary, PURPLE)]
    return Panel(
        f"Only {len(y):,} drawn" if len(y) < len(scored.y) else "",
        box[:2],
        box[2:],
        marks,
        legend=[*cloud_plane.class_keys(scored.class_names), Key("Mistake", RED, "ring")],
        x_label=plane.names[0],
        y_label=plane.names[1],
        aspect="grow" if plane.names == ("x₁", "x₂") and plane.grid is None else "free",
        name="plane",
    )


def _bin_edges(scored: Scored, thresholds: np.ndarray) -> np.ndarray:
    if not scored.are_probabilities:
        return np.linspace(thresholds[0], thresholds[-1], _BINS + 1)
    return (
        np.geomspace(_LOG_FLOOR, 1, _BINS + 1) if scored.is_rare else np.linspace(0, 1, _BINS + 1)
    )


def _histogram(sweep: Sweep) -> Panel:
    """Positives stand up and negatives hang down, so the threshold cuts out the four outcomes."""
    scored = sweep.scored
    edges = _bin_edges(scored, sweep.thresholds)
    logarithmic = scored.is_rare and scored.are_probabilities
    traces, tallest = [], 0.0
    for label, sign, color in ((0, -1, BLUE), (1, 1, ORANGE)):
        scores = np.clip(scored.scores[scored.y == label], edges[0], edges[-1])
        shares = np.histogram(scores, edges)[0] / max(1, len(scores))
        # Heights follow the square root, or the few mistakes would be too low to see.
        heights, tallest = sign * np.sqrt([*shares, 0]), max(tallest, np.sqrt(shares.max()))
        traces.append(plotly_traces.curve(edges, heights, color, width=1.5, fill=0.55, shape="hv"))
    track = np.clip(sweep.thresholds, edges[0], edges[-1])
    corners = Moving([[[t, 0.8 * tallest], [t, -0.8 * tallest]] for t in track])
    ticks = [(s * np.sqrt(share), f"{share:.0%}") for s in (-1, 1) for share in (0.05, 0.25, 1)]
    return Panel(
        "Scores, as shares of each class",
        (edges[0], edges[-1] * (4 if logarithmic else 1)),
        (-1.08 * tallest, 1.08 * tallest),
        [
            Labels(corners, ["FN", "TN"], align="right", shift=(-9, 0), name="initials"),
            Labels(corners, ["TP", "FP"], align="left", shift=(9, 0), name="initials"),
        ],
        traces,
        [Scrub(track)],
        x_label="Score",
        y_label="Share",
        log_x=logarithmic,
        y_ticks=[(0, "0"), *ticks],
        name="scores",
    )


def _curve_panel(
    title: str,
    sweep: Sweep,
    x: tuple[str, str],
    y: tuple[str, str],
    chance: list[float],
    shape: plotly_traces.Shape,
) -> Panel:
    """`x` and `y` each give a metric's name and its label."""
    corners = np.column_stack([getattr(sweep.curve, name) for name, _ in (x, y)])
    if len(corners) > _MOST_CURVE_POINTS:
        # Keep a corner only where the curve has moved by a visible amount.
        cells = np.floor(np.nan_to_num(corners) * _MOST_CURVE_POINTS / 2)
        corners = corners[np.append(True, np.diff(cells, axis=0).any(axis=1))]
    ticks = [(0, "0"), (0.5, "0.5"), (1, "1")]
    return Panel(
        title,
        (-0.04, 1.04),
        (-0.04, 1.04),
        traces=[
            plotly_traces.curve([0, 1], chance, MUTED, width=1.5, dashed=True),
            plotly_traces.curve(corners[:, 0], corners[:, 1], INK, width=2.5, shape=shape),
        ],
        handles=[Scrub(np.column_stack([_series(sweep, name) for name, _ in (x, y)]))],
        x_label=x[1],
        y_label=y[1],
        x_ticks=ticks,
        y_ticks=ticks,
        name=f"{y[0]}_curve",
    )


def _roc(sweep: Sweep) -> Panel:
    title = f"ROC curve, AUC {numerals.number(sweep.auc, 3)}"
    rate = ("false_positive_rate", "False positive rate")
    return _curve_panel(title, sweep, rate, ("recall", "Recall"), [0, 1], "linear")


def _precision_recall(sweep: Sweep) -> Panel:
    share = float(sweep.scored.y.mean())
    axes = ("recall", "Recall"), ("precision", "Precision")
    return _curve_panel("Precision and recall", sweep, *axes, [share, share], "vh")
