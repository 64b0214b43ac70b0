"""The Titanic's rows turning into features, and one passenger's way to a probability."""

import numpy as np
import pandas as pd

from mlviz.drawing import numerals, plotly_traces
from mlviz.drawing.handles import Scrub
from mlviz.drawing.marks import Labels, Line, Mark, Moving, Paths, Points
from mlviz.drawing.palette import BLUE, GREEN, INK, MUTED, ORANGE, PURPLE, RED
from mlviz.drawing.pieces.bars import rectangles
from mlviz.drawing.views import Caption, Column, Key, Panel, Readout, Row, Stats, span
from mlviz.figures.animation import Animation, Axis
from mlviz.maths import titanic
from mlviz.maths.logistic import sigmoid
from mlviz.maths.titanic import FEATURES, GROUPS, Study

__all__ = ["passenger_scene", "recipe_scene"]

STAGES = ("Raw table", "Missing values", "Scaling", "One-hot")
COLUMNS = ("Sex", "Age", "Fare", "Class", "Relatives", "Title", "Port")
GROUP_OF = np.array([index for index, names in enumerate(GROUPS.values()) for _ in names])
"""Which of the columns each feature comes from."""
MISSING = "?"
CLASSES = {1: "First", 2: "Second", 3: "Third"}
PORTS = {"S": "Southampton", "C": "Cherbourg", "Q": "Queenstown"}

_SHOWN_IDS = (1, 2, 6, 8, 62)  # a Mr, a Mrs, a missing age, a Master and a missing port
_DIRECTIONS = (Key("towards dying", BLUE, "square"), Key("towards surviving", ORANGE, "square"))


def recipe_scene(passengers: pd.DataFrame, study: Study, other: Study) -> Animation:
    """`other` is the same study under the other recipe."""
    readouts = [
        Readout(
            "accuracy",
            f"Accuracy on {len(study.test)} test rows",
            numerals.percent(study.accuracy),
            color=PURPLE,
        ),
        _cross_validated("cross_validated", "Cross-validated accuracy", study),
        _cross_validated(
            "other_cross_validated",
            "The same, unrepaired" if study.encoding.repaired else "The same, repaired",
            other,
        ),
        Readout("bias", "Bias β₀", numerals.number(study.model.bias, 3)),
    ]
    if study.names == FEATURES:
        furthest = np.abs(study.model.weights - titanic.PUBLISHED).max()
        readouts.append(Readout("off", "Gap to published β", f"{furthest:.4f}", color=GREEN))
    rows = passengers[passengers.PassengerId.isin(_SHOWN_IDS)]
    pictures = Row([_table(rows, study), _coefficients(study)], sizes=(6, 5))
    return Animation(
        "Five passengers' raw values turn into features, beside each feature's fitted weight",
        Column([Stats(readouts), pictures, Caption("stage", Moving(_story(passengers, study)))]),
        [Axis("stage", "Step", range(len(STAGES)), STAGES, seconds=9)],
    )


def passenger_scene(study: Study, passenger: dict[str, object], age: float = 30) -> Animation:
    """`passenger` holds the raw columns, except Age, which is the live axis."""
    ages = np.arange(81)
    terms = study.features(pd.DataFrame(passenger | {"Age": ages})) * study.model.weights
    groups = [group for group in GROUPS if set(GROUPS[group]) & set(study.names)]
    shares = np.column_stack(
        [np.full(len(ages), study.model.bias)]
        + [terms[:, np.isin(study.names, GROUPS[group])].sum(axis=1) for group in groups]
    )
    z = shares.sum(axis=1)
    chance = sigmoid(z)
    curve = Panel(
        "The probability of surviving",
        (0, ages[-1]),
        (0, 100),
        traces=[plotly_traces.curve(ages, 100 * chance, PURPLE, fill=0.1)],
        handles=[Scrub(np.column_stack([ages, 100 * chance]), label="drag")],
        x_label="Age",
        y_ticks=[(percent, f"{percent}%") for percent in range(0, 101, 25)],
        name="curve",
    )
    readouts = [
        Readout(
            "probability",
            "Probability of surviving",
            Moving(numerals.percents(chance)),
            None,
            PURPLE,
            True,
        ),
        Readout("log_odds", "Score z", Moving(numerals.numbers(z))),
        Readout("prediction", "The model predicts", Moving(np.where(z >= 0, "survives", "dies"))),
    ]
    sums = [
        f"σ({numerals.number(first)} {' '.join(map(numerals.term, rest))}) "
        f"= {numerals.number(p, 3)}"
        for (first, *rest), p in zip(shares.tolist(), chance, strict=True)
    ]
    names = [name for group, name in zip(GROUPS, COLUMNS, strict=True) if group in groups]
    pictures = Row([waterfall(shares, ["Bias", *names]), curve], (3, 2))
    return Animation(
        "Each feature adds its share to a passenger's score, which gives a probability",
        Column([Stats(readouts), pictures, Caption("formula", Moving(sums), "formula")]),
        [Axis("age", "Age", ages, start=age)],
    )


def _cross_validated(name: str, label: str, study: Study) -> Readout:
    folds = study.fold_accuracies
    return Readout(name, label, numerals.percent(folds.mean()), f"± {100 * folds.std(ddof=1):.1f}")


def _story(passengers: pd.DataFrame, study: Study) -> list[str]:
    encoding, (ages, ports) = study.encoding, passengers[["Age", "Embarked"]].isna().sum()
    source = "the training rows" if encoding.repaired else "all rows"
    port = f"becomes {encoding.usual_port}" if encoding.repaired else "stays empty"
    age, fare, family = encoding.largest
    used = "all" if study.names == FEATURES else f"{len(study.names)} of the"
    return [
        f"These are five of the {len(passengers)} passengers. "
        f"In the whole list, {ages} ages and {ports} ports are missing.",
        f"A missing age becomes {encoding.median_age:g}, the median (middle) age of {source}. "
        f"A missing port {port}.",
        f"Each number is divided by the largest in {source}: age by {age:g}, fare by {fare:.2f} "
        f"and relatives by {family:g}. Male becomes 1, and female 0.",
        "Each class, title and port gets its own feature, which is 0 or 1. "
        f"The model uses {used} {len(FEATURES)} features.",
    ]


def labels(repaired: bool = False) -> list[str]:
    """The features' everyday names. The course's recipe files "Mrs" under "Mr"."""
    titles = ("Mr", "Mrs") if repaired else ("Mr or Mrs", "Other title")
    return [
        *("Male", "Age", "Fare", "1st class", "2nd class", "3rd class", "Relatives"),
        *(*titles, "Master", "Miss", "Port C", "Port Q", "Port S"),
    ]


def raw_texts(rows: pd.DataFrame) -> np.ndarray:
    """Texts (column, passenger), as they stand in the passenger list."""
    title = rows.Name.str.extract(r", (\w+)\.")[0]
    columns = [rows.Sex, rows.Age, rows.Fare.round(2), rows.Pclass]
    columns += [rows.SibSp + rows.Parch, title, rows.Embarked]
    return np.array([[text(value) for value in column] for column in columns], dtype=object)


def _cells(rows: pd.DataFrame, study: Study) -> np.ndarray:
    """Texts (stage, feature, passenger). Until the last stage, one row stands for a group."""
    final = titanic.encode(rows, study.encoding).round(2).T.map(text).to_numpy()
    before, filled = (
        raw_texts(rows)[GROUP_OF],
        raw_texts(titanic.fill(rows, study.encoding))[GROUP_OF],
    )
    is_single = np.bincount(GROUP_OF)[GROUP_OF] == 1
    return np.stack([before, filled, np.where(is_single[:, None], final, filled), final])


def text(value: object) -> str:
    return value if isinstance(value, str) else MISSING if pd.isna(value) else f"{value:g}"


def _table(rows: pd.DataFrame, study: Study) -> Panel:
    cells, count = _cells(rows, study), len(FEATURES)
    # A group's rows lie on top of each other until the one-hot step fans them out.
    heights = np.array([2 * GROUP_OF + 1] * 3 + [np.arange(count) + 0.5])
    leads = np.diff(GROUP_OF, prepend=-1) > 0
    shown = np.array([leads] * 3 + [np.ones(count)]) * np.where(
        np.isin(FEATURES, study.names) | (np.arange(4) < 3)[:, None], 1.0, 0.25
    )
    x, y = np.broadcast_arrays(np.arange(len(rows)) + 0.5, heights[..., None])
    changed = np.concatenate([cells[:1] == MISSING, cells[1:] != cells[:-1]])
    changed[-1] = cells[-1] != "0"
    tints = np.where(cells == MISSING, 2, changed).reshape(4, -1)
    opacity = Moving(np.repeat(shown, len(rows), axis=1))
    tiles = rectangles(x - 0.47, x + 0.47, y - 0.45, y + 0.45).reshape(4, -1, 4, 2)
    names = [np.array(COLUMNS)[GROUP_OF]] * 3 + [labels(study.encoding.repaired)]
    surnames = rows.Name.str.split(",").str[0].tolist()
    marks: list[Mark] = [
        Paths(Moving(tiles), (MUTED, PURPLE, RED), Moving(tints), 0, opacity, fill=0.16),
        Labels(
            Moving(np.stack([x, y], axis=-1).reshape(4, -1, 2)),
            Moving(cells.reshape(4, -1)),
            opacity=opacity,
        ),
        Labels(
            Moving(np.stack([np.full_like(heights, -0.05), heights], axis=-1)),
            Moving(names),
            MUTED,
            align="right",
            opacity=Moving(shown),
        ),
        Labels(np.column_stack([x[0, 0], np.full(len(rows), -0.5)]), surnames, MUTED, size=0.95),
    ]
    return Panel(Moving(STAGES), (-1.4, len(rows)), (count, -1.1), marks, axes=False, name="table")


def _coefficients(study: Study) -> Panel:
    weights = study.model.weights
    rows = np.array([FEATURES.index(name) for name in study.names])
    bars = rectangles(0, weights, rows - 0.38, rows + 0.38)
    marks: list[Mark] = [Paths(bars, (BLUE, ORANGE), weights > 0, width=0, fill=0.75)]
    for side, align in ((weights < 0, "left"), (weights >= 0, "right")):
        places = np.column_stack([np.zeros(len(rows)), rows])
        texts = np.where(side, numerals.numbers(weights, 3), "").tolist()
        shift = (6 if align == "left" else -6, 0)
        marks.append(Labels(places, texts, align=align, shift=shift))  # type: ignore[arg-type]
    legend = list(_DIRECTIONS)
    if study.names == FEATURES:
        marks.append(
            Points(
                np.column_stack([titanic.PUBLISHED, rows]),
                0,
                [GREEN],
                ["diamond"],
                5,
                name="published",
            )
        )
        legend.append(Key("published weight", GREEN, "diamond", name="published"))
    return Panel(
        "The weights β",
        span(weights, [-1, 1]),
        (len(FEATURES) - 0.4, -0.6),
        marks,
        legend=legend,
        y_ticks=list(enumerate(labels(study.encoding.repaired))),
        name="weights",
    )


def waterfall(
    shares: np.ndarray, names: list[str], is_added: np.ndarray | bool = True, axis: int = 0
) -> Panel:
    """Each bar starts where the one above it ends; the last is their sum.

    `shares` and `is_added` are (frames, bars), along that live `axis`.
    """
    ends = shares.cumsum(axis=1)
    starts = np.column_stack([ends - shares, np.zeros(len(ends))])
    ends = np.column_stack([ends, ends[:, -1]])
    shown = np.column_stack([np.broadcast_to(is_added, shares.shape), np.ones(len(ends), bool)])
    rows = np.arange(ends.shape[1])
    kinds = np.where(rows == rows[-1], 2, np.where(ends == starts, 3, ends > starts))
    texts = [[numerals.term(s) if s else "0" for s in frame] for frame in (ends - starts).tolist()]
    low, high = span(starts, ends)
    right = high + 0.34 * (high - low)
    margin = np.column_stack([np.full(len(rows), (high + right) / 2), rows])
    bars = Moving(rectangles(starts, ends, rows - 0.36, rows + 0.36), (axis,))
    colors = (BLUE, ORANGE, PURPLE, MUTED)
    return Panel(
        "Shares of the score",
        (low, right),
        (rows[-1] + 0.6, -0.6),
        [
            Line([1, 0, 0], INK, width=1.5),
            Paths(bars, colors, Moving(np.where(shown, kinds, -1), (axis,)), width=1, fill=0.75),
            Labels(margin, Moving(np.where(shown, texts, ""), (axis,))),
        ],
        legend=_DIRECTIONS,
        y_ticks=list(enumerate([*names, "Score z"])),
        name="sum",
    )
