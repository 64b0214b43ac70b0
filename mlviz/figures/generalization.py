"""Underfitting and overfitting: along a model's complexity, and along its training."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from mlviz.drawing import numerals
from mlviz.drawing.handles import Scrub
from mlviz.drawing.marks import Labels, Line, Mark, Moving, Paths, Points
from mlviz.drawing.palette import GREEN, INK, MUTED, PURPLE, RED, faded
from mlviz.drawing.pieces import boundary, cloud_plane
from mlviz.drawing.views import Caption, Column, Key, Panel, Readout, Row, Stats, Table, View, span
from mlviz.figures.animation import Animation, Axis
from mlviz.maths.classifiers import Study
from mlviz.maths.generalization import Split, Stopping

__all__ = ["complexity_scene", "stopping_scene"]

_CLEARLY_WORSE = 0.02
_MOST_RINGED = 200  # among more points, rings round the mistakes would hide the boundary


def complexity_scene(split: Split, study: Study, committed: Sequence[int] = ()) -> Animation:
    """Holds a test error only for the complexities, counted from 1, that are `committed` to."""
    kind, count = study.kind, len(study.values)
    training, validation = 1 - study.training_accuracy, 1 - study.accuracy(split.validation)
    texts = [kind.text(value) for value in study.values]
    frames = [level - 1 for level in committed]
    tested = 1 - study.accuracy(split.test)[frames]
    results = dict(zip(frames, numerals.percents(tested), strict=True))
    best = int(validation.argmin())

    marks: list[Mark] = [
        Line([1, 0, -best], faded(PURPLE, 0.5), 2, dashed=True),
        *(
            Points([[frame, error]], 0, [GREEN], ["diamond"], size=8, opacity=1)
            for frame, error in zip(frames, tested, strict=True)
        ),
    ]
    series = [("training", INK, training), ("validation", PURPLE, validation)]
    ticks = [f"{value:g}" for value in study.values]
    label = f"{kind.label}: stiff on the left, flexible on the right"
    keys = [Key("best", faded(PURPLE, 0.5), "dashes")]
    errors = boundary.curves("Error", series, ticks, label, marks, also=tested, keys=keys)
    errors = replace(errors, name="errors")
    readouts = [
        Readout("training_error", "Training error", Moving(numerals.percents(training)), color=INK),
        Readout(
            "validation_error",
            "Validation error",
            Moving(numerals.percents(validation)),
            f"on {split.validation.sum():,} points",
            PURPLE,
        ),
        Readout("best", "Best on the validation set", texts[best]),
        Readout(
            "test_error",
            "Test error",
            Moving([results.get(frame, "hidden") for frame in range(count)]),
            color=GREEN,
        ),
    ]
    offers = [
        f"Test error {results[frame]}" if frame in results else f"Commit to {text} and test it"
        for frame, text in enumerate(texts)
    ]
    cells = Moving(np.reshape(offers, (-1, 1, 1)))
    button = Table("", [""], [""], cells, shade=np.array([[0.5]]), click="commit", name="commit")
    verdicts = [_verdict(frame - best, e - validation[best]) for frame, e in enumerate(validation)]
    views: list[View] = [
        Stats(readouts),
        Row([_fit(split, study), Column([errors, button], sizes=(1, 0))], sizes=(6, 5)),
        Caption("verdict", Moving(verdicts), "formula"),
        *boundary.remarks(study.chart),
    ]
    if len(results) > 1:
        text = (
            f"You have tested {len(results)} models. "
            "If you now pick the best of them, its test error will look too good."
        )
        views.append(Caption("peeked", text, "warning"))
    return Animation(
        "As a model grows more flexible, its training error falls. Its validation error falls "
        "at first, and then rises",
        Column(views),
        [Axis("complexity", "Complexity", range(1, count + 1), texts, smooth=False)],
    )


def stopping_scene(stopping: Stopping) -> Animation:
    """Trees are added one by one, past the point where the validation loss says to stop."""
    training, validation = stopping.training_losses, stopping.validation_losses
    best, stop, trees = stopping.best, stopping.stop, np.arange(1, len(training) + 1)
    top = span(training, validation)[1]
    waiting = [[best, 0], [stop or trees[-1], 0], [stop or trees[-1], top], [best, top]]
    upto = Moving([0.0, len(trees) - 1.0])
    marks: list[Mark] = [Paths(waiting, GREEN, width=0, fill=0.14, name="patience")]
    for losses, color in ((training, INK), (validation, PURPLE)):
        xy = np.column_stack([trees, losses])
        marks += [
            Paths(xy, color, width=1.5, opacity=0.3, name="ahead"),
            Paths(xy, color, upto=upto),
        ]
    kept = [[best, validation[best - 1]]]
    marks += [
        Points(kept, 0, [GREEN], ["diamond"], size=8, opacity=1, name="kept"),
        Labels(kept, ["keep this one"], GREEN, align="left", shift=(8, -18), name="kept"),
    ]
    curves = Panel(
        "Log loss",
        (0, trees[-1] + 3),
        (0, top),
        marks,
        handles=[Scrub(trees, bold=False)],
        legend=[
            Key("training"),
            Key("validation", PURPLE),
            Key("patience", GREEN, "square", name="patience"),
        ],
        x_label="Trees added, one in each step of training",
        name="losses",
    )
    readouts = [
        Readout("training_loss", "Training loss", Moving(numerals.numbers(training, 3)), color=INK),
        Readout(
            "validation_loss",
            "Validation loss",
            Moving(numerals.numbers(validation, 3)),
            color=PURPLE,
        ),
        Readout("stop", "Stops at tree", str(stop or "never")),
        Readout("best", "Goes back to tree", str(best), color=GREEN),
        Readout("best_loss", "Validation loss there", numerals.number(validation[best - 1], 3)),
    ]
    views: list[View] = [
        Stats(readouts),
        Row([_fit(stopping.split, stopping.study), curves], sizes=(6, 5)),
        Caption(
            "verdict", Moving([_waiting(stopping, tree) for tree in trees.tolist()]), "formula"
        ),
        *boundary.remarks(stopping.study.chart),
    ]
    return Animation(
        "The training loss falls with every tree, while the validation loss turns and rises",
        Column(views),
        [Axis("trees", "Trees", trees, seconds=10, ease=2, stops=[("Kept", best)])],
    )


def _fit(split: Split, study: Study) -> Panel:
    cloud, chart = split.cloud, study.chart
    is_ringed, wrong = (~split.test).sum() <= _MOST_RINGED, (study.scores >= 0.5) != cloud.y
    marks: list[Mark] = [
        Points(
            chart.xy[rows],
            cloud.y[rows],
            size=cloud_plane.point_size(len(cloud.y)),
            hollow=split.validation[rows],
            ringed=Moving(wrong[:, rows]) if is_ringed else None,
            ring_color=RED,
            name=name,
        )
        for name, rows in (("training_set", cloud.train), ("validation_set", split.validation))
    ]
    marks.append(boundary.shading(chart, study.fields, fine=study.model in boundary.SMOOTH_MODELS))
    legend = cloud_plane.class_keys(cloud.class_names)
    legend.append(Key("validation", MUTED, "circle", hollow=True, name="validation_set"))
    if is_ringed:
        legend.append(Key("mistake", RED, "ring"))
    return boundary.panel("", chart, marks, legend=legend, name="plane")


def _verdict(past_best: int, excess: float) -> str:
    if round(excess, 9) <= _CLEARLY_WORSE:
        return "About right: the validation error is within two percentage points of its lowest."
    if past_best < 0:
        return "Underfitting: a more flexible model does better on new points."
    return "Overfitting: a stiffer model does better on new points."


def _waiting(stopping: Stopping, tree: int) -> str:
    if stopping.stop and tree >= stopping.stop:
        return f"Training would stop at tree {stopping.stop}. We go on, to see what that avoids."
    since = tree - 1 - int(stopping.validation_losses[:tree].argmin())
    if since:
        return f"Trees added since the lowest validation loss: {since}"
    return "This is the lowest validation loss so far."
