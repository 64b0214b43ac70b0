"""Two steps between a table and its scores: scaling the columns, and cross-validation."""

from collections.abc import Sequence

import numpy as np

from mlviz.drawing import numerals
from mlviz.drawing.marks import Moving, Points
from mlviz.drawing.palette import MUTED, RED
from mlviz.drawing.pieces import cloud_plane
from mlviz.drawing.views import Column, Key, Readout, Row, Stats, Table, span
from mlviz.figures.animation import Animation, Axis
from mlviz.figures.tables import short_keys
from mlviz.maths.clouds import Cloud
from mlviz.maths.table_models import Score


def scaling_scene(
    wines: Cloud, listed: Sequence[int], stretches: np.ndarray, unlike: np.ndarray
) -> Animation:
    """`unlike` (stretches, wines) marks those whose nearest neighbour is of another class."""
    rows, count = list(listed), len(wines.y)
    numbers = [[f"{value:g}" for value in row] for row in wines.X[rows]]
    table = Table(
        f"{len(rows)} of the {count} wines",
        [f"Wine {row + 1}" for row in rows],
        [*wines.feature_names, "Grape"],
        np.column_stack([numbers, np.array(wines.class_names)[wines.y[rows]]]),
        name="table",
    )
    centred = wines.X - [0, wines.X[:, 1].mean()]
    ends = np.stack([centred * [1, stretch] for stretch in stretches[[0, -1]]])
    plane = cloud_plane.plane(
        "",
        wines,
        [Points(Moving(ends), wines.y, size=4.5, ringed=Moving(unlike), ring_color=RED)],
        y=span(ends[..., 1]),
        y_ticks=[],
        aspect="box",
        legend=[*short_keys(wines), Key("unlike its neighbour", RED, "ring")],
    )
    texts = Moving([f"{total} of {count}" for total in unlike.sum(axis=1)])
    misled = Readout("unlike", "Nearest neighbour has another grape", texts, color=RED, lead=True)
    return Animation(
        "A column of small numbers is stretched, until it counts as much as one of large numbers",
        Row([table, Column([Stats([misled]), plane])], sizes=(4, 5)),
        [Axis("stretch", "Stretch", stretches, [f"× {s:.0f}" for s in stretches], seconds=6)],
    )


def folds_scene(cloud: Cloud, fold_of: np.ndarray, score: Score) -> Animation:
    """Each fold takes its turn as the test set. `fold_of` counts from 0."""
    folds = np.arange(len(score.folds))
    held = fold_of == folds[:, None]
    wrong = held & (score.predicted != cloud.y)
    points = cloud_plane.cloud_points(
        cloud, hollow=Moving(held), dimmed=Moving(~held), ringed=Moving(wrong), ring_color=RED
    )
    keys = [Key("test row", MUTED, "circle", hollow=True), Key("mistake", RED, "ring")]
    titles = Moving([f"Fold {fold + 1} is the test set" for fold in folds])
    plane = cloud_plane.plane(titles, cloud, [points], legend=[*short_keys(cloud), *keys])
    sizes, errors = held.sum(axis=1), wrong.sum(axis=1)
    right = [f"{size - missed} of {size}" for size, missed in zip(sizes, errors, strict=True)]
    results = np.column_stack([right, numerals.percents(score.folds)])
    table = Table(
        "The linear model's tests",
        [f"Fold {fold + 1}" for fold in folds],
        ["Right", "Accuracy"],
        Moving(np.where((folds <= folds[:, None])[..., None], results, "…")),
        shade=Moving(np.repeat(0.6 * np.eye(len(folds))[..., None], 2, axis=-1), jump=True),
        name="results",
    )
    averages = Moving(numerals.percents(score.folds.cumsum() / (folds + 1)))
    average = Readout("average", "Average accuracy so far", averages, lead=True)
    return Animation(
        "Each fold of the rows takes a turn at testing a model that was trained on the others",
        Row([plane, Column([Stats([average]), table], sizes=(0, 1))], sizes=(3, 2)),
        [Axis("fold", "Fold", folds + 1, seconds=7, smooth=False)],
    )
