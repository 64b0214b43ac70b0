"""Pictures of a table: its map, and how well models tell its classes apart."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from mlviz.drawing import numerals, plotly_traces
from mlviz.drawing.handles import Scrub
from mlviz.drawing.marks import Labels, Line, Mark, Moving, Paths, Points
from mlviz.drawing.palette import INK, MUTED, PURPLE, RED, class_color
from mlviz.drawing.pieces import cloud_plane
from mlviz.drawing.views import Caption, Column, Key, Panel, Readout, Row, Stats, View, span
from mlviz.figures import point_clouds
from mlviz.figures.animation import Animation, Axis
from mlviz.maths import table_models, tabular
from mlviz.maths.clouds import Cloud
from mlviz.maths.gap_sweep import GapSweep
from mlviz.maths.table_models import MODELS, Score
from mlviz.maths.tabular import Sample

__all__ = ["geometry_scene"]

_LONGEST_NAME = 28
_BAR = 0.17


def geometry_scene(rows: Sample, cloud: Cloud, scores: dict[str, Score]) -> Animation:
    """The map beside the scores. The live axis rings each model's mistakes in turn."""
    wrong = np.array(
        [np.zeros(len(rows.y), bool), *(s.predicted != rows.y for s in scores.values())]
    )
    titles = ["The rows, by their true class"] + [
        f"{name}: {count:,} of {len(rows.y):,} rows wrong"
        for name, count in zip(MODELS.values(), wrong[1:].sum(axis=1), strict=True)
    ]
    right = ~wrong & (np.arange(len(wrong)) > 0)[:, None]
    points = _points(cloud, ringed=Moving(wrong), dimmed=Moving(right), ring_color=RED)
    legend = [*short_keys(cloud), Key("mistake", RED, "ring", name="rings")]
    picture = cloud_plane.plane(Moving(titles), cloud, [points], legend=legend, zoom=True)
    readouts = [
        Readout(
            key,
            MODELS[key],
            numerals.percent(score.accuracy),
            f"± {100 * score.folds.std(ddof=1):.1f}; "
            f"balanced {numerals.percent(score.balanced, 0)}",
            PURPLE if key == table_models.best(scores) else None,
        )
        for key, score in scores.items()
    ]
    side = Column([_bars(scores), Stats(readouts, columns=2)])
    verdict = Caption("verdict", table_models.verdict(rows, scores), "formula")
    texts = ["none", "baseline", "linear", "neighbours", "forest"]
    return Animation(
        "The table's rows in a plane, beside the cross-validated accuracy of three models",
        Column([verdict, Row([picture, side], sizes=(3, 2))]),
        [Axis("mistakes", "Mistakes", range(len(texts)), texts, seconds=8, smooth=False)],
    )


def _bars(scores: dict[str, Score]) -> Panel:
    count, folds = len(scores), len(scores["baseline"].folds)
    heights = -np.arange(count, dtype=float)
    bars = _outlines([100 * score.accuracy for score in scores.values()], _BAR)
    chosen = np.eye(count + 1, count, -1, dtype=np.int8)
    chosen[0, 1:] = 1
    dots = [(100 * a, y) for s, y in zip(scores.values(), heights, strict=True) for a in s.folds]
    marks: list[Mark] = [
        Paths(bars, (MUTED, PURPLE), Moving(chosen), width=1.5, fill=0.35),
        Line(np.array([1, 0, -100 * scores["baseline"].accuracy]), MUTED, 2, dashed=True),
        Points(np.array(dots), colors=(INK,), size=3),
        Labels(
            np.column_stack([np.zeros(count), heights + _BAR]),
            list(MODELS.values()),
            align="left",
            shift=(3, 11),
        ),
    ]
    return Panel(
        f"Accuracy in {folds} folds, with all features",
        (0, 104),
        (0.65 - count, 0.65),
        marks,
        legend=[Key("one fold", INK, "circle")],
        x_ticks=[(share, f"{share}%") for share in range(0, 101, 25)],
        y_ticks=[],
        name="bars",
    )


def _outlines(lengths: Sequence[float], half: float) -> np.ndarray:
    """Bars at the heights 0, −1, −2 and so on."""
    return np.array(
        [
            [(0, -i - half), (x, -i - half), (x, half - i), (0, half - i), (0, -i - half)]
            for i, x in enumerate(lengths)
        ]
    )


def _points(cloud: Cloud, **options: Any) -> Points:
    return cloud_plane.cloud_points(cloud, **({"hollow": None} | options))


def short_keys(cloud: Cloud) -> list[Key]:
    return cloud_plane.class_keys([_cut(name) for name in cloud.class_names])


def _cut(name: str) -> str:
    return name if len(name) <= _LONGEST_NAME else f"{name[:_LONGEST_NAME]}…"


def map_scene(cloud: Cloud, title: str, remark: str, split: bool = False) -> Animation:
    points = cloud_plane.cloud_points(cloud) if split else _points(cloud)
    legend = [*short_keys(cloud), *cloud_plane.SPLIT_KEYS * split]
    picture = cloud_plane.plane(title, cloud, [points], legend=legend, zoom=True)
    facts = Stats([Readout("points", "Rows shown", f"{len(cloud.y):,}")])
    return Animation(
        "The table's rows as points in a plane, coloured by class",
        Column([picture, Row([facts, Caption("remark", remark)], sizes=(0, 1))]),
    )


def facts_scene(facts: dict[str, tuple[str, int]], classes: dict[str, int]) -> Animation:
    readouts = [Readout(name, label, f"{count:,}") for name, (label, count) in facts.items()]
    count, most = len(classes), max(classes.values())
    colors = [class_color(label) for label in range(count)]
    marks: list[Mark] = [
        Paths(_outlines(list(classes.values()), 0.42), colors, np.arange(count), width=1, fill=0.3),
        Labels(
            np.column_stack([np.zeros(count), -np.arange(count)]),
            [f"{_cut(name)}: {rows:,}" for name, rows in classes.items()],
            align="left",
            shift=(6, 0),
        ),
    ]
    bars = Panel(
        "Rows in each class", (0, most * 1.02), (0.5 - max(count, 8), 0.5), marks, axes=False
    )
    return Animation(
        "How many rows, columns and missing values were found, and the rows in each class",
        Column([Stats(readouts, columns=2), bars]),
    )


def apart_scene(sweep: GapSweep) -> Animation:
    """The point clouds lesson's picture, for a table. Its first frame is the table as it is."""
    assert sweep.lines is not None
    cloud, gaps, theta = sweep.closed, sweep.gaps, Moving(sweep.lines.thetas)
    ends = np.stack([cloud.X, sweep.opened.X])
    marks: list[Mark] = [
        cloud_plane.probability_shading(theta),
        cloud_plane.cloud_points(cloud, xy=Moving(ends)),
        Line(theta, label="fitted line"),
    ]
    picture = cloud_plane.plane(
        Moving(["What if ▲ lay further off?" if gap else "The table as it is" for gap in gaps]),
        cloud,
        marks,
        x=span(ends[..., 0]),
        y=span(ends[..., 1]),
        handles=point_clouds._gap_handle(sweep),
        legend=[*short_keys(cloud), *cloud_plane.SPLIT_KEYS],
    )
    training, test = sweep.accuracy(cloud.train), sweep.accuracy(~cloud.train)
    largest = np.bincount(cloud.training[1]).argmax()
    baseline = float(np.mean(cloud.test[1] == largest)) if len(cloud.test[1]) else np.nan
    readouts = [
        Readout("accuracy", "Test accuracy", Moving(numerals.percents(test)), None, PURPLE, True),
        Readout("baseline", "Majority baseline", numerals.percent(baseline), lead=True),
        Readout("training_accuracy", "Training accuracy", Moving(numerals.percents(training))),
        Readout("separable", "Separable by a line?", point_clouds._separable(sweep)),
    ]
    curve = Panel(
        "Accuracy on test points",
        (gaps[0], gaps[-1]),
        span(100 * test, [50, 100], margin=0.04),
        traces=[plotly_traces.curve(gaps, 100 * test, PURPLE)],
        handles=[Scrub(gaps, color=INK, bold=False)],
        x_label="Extra gap",
        y_label="Correct (%)",
    )
    side = Column([Stats(readouts, columns=2), curve])
    return Animation(
        "The table's two classes with a fitted line, and the same classes moved further apart",
        Column([Row([picture, side], sizes=(5, 3)), point_clouds._formula(sweep)]),
        [Axis("extra_gap", "Extra gap", gaps, numerals.numbers(gaps, 1), seconds=7)],
    )


def umap_scene(cloud: Cloud, layouts: np.ndarray, epochs: Sequence[int], trust: float) -> Animation:
    points = _points(cloud, xy=Moving(layouts, bits=16))
    reach = (-1.08, 1.08)
    options: dict[str, Any] = {"aspect": "grow", "axes": False, "zoom": True}
    picture = Panel(
        "UMAP of all features", reach, reach, [points], legend=short_keys(cloud), **options
    )
    facts = [
        Readout("points", "Rows shown", f"{len(cloud.y):,}"),
        Readout("trust", "Trustworthiness", numerals.number(trust, 3)),
    ]
    remark = "UMAP keeps similar rows together. The sizes of the groups, and the gaps, mean little."
    below: list[View] = [Stats(facts), Caption("remark", remark)]
    return Animation(
        "UMAP pulls similar rows together and pushes the others apart, epoch by epoch",
        Column([picture, Row(below, sizes=(2, 3))]),
        [Axis("epoch", "Epoch", epochs, start=epochs[-1], seconds=7)],
    )


def prediction_scene(
    rows: Sample, new: pd.DataFrame, predicted: np.ndarray, title: str, count: int
) -> Animation:
    """`new` holds the features of the rows to draw, out of `count` new ones."""
    both, names = tabular.components(rows, pd.concat([rows.X, new]))
    known, xy = np.split(both, [len(rows.y)])
    cloud = Cloud(
        both, np.append(rows.y, predicted), np.ones(len(both), bool), names, rows.class_names
    )
    marks: list[Mark] = [
        Points(
            known, rows.y, size=cloud_plane.point_size(len(known)), opacity=0.25 if count else 0.85
        ),
        Points(xy, predicted, size=cloud_plane.point_size(len(xy)) + 0.5, opacity=1.0),
    ]
    facts = [
        Readout("known", "Known rows", f"{len(known):,}"),
        Readout("new", "New rows", f"{count:,}"),
    ]
    return Animation(
        "New rows, coloured by their predicted class, over the rows that the model learned from",
        Column(
            [
                cloud_plane.plane(title, cloud, marks, legend=short_keys(cloud), zoom=True),
                Stats(facts),
            ]
        ),
    )
