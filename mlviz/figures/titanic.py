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

_SHOWN_IDS = (1, 2, 6, 8, 62)  # a Mr, a Mrs, a missing age, a Master and a missing port
_RAW_NAMES = ("Sex", "Age", "Fare", "Pclass", "Relatives", "Name", "Embarked")
_GROUP_OF = np.array([index for index, names in enumerate(GROUPS.values()) for _ in names])
_MISSING = "?"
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
        _cross_validated("cross_validated", "Cross-validated", study),
        _cross_validated(
            "other_cross_validated",
            "The course's recipe" if study.encoding.repaired else "The repaired recipe",
            other,
        ),
        Readout("bias", "Bias β₀", numerals.number(study.model.bias, 3)),
    ]
    if study.names == FEATURES:
        furthest = np.abs(study.model.weights - titanic.PUBLISHED).max()
        readouts.append(Readout("off", "Off published β by", f"{furthest:.4f}", color=GREEN))
    rows = passengers[passengers.PassengerId.isin(_SHOWN_IDS)]
    pictures = Row([_table(rows, study), _coefficients(study)], sizes=(6, 5))
    return Animation(
        "Five passengers' raw values turn into features, beside each feature's fitted coefficient",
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
        "The chance of surviving",
        (0, ages[-1]),
        (0, 100),
        traces=[plotly_traces.curve(ages, 100 * chance, PURPLE, fill=0.1)],
        handles=[Scrub(np.column_stack([ages, 100 * chance]), label="drag")],
        x_label="Age",
        y_label="Per cent",
    )
    readouts = [
        Readout(
            "probability", "Pr(survives)", Moving(numerals.percents(chance)), None, PURPLE, True
        ),
        Readout("log_odds", "Log-odds z", Moving(numerals.numbers(z))),
        Readout("prediction", "Prediction f(x)", Moving(np.where(z >= 0, "survives", "dies"))),
    ]
    sums = [
        f"σ({numerals.number(first)} {' '.join(map(numerals.term, rest))}) "
        f"= {numerals.number(p, 3)}"
        for (first, *rest), p in zip(shares.tolist(), chance, strict=True)
    ]
    labels = ["Sex (male = 1)" if group == "sex" else group.capitalize() for group in groups]
    pictures = Row([_waterfall(shares, ["Bias", *labels]), curve], (3, 2))
    return Animation(
        "Each feature adds its share to a passenger's log-odds, which give a probability",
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
    cube = numerals.power("[0, 1]", len(study.names))
    return [
        f"Five of the {len(passengers)} rows. {ages} ages and {ports} ports are missing.",
        f"A missing age becomes {encoding.median_age:g}, the median of {source}. "
        f"A missing port {port}.",
        f"Divide by the largest in {source}: age by {age:g}, fare by {fare:.2f}, "
        f"relatives by {family:g}.",
        f"Each category gets a column of 0 and 1. Now f: {cube} → {{0, 1}}.",
    ]


def _cells(rows: pd.DataFrame, study: Study) -> np.ndarray:
    """Texts (stage, feature, passenger). Until the last stage, one row stands for a group."""

    def raw(table: pd.DataFrame) -> np.ndarray:
        title = table.Name.str.extract(r", (\w+\.)")[0]
        columns = [table.Sex, table.Age, table.Fare.round(2), table.Pclass]
        columns += [table.SibSp + table.Parch, title, table.Embarked]
        return np.array([[_text(value) for value in column] for column in columns], dtype=object)

    final = titanic.encode(rows, study.encoding).round(2).T.map(_text).to_numpy()
    before, filled = raw(rows)[_GROUP_OF], raw(titanic.fill(rows, study.encoding))[_GROUP_OF]
    is_single = np.bincount(_GROUP_OF)[_GROUP_OF] == 1
    return np.stack([before, filled, np.where(is_single[:, None], final, filled), final])


def _text(value: object) -> str:
    return value if isinstance(value, str) else _MISSING if pd.isna(value) else f"{value:g}"


def _table(rows: pd.DataFrame, study: Study) -> Panel:
    cells, count = _cells(rows, study), len(FEATURES)
    # A group's rows lie on top of each other until the one-hot step fans them out.
    heights = np.array([2 * _GROUP_OF + 1] * 3 + [np.arange(count) + 0.5])
    leads = np.diff(_GROUP_OF, prepend=-1) > 0
    shown = np.array([leads] * 3 + [np.ones(count)]) * np.where(
        np.isin(FEATURES, study.names) | (np.arange(4) < 3)[:, None], 1.0, 0.25
    )
    x, y = np.broadcast_arrays(np.arange(len(rows)) + 0.5, heights[..., None])
    changed = np.concatenate([cells[:1] == _MISSING, cells[1:] != cells[:-1]])
    changed[-1] = cells[-1] != "0"
    tints = np.where(cells == _MISSING, 2, changed).reshape(4, -1)
    opacity = Moving(np.repeat(shown, len(rows), axis=1))
    tiles = rectangles(x - 0.47, x + 0.47, y - 0.45, y + 0.45).reshape(4, -1, 4, 2)
    names = [np.array(_RAW_NAMES)[_GROUP_OF]] * 3 + [FEATURES]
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
    return Panel(Moving(STAGES), (-1.4, len(rows)), (count, -1.1), marks, axes=False)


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
        marks.append(Points(np.column_stack([titanic.PUBLISHED, rows]), 0, [GREEN], ["diamond"], 5))
        legend.append(Key("published", GREEN, "diamond"))
    return Panel(
        "β",
        span(weights, [-1, 1]),
        (len(FEATURES) - 0.4, -0.6),
        marks,
        legend=legend,
        y_ticks=list(enumerate(FEATURES)),
    )


def _waterfall(shares: np.ndarray, labels: list[str]) -> Panel:
    """Each bar starts where the one above it ends; the last is their sum."""
    ends = shares.cumsum(axis=1)
    starts = np.column_stack([ends - shares, np.zeros(len(ends))])
    ends = np.column_stack([ends, ends[:, -1]])
    rows = np.arange(ends.shape[1])
    kinds = np.where(rows == rows[-1], 2, ends > starts)
    texts = [[numerals.term(share) for share in frame] for frame in (ends - starts).tolist()]
    low, high = span(starts, ends)
    margin = np.column_stack([np.full(len(rows), high), rows])
    bars = Moving(rectangles(starts, ends, rows - 0.36, rows + 0.36))
    return Panel(
        "Shares of the log-odds",
        (low, high + 0.16 * (high - low)),
        (rows[-1] + 0.6, -0.6),
        [
            Line([1, 0, 0], INK, width=1.5),
            Paths(bars, (BLUE, ORANGE, PURPLE), Moving(kinds), width=1, fill=0.75),
            Labels(margin, Moving(texts), align="left"),
        ],
        legend=_DIRECTIONS,
        y_ticks=list(enumerate([*labels, "Sum z"])),
    )
