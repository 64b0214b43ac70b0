"""The regions of somebody's own classifier, from its answers at their points and on a grid."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from mlviz.drawing import numerals
from mlviz.drawing.marks import Extent, Field, Mark, Moving, Points
from mlviz.drawing.palette import MUTED, RED, class_color, faded
from mlviz.drawing.pieces import cloud_plane
from mlviz.drawing.pieces.confusion import confusion_table
from mlviz.drawing.views import Caption, Column, Key, Panel, Range, Readout, Row, Stats, View
from mlviz.figures.animation import Animation, Axis
from mlviz.maths import metrics

_SUREST, _DEEPEST, _LEAST_LEAD = 20.0, 3.0, 0.002
_SHADES = (0.04, 0.13, 0.19, 0.23, 0.26)
_MOST_IN_A_TABLE, _MOST_IN_A_LEGEND = 10, 30
_LONGEST_NAME = 24


@dataclass(frozen=True)
class Answers:
    predicted: np.ndarray
    scores: np.ndarray | None
    """One more dimension than `predicted`, for the classes."""
    are_probabilities: bool

    @property
    def sureness(self) -> np.ndarray:
        """The predicted class's probability, or how far its score is ahead of the runner-up's."""
        assert self.scores is not None
        if self.are_probabilities:
            return np.take_along_axis(self.scores, self.predicted[..., None], -1)[..., 0]
        second, first = np.moveaxis(np.sort(self.scores.clip(-1e9, 1e9))[..., -2:], -1, 0)
        return first if self.scores.shape[-1] == 2 else first - second


@dataclass(frozen=True)
class Direction:
    """One side of the picture. `ticks` names the places 0, 1, 2 and so on."""

    name: str
    places: np.ndarray
    range: Range
    ticks: Sequence[str] | None


@dataclass(frozen=True)
class Slices:
    """Answers (slices, rows, columns) on a grid: one slice for each value of a held column."""

    answers: Answers
    column: str = ""
    values: Sequence[str] = ()
    start: int = 0


def own_model_scene(
    title: str,
    class_names: Sequence[str],
    y: np.ndarray,
    answers: Answers,
    drawn: np.ndarray,
    directions: Sequence[Direction],
    slices: Slices,
    remarks: Sequence[str],
) -> Animation:
    """Every row is counted, and the rows `drawn` are shown. The first axis fades out doubt."""
    across, up = directions
    box, right = (*across.range, *up.range), answers.predicted == y
    axes = [] if answers.scores is None else [_sureness_axis(answers)]
    slice_axis = len(axes) if slices.values else None
    marks = _regions(slices.answers, len(class_names), box, slice_axis)
    readouts = [
        Readout("accuracy", "Accuracy", numerals.percent(right.mean()), lead=True),
        Readout("mistakes", "Mistakes", f"{(~right).sum():,}", f"of {len(y):,}", RED, lead=True),
    ]
    dimmed, captions = None, []
    if axes:
        bars, sureness = np.asarray(axes[0].values), answers.sureness
        marks.append(_doubt(slices.answers, bars, box, slice_axis))
        dimmed = Moving(sureness[drawn] < _just_under(bars)[:, None])
        readouts += _sure_readouts(sureness, right, bars)
        captions.append(Caption("sureness", _explanation(answers)))
    if slices.values:
        places, label = range(len(slices.values)), _cut(slices.column)
        texts = [_cut(value) for value in slices.values]
        axes.append(Axis("slice", label, places, texts, slices.start, seconds=5, smooth=False))

    xy, size = (
        np.column_stack([across.places, up.places])[drawn],
        cloud_plane.point_size(len(drawn)),
    )
    marks.append(
        Points(xy, y[drawn], size=size, ringed=~right[drawn], ring_color=RED, dimmed=dimmed)
    )
    keys = cloud_plane.class_keys(class_names) if len(class_names) <= _MOST_IN_A_LEGEND else []
    picture = Panel(
        title if len(drawn) == len(y) else f"{title}: {len(drawn):,} of {len(y):,} rows drawn",
        across.range,
        up.range,
        marks,
        legend=[*keys, Key("Mistake", RED, "ring")],
        x_label=across.name,
        y_label=up.name,
        x_ticks=_ticks(across),
        y_ticks=_ticks(up),
        zoom=True,
    )
    side: list[View] = [Stats(readouts, columns=2), *captions]
    if len(class_names) <= _MOST_IN_A_TABLE:
        side.append(_matrix(y, answers.predicted, class_names))
    notes = [Caption("remark", " ".join(remarks))] if remarks else []
    return Animation(
        "The regions in which a classifier predicts each class, under the points that it is given",
        Column([Row([picture, Column(side)], sizes=(5, 3)), *notes]),
        axes,
    )


def _cut(name: str, most: int = _LONGEST_NAME) -> str:
    return name if len(name) <= most else f"{name[: most - 1]}…"


def _ticks(direction: Direction) -> list[tuple[float, str]] | None:
    if direction.ticks is None:
        return None
    most = max(5, 56 // max(4, len(direction.ticks)))
    return [(place, _cut(text, most)) for place, text in enumerate(direction.ticks)]


def _matrix(y: np.ndarray, predicted: np.ndarray, class_names: Sequence[str]) -> View:
    """No class is positive here, so the cells are not called TP or FP."""
    count = len(class_names)
    counts = metrics.confusion_matrix(y, predicted, count)
    # "species = 3" would not fit ten times across.
    short = [name.rpartition(" = ")[2].removeprefix("Class ") for name in class_names]
    names = short if count > 2 and len(set(short)) == count else list(class_names)
    return confusion_table(counts, names, has_positive=False)


def _along(values: np.ndarray, axis: int | None) -> Any:
    return values[0] if axis is None else Moving(values, (axis,), bits=16, jump=True)


def _regions(grid: Answers, count: int, box: Extent, axis: int | None) -> list[Mark]:
    """A field for each class, of its lead over the best of the others, and so 0 on its border."""
    if grid.scores is None:
        scores = _DEEPEST * np.eye(count)[grid.predicted]
    elif grid.are_probabilities:
        scores = np.log(grid.scores.clip(min=np.exp(-_SUREST)))
    else:
        usual = np.quantile(grid.sureness, 0.6) * (2 if count == 2 else 1)
        scores = grid.scores.clip(-1e9, 1e9) * _DEEPEST / (usual or 1)
    second, first = np.moveaxis(np.sort(scores)[..., -2:], -1, 0)
    fields: list[Mark] = []
    for label in np.unique(grid.predicted).tolist():
        own = scores[..., label]
        gap = np.abs(own - np.where(own == first, second, first)).clip(_LEAST_LEAD, _SUREST)
        # `predict` decides the side, since it may break ties or set a threshold in its own way.
        lead = np.where(grid.predicted == label, gap, -gap)
        colors = [faded(class_color(label), shade) for shade in (0, *np.repeat(_SHADES, 2))]
        fields.append(Field(_along(lead, axis), box, colors, (-0.05, _DEEPEST), level=0.0))
    return fields


def _sureness_axis(answers: Answers) -> Axis:
    assert answers.scores is not None
    if answers.are_probabilities:
        least = min(1 / answers.scores.shape[-1], answers.sureness.min())
        bars = np.arange(int(100 * least + 1e-6), 101) / 100
        return Axis("sure", "At least this sure", bars, numerals.percents(bars, 0), smooth=False)
    most = np.quantile(answers.sureness, 0.9) or 1.0
    step = 10.0 ** np.floor(np.log10(most / 15))
    bars = (np.arange(int(most / step) + 2) * step).round(12)
    return Axis("sure", "Margin of at least", bars, smooth=False)


def _just_under(bars: np.ndarray) -> np.ndarray:
    """So that three votes of five count as 60%, however they were rounded."""
    return bars * (1 - 1e-9)


def _doubt(grid: Answers, bars: np.ndarray, box: Extent, axis: int | None) -> Field:
    """Greys the cells in which the model is less sure than the first axis asks."""
    step = bars[1] - bars[0]
    sureness = grid.sureness.clip(bars[0], bars[-1])
    edges = Moving(bars[:, None] - step * np.array([0.02, 0.01]), jump=True)
    return Field(_along(sureness, axis), box, (faded(MUTED, 0.3), faded(MUTED, 0)), edges)


def _sure_readouts(sureness: np.ndarray, right: np.ndarray, bars: np.ndarray) -> list[Readout]:
    sure, sure_and_right = (
        len(values) - np.searchsorted(np.sort(values), _just_under(bars))
        for values in (sureness, sureness[right])
    )
    shares = numerals.percents(metrics.ratios(sure_and_right, sure))
    return [
        Readout("sure_rows", "Rows this sure", Moving([f"{count:,}" for count in sure])),
        Readout("sure_accuracy", "Right among them", Moving(shares)),
    ]


def _explanation(answers: Answers) -> str:
    measure = (
        "The model is as sure as the probability that it gives to its answer."
        if answers.are_probabilities
        else "The margin is how far the model's score is from giving another answer."
    )
    return f"{measure} Press play to grey out its doubtful answers."
