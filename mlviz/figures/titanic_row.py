"""One passenger's row becomes a list of features, and the features become a sum."""

from dataclasses import replace

import numpy as np
import pandas as pd

from mlviz.drawing import numerals
from mlviz.drawing.marks import Labels, Mark, Moving, Paths
from mlviz.drawing.palette import MUTED, PURPLE, RED
from mlviz.drawing.pieces.bars import rectangles
from mlviz.drawing.views import Caption, Column, Panel, Readout, Row, Stats
from mlviz.figures import titanic as parts
from mlviz.figures.animation import Animation, Axis
from mlviz.figures.titanic import CLASSES, COLUMNS, GROUP_OF, MISSING, PORTS
from mlviz.maths.logistic import sigmoid
from mlviz.maths.titanic import Study

# Across the first panel: where an entry's tile begins and ends, and the middle of a feature's.
_ENTRY, _FEATURE = (2.1, 5.1), 6.8
_TO_THE_MIDDLE = 2.0


def row_scene(row: pd.DataFrame, study: Study) -> Animation:
    """`row` holds one passenger, and `study` has every feature of the course's recipe."""
    (features,) = study.features(row)
    entries = _entries(row)
    # The bias, and then only those shares that each frame has come to.
    shares = np.tril(np.append(study.model.bias, features * study.model.weights))
    z = shares.sum(axis=1)
    counts = [str(np.sum(done > GROUP_OF)) for done in range(len(COLUMNS) + 1)]
    readouts = [
        Readout("features", "Features made", Moving(counts)),
        Readout("score", "Score z so far", Moving(numerals.numbers(z), (1,)), None, PURPLE),
        Readout(
            "probability", "Probability of surviving", Moving(numerals.percents(sigmoid(z)), (1,))
        ),
        Readout("fate", "What really happened", "Survived" if row.Survived.item() else "Died"),
    ]
    title = f"Passenger {row.PassengerId.item()}: {row.Name.item().split(',')[0]}"
    pictures = Row([_conversion(title, entries, features), _sum(features, shares, study)])
    caption = Caption("how", Moving(_explanations(entries, features, study)))
    return Animation(
        "One passenger's entries turn into features, whose weighted sum gives a probability",
        Column([Stats(readouts), pictures, caption]),
        [
            _counter("converted", "Entries converted", len(COLUMNS)),
            _counter("added", "Shares added", len(features)),
        ],
    )


def _counter(key: str, label: str, last: int) -> Axis:
    return Axis(key, label, range(last + 1), start=last)


def _entries(row: pd.DataFrame) -> list[str]:
    sex, age, fare, _, relatives, title, port = parts.raw_texts(row)[:, 0]
    ticket = CLASSES[row.Pclass.item()]
    return [sex, age, f"£{float(fare):.2f}", ticket, relatives, title, PORTS.get(port, MISSING)]


def _explanations(entries: list[str], features: np.ndarray, study: Study) -> list[str]:
    """What has just been done, for each number of entries converted."""
    sex, age, fare, ticket, relatives, title, port = entries
    oldest, dearest, most = study.encoding.largest
    male, scaled_age, scaled_fare, _, scaled_family, _, _ = (
        parts.text(round(features[group == GROUP_OF][0], 2)) for group in range(len(COLUMNS))
    )
    years = f"{study.encoding.median_age:g}" if age == MISSING else age
    gap = f"The age is missing, so we use {years}. " if age == MISSING else ""
    return [
        f"This is one row of the passenger list. It has {len(COLUMNS)} entries.",
        f"The feature Male is 1 or 0. This passenger is {sex}, so it is {male}.",
        f"{gap}Divide by the greatest age in the list: {years} ÷ {oldest:g} = {scaled_age}.",
        f"Divide by the highest fare in the list: {fare} ÷ £{dearest:.2f} = {scaled_fare}.",
        f"Each class has its own feature. {ticket} class gets the 1.",
        f"Divide by the most relatives that anyone had: {relatives} ÷ {most:g} = {scaled_family}.",
        f"Each kind of title has its own feature. The one that fits “{title}” gets the 1.",
        "The port is missing, so all three of its features are 0."
        if port == MISSING
        else f"Each port has its own feature. {port} is port {port[0]}, which gets the 1.",
    ]


def _places(x: np.ndarray | float, y: np.ndarray) -> Moving:
    return Moving(np.stack(np.broadcast_arrays(x, y), axis=-1).astype(float))


def _conversion(title: str, entries: list[str], features: np.ndarray) -> Panel:
    """The entries start in the middle, and step aside for the features that come out of them."""
    done = np.arange(len(COLUMNS) + 1)[:, None]
    aside = np.where(done == 0, _TO_THE_MIDDLE, 0.0)
    left, right = _ENTRY[0] + aside, _ENTRY[1] + aside
    pitch = len(features) / len(COLUMNS)
    entry_y = pitch * (np.arange(len(COLUMNS)) + 0.5)
    is_made = done > GROUP_OF
    x = np.where(is_made, _FEATURE, _ENTRY[1] + 0.6)
    y = np.where(is_made, np.arange(len(features)) + 0.5, entry_y[GROUP_OF])
    made = Moving(is_made.astype(float))
    numbers = [parts.text(value) for value in features.round(2)]
    threads = np.stack([_places(right, entry_y[GROUP_OF]).values, _places(x - 0.6, y).values], 2)
    marks: list[Mark] = [
        Paths(Moving(threads), MUTED, width=1.5, opacity=made),
        Paths(
            Moving(rectangles(left, right, entry_y - 0.7, entry_y + 0.7)),
            (MUTED, RED),
            np.array(entries) == MISSING,
            width=1,
            fill=0.12,
        ),
        Paths(
            Moving(rectangles(x - 0.6, x + 0.6, y - 0.45, y + 0.45)),
            (MUTED, PURPLE),
            features != 0,
            width=0,
            opacity=made,
            fill=0.2,
        ),
        Labels(_places(left, entry_y), COLUMNS, MUTED, align="right", shift=(-8, 0)),
        Labels(_places((left + right) / 2, entry_y), entries, size=1.2),
        Labels(_places(x, y), numbers, size=1.2, opacity=made),
        Labels(
            _places(x + 0.6, y), parts.labels(), MUTED, align="left", shift=(8, 0), opacity=made
        ),
    ]
    return Panel(title, (0, 10), (len(features), 0), marks, axes=False, name="row")


def _sum(features: np.ndarray, shares: np.ndarray, study: Study) -> Panel:
    products = [
        f"{label}: {parts.text(value)} × {numerals.number(weight)}"
        for label, value, weight in zip(
            parts.labels(), features.round(2), study.model.weights, strict=True
        )
    ]
    is_added = np.tri(len(shares), dtype=bool)
    panel = parts.waterfall(shares, ["Bias", *products], is_added, axis=1)
    return replace(panel, title="Feature × weight = share")
