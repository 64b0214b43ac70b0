"""A transformer reading a digit: its steps, where it looks, and the causal mask.

Layers, heads and patches are counted from 1 on screen, and from 0 in arguments.
"""

from dataclasses import replace

import numpy as np

from mlviz.drawing import numerals
from mlviz.drawing.handles import Pen
from mlviz.drawing.marks import Field, Labels, Mark, Moving, Paths
from mlviz.drawing.palette import GREEN, GRID, INK, MUTED, PAPER, PURPLE, SIGNED, faded
from mlviz.drawing.pieces.pictures import picture
from mlviz.drawing.views import Caption, Column, Panel, Readout, Row, Stats, span
from mlviz.figures.animation import Animation, Axis
from mlviz.figures.attention import _patch_grid
from mlviz.figures.attention._patch_grid import CENTRES, CORNERS, NUMBERS, SIDE, TOKENS, boxes
from mlviz.maths.attention import Layer, Reading, patches, spread

__all__ = ["gaze_scene", "mask_scene", "steps_scene"]

_STAGES = ("Patches", "Tokens", "Queries", "Keys", "Soft-max", "Values", "Mix", "Answer")
_WORDS = "the cat sat on the mat and then it fell asleep in the warm morning sun".split()  # noqa: SIM905
_TO_LANGUAGE = (
    "In a language model, each token is a piece of a word, and it predicts the next piece. The "
    "mask hides that answer, so every place in a text is an example to learn from. To write, the "
    "model picks a likely piece, adds it to the text and runs again. Our transformer has never "
    "read text, so these words only illustrate the mask."
)
_LEAST_LABELLED = 0.05
_HEAD_PITCH = SIDE + 0.4


def gaze_scene(
    image: np.ndarray, readings: Reading, temperatures: np.ndarray, layer: int = 0, head: int = 0
) -> Animation:
    """Where each patch looks. `readings` is `attention.read` at all the `temperatures`."""
    both = (0, 1)
    scores, weights = (
        readings.layers[layer].scores[:, head],
        readings.layers[layer].weights[:, head],
    )
    digit = _patch_grid.grid(
        f"Layer {layer + 1}, head {head + 1}",
        [_patch_grid.ink(image), _patch_grid.shading(_as_grid(weights), both)],
        axis=1,
        over=[*_links(weights, both), _patch_grid.patch_numbers()],
    )
    charts = [
        _by_patch("Scores", scores, MUTED, span(scores, [0])),
        _by_patch("Weights", weights, PURPLE, (0, 1.05)),
    ]
    side = [
        _all_heads(image, readings, layer, head),
        _patch_grid.class_panel("Probability of each digit", readings.probabilities),
    ]
    favourites = weights.argmax(axis=-1)
    shares = [numerals.percents(row, 0) for row in weights.max(axis=-1)]
    verdict = Readout("prediction", "Reads it as", Moving(_verdicts(readings.probabilities)))
    readouts = [*_readouts(weights, both), verdict]
    formulas = [
        [
            f"Patch {best + 1} scores {numerals.number(row[best])}. At temperature "
            f"{temperature:.3g}, soft-max gives it a weight of {share}."
            for row, best, share in zip(*frame, strict=True)
        ]
        for temperature, *frame in zip(temperatures, scores, favourites, shares, strict=True)
    ]
    texts = [f"{temperature:.3g}" for temperature in temperatures]
    return Animation(
        "A digit in 16 patches, shaded by how much attention the chosen patch gives to each",
        Column(
            [
                Row([Column([digit, Stats(readouts, 2)]), Column(charts), Column(side)], (4, 3, 3)),
                Caption("formula", Moving(formulas, both), "formula"),
            ]
        ),
        [
            Axis("temperature", "Temperature", temperatures, texts, 1, stops=[("As trained", 1)]),
            _patch_grid.patch_axis(),
        ],
    )


def steps_scene(image: np.ndarray, reading: Reading, layer: int = 0, head: int = 0) -> Animation:
    """One patch followed through one head, from its pixels to the class."""
    one = Layer(**{name: part[head] for name, part in vars(reading.layers[layer]).items()})
    thumbnails = patches(image, len(image) // SIDE).reshape(-1, len(image) // SIDE)
    best_keys = Moving(boxes(0, one.weights.argmax(axis=1), TOKENS, 1), (1,))
    # A value fades as its weight falls short of the largest.
    faintness = Moving(0.85 * (1 - one.weights / one.weights.max(axis=1, keepdims=True)), (1,))
    tables: dict[str, list[Mark]] = {
        "2. Tokens": [
            _patch_grid.ink(thumbnails, (0, 1, 0, TOKENS)),
            _signed(reading.tokens[layer], 1.2),
        ],
        "3. Queries": [_signed(one.queries)],
        "4. Keys": [_signed(one.keys), Paths(best_keys, PURPLE, width=2.5)],
        "5. Weights": [_patch_grid.shading(one.weights, None)],
        "6. Values": [
            _signed(one.values),
            Paths(boxes(0, NUMBERS - 1, TOKENS, 1), PAPER, width=0, fill=faintness),
        ],
        "7. Mixed values": [_signed(one.mixed, reach=np.abs(one.values).max())],
    }
    panels = [
        _patch_grid.grid("1. Patches", [_patch_grid.ink(image), _patch_grid.patch_numbers()], 1),
        *(_patch_grid.rows(title, marks, axis=1) for title, marks in tables.items()),
        _patch_grid.class_panel("8. Answer", reading.probabilities),
    ]
    stages = np.arange(len(_STAGES))
    panels = [
        replace(panel, marks=[*panel.marks, _patch_grid.veil(Moving(0.88 * (stages < stage)))])
        for stage, panel in enumerate(panels)
    ]
    verdict = Readout("prediction", "Reads it as", _verdicts(reading.probabilities)[0])
    stories = np.transpose([_story(reading, one, layer, patch) for patch in range(TOKENS)])
    return Animation(
        "A digit's patches become tokens, queries, keys, attention weights, mixed values, a class",
        Column(
            [
                Stats([*_readouts(one.weights, (1,)), verdict]),
                *(Row(half, phone_columns=2) for half in (panels[:4], panels[4:])),
                Caption("story", Moving(stories, (0, 1)), "formula"),
            ]
        ),
        [
            Axis("stage", "Stage", stages + 1, _STAGES, len(stages), seconds=28, smooth=False),
            _patch_grid.patch_axis(),
        ],
    )


def mask_scene(image: np.ndarray, reading: Reading, layer: int = 0, head: int = 0) -> Animation:
    """Attention that may only look back, on patches and on words. `reading` must be causal."""
    weights = reading.layers[layer].weights[head]
    future = ~np.tri(TOKENS, dtype=bool)
    hidden = Field(Moving(_as_grid(future)), colors=(faded(GRID, 0), GRID), smooth=False)
    shading = _patch_grid.shading(_as_grid(weights), (0,))
    masked = Field(future, colors=(faded(GRID, 0), GRID), smooth=False)
    notice = Labels([(0.7 * TOKENS, 0.25 * TOKENS)], ["hidden: weight 0"], MUTED)
    words = [[*_WORDS[:seen], "?", *[""] * TOKENS][:TOKENS] for seen in NUMBERS]
    panels = [
        _patch_grid.grid(
            "Patches, in reading order",
            [_patch_grid.ink(image), shading, replace(hidden, opacity=0.85)],
            axis=0,
            over=[*_links(weights, (0,)), _patch_grid.patch_numbers()],
        ),
        _patch_grid.rows(
            "One row of weights for each patch",
            [masked, _patch_grid.shading(weights, None), notice],
            0,
        ),
        _patch_grid.grid(
            "The causal mask on a text",
            [hidden],
            axis=0,
            over=[Labels(CENTRES - (0, 0.25), Moving(words), size=1.15)],
            name="words",
        ),
    ]
    later = Moving(numerals.percents((weights * future).sum(axis=1), 0))
    readouts = [*_readouts(weights, (0,)), Readout("future", "Weight on later patches", later)]
    lines = [
        f"A language model reads “{' '.join(_WORDS[:seen])}” and learns to predict "
        + (f"“{_WORDS[seen]}”." if seen < TOKENS else "the end of the text.")
        for seen in NUMBERS
    ]
    return Animation(
        "Under the causal mask each patch or word attends only to itself and to earlier ones",
        Column(
            [
                Stats(readouts),
                Row(panels),
                Caption("story", Moving(lines), "formula"),
                Caption("language", _TO_LANGUAGE),
            ]
        ),
        [_patch_grid.patch_axis()],
    )


def head_at(point: np.ndarray) -> tuple[int, int]:
    """The layer and head under a click on the panel of all heads."""
    head, layer = point // _HEAD_PITCH
    return int(layer), int(head)


def _as_grid(rows: np.ndarray) -> np.ndarray:
    return rows.reshape(*rows.shape[:-1], SIDE, SIDE)


def _readouts(weights: np.ndarray, along: tuple[int, ...]) -> list[Readout]:
    favourites = (weights.argmax(axis=-1) + 1).astype(str)
    largest = np.vectorize(numerals.percent)(weights.max(axis=-1), 0)
    spreads = np.vectorize(numerals.number)(spread(weights), 1)
    return [
        Readout("favourite", "Looks most at patch", Moving(favourites, along)),
        Readout("weight", "Largest weight", Moving(largest, along), color=PURPLE),
        Readout("spread", "Patches that count", Moving(spreads, along)),
    ]


def _verdicts(probabilities: np.ndarray) -> list[str]:
    return [
        f"{row.argmax()} ({numerals.percent(row.max(), 0)})" for row in np.atleast_2d(probabilities)
    ]


def _signed(table: np.ndarray, left: float = 0, reach: float | None = None) -> Field:
    reach = 0.8 * float(reach or np.abs(table).max())
    return Field(table, (left, TOKENS, 0, TOKENS), SIGNED, (-reach, reach), smooth=False)


def _links(weights: np.ndarray, along: tuple[int, ...]) -> list[Mark]:
    """Lines from the chosen patch, as thick as their weights, and the larger weights in text."""
    ends = np.stack(np.broadcast_arrays(CENTRES[:, None], CENTRES), axis=2)
    texts = np.char.add(np.rint(100 * weights).astype(int).astype(str), "%")
    return [
        Paths(
            Moving(ends, along[-1:]),
            GREEN,
            width=Moving(18 * weights, along, 8),
            opacity=0.9,
            name="looks",
        ),
        Labels(
            CORNERS + np.array([0.5, 0.84]),
            Moving(np.where(weights >= _LEAST_LABELLED, texts, ""), along),
            size=1.1,
            name="looks",
        ),
    ]


def _by_patch(title: str, heights: np.ndarray, color: str, y: tuple[float, float]) -> Panel:
    ticks = [(float(n), str(n)) for n in NUMBERS[::3]]
    marks = [_patch_grid.bars(heights, (0, 1), color)]
    return Panel(
        title, (0.4, TOKENS + 0.6), y, marks, x_label="Patch", x_ticks=ticks, name=title.lower()
    )


def _all_heads(image: np.ndarray, readings: Reading, layer: int, head: int) -> Panel:
    weights = np.array([each.weights for each in readings.layers])
    layers, _, heads = weights.shape[:3]
    margin = (_HEAD_PITCH - SIDE) / 2
    corners = _HEAD_PITCH * np.indices((layers, heads))[::-1] + margin
    marks: list[Mark] = []
    for row, column in np.ndindex(layers, heads):
        x, y = corners[:, row, column].tolist()
        extent = (x, x + SIDE, y, y + SIDE)
        marks += [
            replace(_patch_grid.ink(image, extent), opacity=0.5),
            _patch_grid.shading(_as_grid(weights[row, :, column]), (0, 1), extent=extent),
        ]
    frames = boxes(corners[0], corners[1], SIDE, SIDE)
    marks += [Paths(frames.reshape(-1, 5, 2), MUTED, width=1), Paths(frames[layer, head], INK)]
    shape = (_HEAD_PITCH * layers, _HEAD_PITCH * heads)
    return picture(
        "Click a head. Each row is a layer.", shape, marks, handles=[Pen("head")], name="heads"
    )


def _story(reading: Reading, one: Layer, layer: int, patch: int) -> list[str]:
    """A sentence for each of the stages."""
    best, d = int(one.weights[patch].argmax()), one.keys.shape[1]
    score, weight = numerals.number(one.scores[patch, best]), one.weights[patch, best]
    earlier = ", which layer 1 has updated" if layer else ""
    return [
        f"The digit is cut into {TOKENS} patches. Follow patch {patch + 1}, outlined in green.",
        f"Its pixels and position become a token{earlier}: a row of "
        f"{reading.tokens[layer].shape[1]} numbers. Orange is positive, and blue negative.",
        f"The head turns the token into a query of {d} numbers, which says what it looks for.",
        f"Each token also gets a key, which says what it offers. The key of patch {best + 1} "
        f"matches best, with a score of {score}.",
        f"Soft-max turns the scores into weights that add up to 1. Patch {best + 1} gets "
        f"{numerals.percent(weight, 0)}.",
        "Each token also gets a value, which is what it hands over. Values with little weight "
        "are faded here.",
        f"Patch {patch + 1} receives {weight:.2f} × the value of patch {best + 1}, plus each other "
        "value times its weight.",
        "The mixes update the tokens. In the end each token scores the ten digits, and their "
        f"average says {_verdicts(reading.probabilities)[0]}.",
    ]
