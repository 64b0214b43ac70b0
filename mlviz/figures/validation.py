"""Which points teach a model and which judge it: one split, many folds, and flawed data."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from mlviz.drawing import numerals
from mlviz.drawing.handles import Scrub
from mlviz.drawing.marks import Labels, Line, Mark, Moving, Paths, Points
from mlviz.drawing.palette import GREEN, MUTED, PURPLE, RED, faded
from mlviz.drawing.pieces import boundary, cloud_plane
from mlviz.drawing.views import Caption, Column, Key, Panel, Readout, Row, Stats, View
from mlviz.figures.animation import Animation, Axis
from mlviz.maths.chart import chart
from mlviz.maths.clouds import Cloud
from mlviz.maths.data_quality import UNUSED, Contest
from mlviz.maths.generalization import Folds

__all__ = ["contest_scene", "folds_scene", "split_scene"]

_PARTS = (
    ("Training", "fits a model", MUTED),
    ("Validation", "chooses one", PURPLE),
    ("Test", "judges it", GREEN),
)
# For each flaw: the axis's key, label and unit, where it opens, and the curve's title.
_FLAWS = {
    "scarce": ("rows", "Training points", "", 16, "Learning curve"),
    "mislabelled": ("wrong", "Wrong labels", "%", 40, "Accuracy"),
    "partial": ("covered", "Width seen", "%", 50, "Accuracy"),
}


def split_scene(cloud: Cloud, parts: np.ndarray, percents: Sequence[int]) -> Animation:
    """`parts[i, j]` deals the points with `percents[i]` for validation, `percents[j]` for test."""
    flat, both = chart(cloud), (0, 1)
    counts = (parts[..., None] == np.arange(3)).sum(axis=2)
    shares = counts / len(cloud.y)
    ends = shares.cumsum(axis=-1)
    x = np.stack([ends - shares, ends, ends, ends - shares], axis=-1)
    blocks = np.stack(np.broadcast_arrays(x, [0, 0, 1, 1]), axis=-1)
    middles = np.stack(np.broadcast_arrays(ends - shares / 2, 0.78), axis=-1)
    colors = [color for _, _, color in _PARTS]
    marks: list[Mark] = [
        Paths(Moving(blocks, both), colors, np.arange(3), width=0, fill=0.45),
        Labels(Moving(middles, both), Moving(np.vectorize("{:.0%}".format)(shares), both)),
    ]
    title = f"All {len(cloud.y):,} points, dealt at random into three sets"
    cuts = [
        Scrub(Moving(ends[..., 0].T, (1,)), 0, PURPLE),
        Scrub(Moving(ends[..., 1], (0,)), 1, GREEN),
    ]
    bar = Panel(title, (0, 1), (0, 1), marks, handles=cuts, axes=False)
    columns = []
    for part, (name, job, color) in enumerate(_PARTS):
        sizes = Moving(np.vectorize("{:,}".format)(counts[..., part]), both)
        points = boundary.points(flat, Moving(np.where(parts == part, cloud.y, -1), both))
        readout = Readout(f"{name.lower()}_points", f"{name}: {job}", sizes, "points", color)
        legend = cloud_plane.class_keys(cloud.class_names)
        plane = boundary.panel("", flat, [points], legend=legend, aspect="grow")
        columns.append(Column([Stats([readout]), plane]))
    doubts = np.vectorize(_doubt)(counts[..., 2])
    views: list[View] = [bar, Row(columns), Caption("doubt", Moving(doubts, both), "formula")]
    views += boundary.remarks(flat)
    texts = [f"{percent}%" for percent in percents]
    return Animation(
        "The points are dealt into a training, a validation and a test set",
        Column(views, sizes=(1, 5, 0, 0)[: len(views)]),
        [
            Axis("validation", "Validation", percents, texts, start=10, seconds=4, smooth=False),
            Axis("test", "Test", percents, texts, start=20, seconds=4, smooth=False),
        ],
    )


def folds_scene(folds: Folds) -> Animation:
    """Round by round: who is held out, the boundary without them, and the score on them."""
    cloud, flat, held, pool = folds.split.cloud, folds.chart, folds.held_out, ~folds.split.test
    rounds, deviation = np.arange(1, len(held) + 1), folds.variance**0.5
    points = boundary.points(
        flat,
        np.where(pool, cloud.y, -1),
        dimmed=Moving(~held),
        ringed=Moving(held & ((folds.scores >= 0.5) != cloud.y)),
        ring_color=RED,
    )
    legend = [*cloud_plane.class_keys(cloud.class_names), Key("mistake", RED, "ring")]
    fine = folds.model in boundary.SMOOTH_MODELS
    marks: list[Mark] = [points, boundary.shading(flat, folds.fields, fine=fine)]
    plane = boundary.panel("Held-out points are bold", flat, marks, legend=legend, name="plane")

    # In order of the first round that holds a point out, k folds make a staircase.
    order = np.argsort(np.where(held.any(axis=0), held.argmax(axis=0), len(held))[pool])
    outline = np.array([[0, -0.5], [1, -0.5], [1, 0.5], [0, 0.5], [0, -0.5]])
    stripes = Paths(_runs(held[:, pool][:, order]), PURPLE, width=0, fill=0.75)
    dealing = Panel(
        f"The {pool.sum():,} points outside the test set",
        (-0.01, 1.01),
        (len(held) + 0.6, 0.4),
        [stripes, Paths(Moving(outline + rounds[:, None, None] * [0, 1]), width=2.5)],
        legend=[Key("held out", PURPLE, "square")],
        y_label="Round",
        name="turns",
        x_ticks=[],
        y_ticks=[(float(r), str(r)) for r in rounds[:: -(-len(held) // 5)]],
    )
    low, high, right = folds.mean - deviation, folds.mean + deviation, len(held) + 0.5
    dots = np.column_stack([rounds, folds.accuracies])
    band = [[0, low], [right, low], [right, high], [0, high]]
    scores = Panel(
        "Accuracy",
        (0.5, right),
        marks=[
            Paths(band, GREEN, width=0, fill=0.14, name="band"),
            Line([0, 1, -folds.mean], GREEN, 2.5),
            Points(dots, 0, [PURPLE], size=7, dimmed=Moving(rounds > rounds[:, None])),
        ],
        handles=[Scrub(rounds, bold=False)],
        legend=[
            Key("mean", GREEN),
            Key("± standard deviation", faded(GREEN, 0.3), "square", name="band"),
        ],
        name="scores",
        x_label="Round",
        x_ticks=[(float(r), str(r)) for r in rounds],
        **boundary.percent_axis(folds.accuracies, np.clip([low, high], 0, 1)),
    )
    readouts = [
        Readout(
            "accuracy",
            "This round's accuracy",
            Moving(numerals.percents(folds.accuracies)),
            None,
            PURPLE,
        ),
        Readout("mean", f"Mean of {len(held)} rounds", numerals.percent(folds.mean), color=GREEN),
        Readout("variance", "Variance", numerals.number(folds.variance, 5)),
        Readout("deviation", "Standard deviation", numerals.percent(deviation)),
        Readout("unchecked", "Points never held out", f"{(pool & ~held.any(axis=0)).sum():,}"),
    ]
    pictures = Row([plane, Column([dealing, scores], sizes=(4, 5))], sizes=(6, 5))
    return Animation(
        "Cross-validation holds out other points in each round, and averages the scores",
        Column([Stats(readouts), pictures, *boundary.remarks(flat)]),
        [Axis("round", "Round", rounds, seconds=min(1.4 * len(held), 12), smooth=False)],
    )


def contest_scene(contest: Contest) -> Animation:
    """Both boundaries over the points that taught them, and the strong model's accuracy."""
    simple, labels = contest.simple, contest.labels
    cloud, flat, target = simple.cloud, simple.chart, simple.test_accuracy[0]
    key, label, unit, start, title = _FLAWS[contest.flaw]
    texts = [f"{amount:,}{unit}" for amount in contest.amounts]
    sound: list[Mark] = [
        boundary.points(flat, np.where(cloud.train, cloud.y, UNUSED), size=3),
        boundary.shading(flat, simple.fields[0], fine=True),
    ]
    sizes = np.interp((labels != UNUSED).sum(axis=1), [20, 300], [6, 3])
    flawed: list[Mark] = [
        boundary.points(flat, Moving(labels), size=Moving(sizes)),
        boundary.shading(flat, contest.fields, fine=True),
    ]
    series = [
        ("on its training points", MUTED, contest.training_accuracy),
        ("on new points", PURPLE, contest.accuracy),
    ]
    rival: list[Mark] = [Line([0, 1, -target], GREEN, 2.5, dashed=True, name="rival")]
    keys = [Key("the simple model", GREEN, "dashes", name="rival")]
    curves = boundary.curves(title, series, texts, label, rival, also=[target], keys=keys)
    curves = replace(curves, name="curve")
    leaders = np.array(["Simple", "A tie", "Flexible"])
    winners = leaders[np.sign(contest.accuracy - target).astype(int) + 1]
    strong = Moving(numerals.percents(contest.accuracy))
    readouts = [
        Readout("simple", "Simple model's accuracy", numerals.percent(target), color=GREEN),
        Readout("strong", "Flexible model's accuracy", strong, color=PURPLE),
        Readout("winner", f"Winner on {(~cloud.train).sum():,} new points", Moving(winners)),
    ]
    pictures = [
        boundary.panel("A simple model, given all the good data", flat, sound, axes=False),
        boundary.panel(
            "A flexible model, given only these points", flat, flawed, axes=False, name="flexible"
        ),
    ]
    views: list[View] = [Stats(readouts), Row(pictures), curves, *boundary.remarks(flat)]
    return Animation(
        "A simple model with good data is compared with a flexible model with flawed data",
        Column(views, sizes=(0, 6, 5, 0)[: len(views)]),
        [Axis(key, label, contest.amounts, texts, start=start, smooth=False)],
    )


def _runs(held: np.ndarray) -> np.ndarray:
    """A rectangle for each run of held-out points, in rows numbered from 1."""
    rows, places = np.nonzero(np.diff(np.pad(held, [(0, 0), (1, 1)])))
    x = places.reshape(-1, 2)[:, [0, 1, 1, 0]] / held.shape[1]
    return np.stack([x, rows[::2, None] + np.array([0.55, 0.55, 1.45, 1.45])], axis=-1)


def _doubt(count: int) -> str:
    return (
        f"With {count:,} test points, luck typically moves an accuracy of 90% up or down by "
        f"√(0.9 × 0.1 / {count:,}) = {numerals.percent((0.09 / count) ** 0.5)}."
    )
