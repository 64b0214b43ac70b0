"""How each kind of classifier thinks: marks for its plane, a view beside it, and its numbers."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy.special import logit

from mlviz.drawing import numerals
from mlviz.drawing.handles import Grips, Handle, Pen
from mlviz.drawing.marks import Field, Line, Mark, Moving, Paths, Points, Words
from mlviz.drawing.palette import BLUE, CLASSES, INK, MUTED, ORANGE, PURPLE, faded
from mlviz.drawing.pieces import boundary, cloud_plane
from mlviz.drawing.views import Key, Panel, Readout, span
from mlviz.maths import classifiers, insides
from mlviz.maths.classifiers import Study
from mlviz.maths.model_kinds import BOOSTING_RATE

_SCORE_REACH = 4.0


@dataclass(frozen=True)
class Thinking:
    marks: Sequence[Mark]
    beside: Panel
    readouts: Sequence[Readout]
    caption: Words
    legend: Sequence[Key] = ()
    handles: Sequence[Handle] = ()


def cloud_points(study: Study, **options: object) -> list[Points]:
    """Two marks, so that a tour can hide the test points."""
    cloud = study.cloud
    return [
        cloud_plane.cloud_points(
            cloud,
            xy=cloud.X[rows],
            classes=cloud.y[rows],
            hollow=~cloud.train[rows],
            name=name,
            **options,
        )
        for name, rows in (("test", ~cloud.train), ("points", cloud.train))
    ]


def logistic(study: Study) -> Thinking:
    thetas = classifiers.hyperplanes(study.fitted)
    marks: list[Mark] = [
        cloud_plane.probability_shading(Moving(thetas)),
        *cloud_points(study),
        Line(Moving(thetas)),
    ]
    norms = numerals.numbers(np.linalg.norm(thetas[:, :2], axis=1))
    return Thinking(
        marks,
        _score_strip(study, "A small C shrinks every score towards 0", "Score z"),
        [Readout("norm", "Size of the weights ‖β‖", Moving(norms))],
        Moving([f"Probability of ▲ = σ({_linear_text(theta)})" for theta in thetas]),
    )


def polynomial(study: Study) -> Thinking:
    weights = [model.coef_[0] for model in study.fitted.models]
    bars = np.zeros((len(weights), len(weights[-1]), 2, 2))
    bars[..., 0] = np.arange(1, bars.shape[1] + 1)[:, None]
    for frame, row in zip(bars, weights, strict=True):
        frame[: len(row), 1, 1] = np.arcsinh(row)
    signs = np.where(bars[..., 1, 1] == 0, -1, bars[..., 1, 1] > 0)
    beside = Panel(
        "One weight for each product of features",
        (0, bars.shape[1] + 1),
        span(bars[..., 1]),
        [Paths(Moving(bars), CLASSES[:2], Moving(signs))],
        x_label="Products, lowest degree first",
        y_ticks=[(np.arcsinh(w), numerals.number(w, 0)) for w in (-100, -10, 0, 10, 100)],
    )
    endings = {1: "", 2: ", x₁², x₁x₂, x₂²"}
    captions = [
        f"The features are x₁, x₂{endings.get(int(d), f', x₁², x₁x₂ and so on, up to degree {d}')}."
        for d in study.values
    ]
    return Thinking(
        [boundary.shading(study.chart, study.fields, fine=True), *cloud_points(study)],
        beside,
        [Readout("features", "Features", Moving([str(len(row)) for row in weights]))],
        Moving(captions),
    )


def svm(study: Study) -> Thinking:
    support = insides.support_vectors(study)
    train = study.cloud.train
    rings = Points(
        study.cloud.X[train],
        Moving(np.where(support[:, train], 0, -1)),
        size=cloud_plane.point_size(len(train)),
        opacity=0,
        ringed=train[train],
        ring_color=faded(PURPLE, 0.7),
        name="rings",
    )
    points = [*cloud_points(study), rings]
    counts = Moving([f"{count:,}" for count in support.sum(axis=1)])
    readouts = [Readout("support", "Support vectors", counts, color=PURPLE)]
    caption: Words
    marks: list[Mark]
    if study.model == "linear_svm":
        thetas = classifiers.hyperplanes(study.fitted)
        marks = [cloud_plane.probability_shading(Moving(thetas)), *points, Line(Moving(thetas))]
        marks += [Line(Moving(thetas + np.array([0, 0, side])), PURPLE, 2.5) for side in (-1, 1)]
        with np.errstate(divide="ignore"):
            widths = 2 / np.linalg.norm(thetas[:, :2], axis=1)
        readouts.append(Readout("margin", "Width of the margin", Moving(numerals.numbers(widths))))
        caption = Moving([f"Score z = {_linear_text(theta)}" for theta in thetas])
    else:
        shade = boundary.shading(study.chart, study.fields, fine=True)
        edge = replace(shade, level_color=faded(PURPLE, 0.6), opacity=0, name="edges")
        marks = [shade, replace(edge, level=-1), replace(edge, level=1), *points]
        caption = Moving(
            [
                f"The score z adds up {count:,} bumps, one on each support vector. "
                f"Each fades as exp(−{gamma:g} × distance²)."
                for gamma, count in zip(study.values, support.sum(axis=1), strict=True)
            ]
        )
    edges: list[Mark] = [Line([1, 0, side], PURPLE, 2.5) for side in (-1, 1)]
    title = "Only the bold points, the support vectors, count"
    beside = _score_strip(study, title, "Score z", edges, support)
    legend = [
        Key("support vector", PURPLE, "ring", name="rings"),
        Key("margin", PURPLE, name="edges"),
    ]
    return Thinking(marks, beside, readouts, caption, legend)


def neighbours(study: Study, point: np.ndarray) -> Thinking:
    cloud, counts = study.cloud, np.array(study.values, dtype=int)
    rows, distances = insides.nearest(study, point)
    labels, ranks = cloud.y[rows], np.arange(len(rows))
    voting = ranks < counts[:, None]
    spokes = np.stack([np.broadcast_to(point, (len(rows), 2)), cloud.X[rows]], axis=1)
    turn = np.linspace(0, 2 * np.pi, 61)
    ring = np.column_stack([np.cos(turn), np.sin(turn)]) * study.fitted.scaler.scale_
    marks: list[Mark] = [
        replace(boundary.shading(study.chart, study.fields), name="shading"),
        Paths(spokes, CLASSES[:2], Moving(np.where(voting, labels, -1)), width=1.5, name="voters"),
        *cloud_points(study, opacity=0.7),
        Paths(
            Moving(point + distances[counts - 1, None, None] * ring),
            PURPLE,
            fill=0.08,
            name="voters",
        ),
    ]
    beside = Panel(
        "Only the k nearest neighbours vote",
        (0, len(rows) + 1),
        span(distances, [0]),
        [
            Points(np.column_stack([ranks + 1, distances]), labels, dimmed=Moving(~voting)),
            Line(Moving(np.array([[1, 0, -k - 0.5] for k in counts])), PURPLE, 2),
        ],
        x_label="Neighbours, nearest first",
        y_label="Distance",
    )
    votes = labels.cumsum()[counts - 1]
    tallies = [f"{k - ones} ● to {ones} ▲" for k, ones in zip(counts, votes, strict=True)]
    verdicts = [cloud.class_names[int(wins)] for wins in 2 * votes >= counts]
    return Thinking(
        marks,
        beside,
        [
            Readout("votes", "Votes on the purple point", Moving(tallies), color=PURPLE),
            Readout("verdict", "Predicted class", Moving(verdicts)),
        ],
        "The model rescales both features to the same spread, so the ring may look oval.",
        handles=[Grips("point", [point], label="drag me"), Pen("point")],
    )


def ensemble(study: Study) -> Thinking:
    is_forest = study.model == "forest"
    job = (
        "alone, with the points that it was given"
        if is_forest
        else "alone. Large dots were large errors"
    )
    newest = Field(
        Moving(insides.newest_trees(study), bits=8),
        study.chart.extent,
        (faded(BLUE, 0.35), faded(MUTED, 0), faded(ORANGE, 0.35)),
        smooth=False,
    )
    X, y = study.cloud.training
    say = insides.newest_weights(study)
    radii = 0.5 * cloud_plane.point_size(len(y)) * np.sqrt(say if is_forest else 0.1 + 8 * say)
    taught = Points(X, Moving(np.where(say > 0, y, -1)), size=Moving(radii, bits=8))
    titles = Moving([f"Tree {size} {job}" for size in study.values])
    captions = [
        f"The forest averages the votes of {study.kind.text(size)}. Each has its own sample."
        if is_forest
        else f"Score z = a first guess + {BOOSTING_RATE} × the sum of {study.kind.text(size)}"
        for size in study.values
    ]
    return Thinking(
        [boundary.shading(study.chart, study.fields), *cloud_points(study)],
        boundary.panel(titles, study.chart, [newest, taught], axes=False),
        [],
        Moving(captions),
    )


def _linear_text(theta: np.ndarray) -> str:
    return f"{numerals.number(theta[0])} x₁ {numerals.term(theta[1])} x₂ {numerals.term(theta[2])}"


def _score_strip(
    study: Study,
    title: str,
    label: str,
    lines: Sequence[Mark] = (),
    support: np.ndarray | None = None,
) -> Panel:
    train = study.cloud.train
    y, scores = study.cloud.y[train], logit(study.scores[:, train])
    heights = y + 0.7 * (np.arange(len(y)) * 0.618034 % 1 - 0.5)
    xy = np.stack(np.broadcast_arrays(scores.clip(-_SCORE_REACH, _SCORE_REACH), heights), axis=-1)
    dimmed = None if support is None else Moving(~support[:, train])
    ends = [(-_SCORE_REACH, f"≤ −{_SCORE_REACH:g}"), (_SCORE_REACH, f"≥ {_SCORE_REACH:g}")]
    return Panel(
        title,
        span([-_SCORE_REACH, _SCORE_REACH], margin=0.04),
        (-0.5, 1.5),
        [Points(Moving(xy, bits=16), y, size=3, dimmed=dimmed), Line([1, 0, 0], INK, 2.5), *lines],
        x_label=f"{label} of each training point",
        x_ticks=[*ends, (-1, "−1"), (0, "0"), (1, "1")],
        y_ticks=[],
    )
