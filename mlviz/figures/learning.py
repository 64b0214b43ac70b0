"""A table of flowers becomes dots, and the simplest models learn from them."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from mlviz.drawing import numerals
from mlviz.drawing.handles import Scrub
from mlviz.drawing.marks import Extent, Labels, Line, Mark, Moving, Numbers, Paths, Points, Words
from mlviz.drawing.palette import CLASSES, INK, MUTED, PURPLE, RED
from mlviz.drawing.pieces.cloud_plane import class_keys
from mlviz.drawing.pieces.regions import regions, voronoi_scores
from mlviz.drawing.views import Caption, Column, Key, Panel, Readout, Row, Stats, Table
from mlviz.figures.animation import Animation, Axis
from mlviz.maths.clouds import Cloud
from mlviz.maths.first_models import Grouping, Tilts, Trials

_FRAMES_PER_ROW = 10
_DOT = 5.0
_CENTRE_KEY = Key("centre", INK, "plus", name="model")
_TEST_KEYS = (
    Key("test flower", MUTED, "circle", hollow=True, name="test"),
    Key("mistake", RED, "ring", name="test"),
)
# Unlike the species' looks, since a group is not a species.
_GROUP_COLORS, _GROUP_SYMBOLS = CLASSES[3:6], ("diamond", "wedge", "circle")


def table_scene(flowers: Cloud, listed: Sequence[int]) -> Animation:
    """Each of the `listed` rows travels right by its length, and then up by its width."""
    X, y = flowers.X[list(listed)], flowers.y[list(listed)]
    others = np.setdiff1d(np.arange(len(flowers.y)), listed)
    done = np.arange(len(y) * _FRAMES_PER_ROW + 1) / _FRAMES_PER_ROW
    more = np.arange(0, len(others) + 1, 2)
    progress = np.clip(done[:, None] - np.arange(len(y)), 0, 1)
    places = X * np.clip(2 * progress[..., None] - [0, 1], 0, 1)
    current = np.maximum(np.ceil(done).astype(int) - 1, 0)
    numbers = [str(row + 1) for row in range(len(y))]

    names = np.array(flowers.class_names)
    cells = np.column_stack([*(numerals.numbers(column, 1) for column in X.T), names[y]])
    is_current = (current[:, None] == np.arange(len(y))) & (progress > 0)
    table = Table(
        f"{len(y)} of the {len(flowers.y)} flowers (sizes in cm)",
        [f"Flower {number}" for number in numbers],
        [*(name.removesuffix(" (cm)") for name in flowers.feature_names), "Species"],
        cells,
        shade=Moving(np.where(is_current[..., None], 0.6, [0, 0, 0.6]), jump=True),
        colors=[[PURPLE, PURPLE, CLASSES[label]] for label in y],
        name="table",
    )
    arrived = np.where(np.arange(len(others)) < more[:, None], flowers.y[others], -1)
    marks: list[Mark] = [
        Points(flowers.X[others], Moving(arrived, (1,)), size=_DOT, opacity=0.7),
        *_trail(places[np.arange(len(done)), current], X[current], progress.max(axis=1) > 0),
        Points(Moving(places), Moving(np.where(progress > 0, y, -1)), size=8, opacity=1),
        Labels(X, Moving(np.where(progress == 1, numbers, "")), shift=(0, 19), name="trail"),
    ]
    _, right, _, top = _box(flowers.X)
    plane = _plane(flowers, marks, x=(-0.2, right), y=(-0.1, top), aspect="free")
    counts = done.astype(int)
    dots = Readout("dots", "Flowers drawn", Moving((counts[:, None] + more).astype(str), (0, 1)))
    return Animation(
        "Each row of a table of iris flowers becomes a dot, placed by its length and its width",
        Row([table, Column([Stats([dots]), plane])], sizes=(4, 5)),
        [
            Axis("rows", "Rows", done, list(counts.astype(str)), done[-1], seconds=12),
            Axis("more", "Other flowers", more, start=more[-1], seconds=4),
        ],
    )


def _trail(here: np.ndarray, goal: np.ndarray, has_begun: np.ndarray) -> list[Mark]:
    """The way that the current row has come, with the row's two numbers on it."""
    way = np.stack([0 * here, here * [1, 0], here], axis=1)
    right = np.where(has_begun, [f"{length:.1f} right" for length in goal[:, 0]], "")
    up = np.where(here[:, 1] > 0, [f"{width:.1f} up" for width in goal[:, 1]], "")
    below, beside = (Moving((goal * part)[:, None], jump=True) for part in ([0.5, 0], [1, 0.5]))
    return [
        Paths(Moving(way, jump=True), PURPLE, name="trail"),
        Labels(below, Moving(right[:, None]), PURPLE, shift=(0, 13), name="trail"),
        Labels(beside, Moving(up[:, None]), PURPLE, align="left", shift=(12, 0), name="trail"),
    ]


def training_scene(flowers: Cloud, counts: np.ndarray, trials: Trials) -> Animation:
    X, y = flowers.training
    seen = np.where(np.arange(len(y)) < counts[:, None], y, -1)
    marks: list[Mark] = [
        _regions(trials.centres, flowers.X),
        Points(X, Moving(seen), size=_DOT, name="training"),
        _test_points(flowers.test[0], flowers, trials),
        _centres(Moving(trials.centres)),
    ]
    legend = [*class_keys(flowers.class_names), _CENTRE_KEY, *_TEST_KEYS]
    return Animation(
        "The centre of each species settles as the model sees more flowers, and is then tested",
        Column([Stats([_right(trials)]), _plane(flowers, marks, legend=legend)]),
        [Axis("seen", "Flowers seen", counts, start=counts[-1], seconds=7, ease=2)],
    )


def new_flowers(flowers: Cloud) -> np.ndarray:
    """A grid (lengths, widths, 2) of all the sizes in view, a millimetre apart."""
    x0, x1, y0, y1 = (round(10 * edge) for edge in _box(flowers.X))
    return np.moveaxis(np.mgrid[x0 + 4 : x1 - 1, y0 + 2 : y1 - 2], 0, -1) / 10


def inference_scene(flowers: Cloud, centres: np.ndarray, answers: np.ndarray) -> Animation:
    """`answers` holds the predicted class of each of `new_flowers`."""
    grid, both = new_flowers(flowers), (0, 1)
    lengths, widths = grid[:, 0, 0], grid[0, :, 1]
    left, _, bottom, _ = _box(flowers.X)
    corners = grid[[0, -1]][:, [0, -1]]
    foot, side = corners * [1, 0] + [0, bottom], corners * [0, 1] + [left, 0]
    spokes = np.stack(np.broadcast_arrays(corners[:, :, None], centres), axis=-2)
    nearest = np.where(answers[..., None] == np.arange(len(centres)), 0, -1)
    flower = Moving(corners[:, :, None], both)
    marks: list[Mark] = [
        _regions(centres, flowers.X),
        Paths(Moving(np.stack([foot, corners, side], axis=2), both), PURPLE, width=2, dashed=True),
        Paths(Moving(spokes, both), INK, Moving(nearest, both), width=2),
        _centres(centres),
        Points(flower, Moving(answers[..., None], both), size=9, opacity=1),
        Labels(flower, ["new flower"], shift=(0, 21)),
    ]
    knobs = [
        Scrub(np.column_stack([lengths, np.full_like(lengths, bottom)])),
        Scrub(np.column_stack([np.full_like(widths, left), widths]), axis=1),
    ]
    legend = [*class_keys(flowers.class_names), _CENTRE_KEY]
    species = Moving(np.array(flowers.class_names)[answers], both)
    start = np.quantile(flowers.X, 0.4, axis=0) - [0.5, 0]
    return Animation(
        "A new flower gets the species of the centre that is nearest to it",
        Column(
            [
                Stats([Readout("species", "The model predicts", species, lead=True)]),
                _plane(flowers, marks, handles=knobs, legend=legend),
            ]
        ),
        [
            Axis("length", "Length", lengths, _centimetres(lengths, 1), start[0]),
            Axis("width", "Width", widths, _centimetres(widths, 1), start[1]),
        ],
    )


def regression_scene(flowers: Cloud, tilts: Tilts) -> Animation:
    X = flowers.training[0]
    slopes, intercepts = tilts.slopes, tilts.intercepts
    # All of it is linear in the slope, so the first and the last frame are enough.
    on_line = np.stack(np.broadcast_arrays(X[:, 0], tilts.predictions[[0, -1]]), axis=-1)
    sticks = np.stack(np.broadcast_arrays(X, on_line), axis=-2)
    marks: list[Mark] = [
        Paths(Moving(sticks), RED, width=1.5, opacity=0.7),
        Points(X, colors=[MUTED], size=_DOT),
        Line(Moving(np.column_stack([slopes, -np.ones_like(slopes), intercepts])), PURPLE),
    ]
    grip = X[:, 0].max() - 0.3
    knob = Scrub(np.column_stack([np.full_like(slopes, grip), slopes * grip + intercepts]))
    legend = [Key("flower", MUTED, "circle"), Key("prediction", PURPLE), Key("error", RED)]
    errors = Moving(_centimetres(tilts.errors, 2))
    formulas = [
        f"predicted width = {numerals.number(slope)} × length {numerals.term(intercept)}"
        for slope, intercept in zip(slopes, intercepts, strict=True)
    ]
    return Animation(
        "A line predicts each flower's width from its length, and tilts to make its errors small",
        Column(
            [
                Stats([Readout("error", "Average error", errors, color=RED, lead=True)]),
                _plane(flowers, marks, handles=[knob], legend=legend, aspect="free"),
                Caption("formula", Moving(formulas), "formula"),
            ]
        ),
        [Axis("slope", "Slope", slopes, numerals.numbers(slopes), 0, seconds=6)],
    )


def clustering_scene(flowers: Cloud, grouping: Grouping) -> Animation:
    """Round 0 has no groups yet."""
    run, count = grouping.run, len(flowers.y)
    rounds = np.arange(len(run.labels) + 1)
    looks = np.vstack([np.zeros(count, dtype=int), run.labels + 1])
    centres = np.concatenate([run.centres[:1], run.centres])
    colors, symbols = (MUTED, *_GROUP_COLORS), ("circle", *_GROUP_SYMBOLS)
    marks: list[Mark] = [
        Points(flowers.X, Moving(looks), colors, symbols, _DOT),
        replace(_centres(Moving(centres)), classes=Moving(np.sign(rounds) - 1)),
    ]
    keys = [Key(f"group {i}", colors[i], symbols[i], name="model") for i in range(1, len(colors))]
    texts = ["no groups yet", *(f"{matched} of {count}" for matched in grouping.matched)]
    matched = Readout("matched", "Grouped with their own species", Moving(texts), lead=True)
    return Animation(
        "Flowers without labels are sorted into three groups by where their dots lie",
        Column([Stats([matched]), _plane(flowers, marks, legend=[*keys, _CENTRE_KEY])]),
        [Axis("round", "Round", rounds, seconds=4)],
    )


def geometry_scene(
    flowers: Cloud, shares: np.ndarray, spaces: np.ndarray, trials: Trials
) -> Animation:
    """`spaces` (frames, flowers, 2) leads in a straight line from the petals to the sepals."""
    ends = spaces[[0, -1]]
    marks: list[Mark] = [
        _regions(trials.centres, ends),
        Points(Moving(ends[:, flowers.train]), flowers.training[1], size=_DOT, name="training"),
        _test_points(Moving(ends[:, ~flowers.train]), flowers, trials),
        _centres(Moving(trials.centres)),
    ]
    titles = ["Petals", *["From petals to sepals"] * (len(shares) - 2), "Sepals"]
    box = _box(ends)
    plane = _plane(
        flowers,
        marks,
        Moving(titles),
        x=box[:2],
        y=box[2:],
        x_label="Length (cm)",
        y_label="Width (cm)",
        legend=[*class_keys(flowers.class_names), _CENTRE_KEY, *_TEST_KEYS],
    )
    texts = numerals.percents(shares, 0)
    return Animation(
        "The same flowers move from the sizes of their petals to the sizes of their sepals",
        Column([Stats([_right(trials)]), plane]),
        [Axis("sepals", "Towards the sepals", shares, texts, seconds=5)],
    )


def _box(X: np.ndarray) -> Extent:
    """Room round the flowers, but no negative sizes."""
    flat = X.reshape(-1, 2)
    low, high = np.maximum(flat.min(axis=0) - [1, 0.3], 0), flat.max(axis=0) + np.array([0.4, 0.6])
    return float(low[0]), float(high[0]), float(low[1]), float(high[1])


def _plane(flowers: Cloud, marks: Sequence[Mark], title: Words = "", **options: Any) -> Panel:
    """With equal scales, so that the centre which looks nearest is the nearest."""
    box = _box(flowers.X)
    usual: dict[str, Any] = {
        "x": box[:2],
        "y": box[2:],
        "x_label": flowers.feature_names[0],
        "y_label": flowers.feature_names[1],
        "aspect": "box",
        "legend": class_keys(flowers.class_names),
        "name": "plane",
    }
    return Panel(title, marks=marks, **(usual | options))


def _regions(centres: np.ndarray, X: np.ndarray) -> Paths:
    return replace(regions(voronoi_scores(centres), _box(X)), name="model")


def _centres(xy: Numbers) -> Points:
    return Points(xy, colors=[INK], symbols=["plus"], size=10, opacity=1, name="model")


def _test_points(xy: Numbers, flowers: Cloud, trials: Trials) -> Points:
    y = flowers.test[1]
    hollow, wrong = np.ones(len(y), dtype=bool), Moving(trials.wrong)
    return Points(xy, y, size=_DOT, hollow=hollow, ringed=wrong, ring_color=RED, name="test")


def _right(trials: Trials) -> Readout:
    texts = [f"{(~wrong).sum()} of {len(wrong)}" for wrong in trials.wrong]
    return Readout("right", "Test flowers named correctly", Moving(texts), lead=True)


def _centimetres(values: np.ndarray, decimals: int) -> list[str]:
    return [f"{text} cm" for text in numerals.numbers(values, decimals)]
