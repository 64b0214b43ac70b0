"""A cut-out learnt from brush strokes, and a convolutional net learning to segment."""

from typing import Any

import numpy as np
from scipy.ndimage import gaussian_filter

from mlviz.drawing import numerals, plotly_traces
from mlviz.drawing.handles import Pen, Scrub
from mlviz.drawing.marks import Field, Image, Labels, Mark, Moving, Paths, Points, Shared
from mlviz.drawing.palette import BLUE, GREEN, GRID, INK, MUTED, ORANGE, PAPER, PURPLE, RED, faded
from mlviz.drawing.pieces.confusion import confusion_table
from mlviz.drawing.pieces.pictures import mosaic, picture
from mlviz.drawing.views import Caption, Column, Key, Panel, Readout, Row, Stats
from mlviz.drawing.wire import Packer
from mlviz.figures.animation import Animation, Axis
from mlviz.maths import metrics
from mlviz.maths.logistic import sigmoid
from mlviz.maths.segmentation import Learning, Recording, iou, pixel_losses

__all__ = ["strokes_scene", "training_scene"]

_THRESHOLDS = np.arange(1, 50) / 50
_LEVELS = 250  # of probability: they fit in a byte, and every threshold falls between two
_BINS = 50
_SURENESS = (BLUE, GRID, ORANGE)
_OUTLINE = "#fefefe"  # on photos, which do not change with the theme
_GAP = 3
_LARGE_LOSS = 1.5


def strokes_scene(photo: np.ndarray, labels: np.ndarray, learning: Learning) -> Animation:
    """The strokes, the probability map and the cut-out, by step and by threshold."""
    return brush_scene(Shared(photo), labels, learning, brush=0)


def training_scene(recording: Recording) -> Animation:
    """A net's masks, per-pixel losses and scores on held-out images, as it trains."""
    steps, losses = recording.steps, recording.losses
    overlaps = np.array([iou(counts) for counts in recording.counts])
    accuracies = [counts.accuracy for counts in recording.counts]
    readouts = [
        Readout("iou", "IoU", Moving(numerals.numbers(overlaps)), color=GREEN, lead=True),
        Readout("loss", "Log loss", Moving(numerals.numbers(losses, 3)), color=PURPLE, lead=True),
        Readout("accuracy", "Accuracy", Moving(numerals.percents(accuracies))),
    ]
    matrices = np.array([counts.matrix[::-1, ::-1] for counts in recording.counts])
    table = confusion_table(matrices, ["Background", "Garment"], "Pixels of all test images")
    curves = _curves("", steps, {"IoU": (overlaps, GREEN), "log loss": (losses, PURPLE)})
    formulas = [
        f"IoU = TP / (TP + FP + FN) = {c.tp:,} / ({c.tp:,} + {c.fp:,} + {c.fn:,}) = "
        + numerals.number(iou(c))
        for c in recording.counts
    ]
    side = Column([Stats(readouts), table, curves])
    key = Caption(
        "key",
        "The white line is the true outline, and orange means “probably garment”. In the mask, "
        "green is found (TP), blue is missed (FN), and red is a false alarm (FP).",
    )
    pictures = Column([Row(_held_out_panels(recording), phone_columns=2), key])
    return Animation(
        "A net's probability maps for garments pasted on photos sharpen into their true outlines",
        Column(
            [
                Row([pictures, side], sizes=(5, 3)),
                Caption("formula", Moving(formulas), "formula"),
            ]
        ),
        [_step_axis("trained", steps, seconds=9)],
    )


class _Levels(Moving):
    """Bytes that travel as they are, and each read as the middle of its level."""

    def encode(self, packer: Packer) -> Any:
        entry = super().encode(packer)
        entry["moving"]["scale"] = (0.5, 1, 255)
        return entry


def brush_scene(photo: Shared, labels: np.ndarray, learning: Learning, brush: float) -> Animation:
    with np.errstate(over="ignore"):  # NumPy's exp is several times as fast as SciPy's sigmoid
        probabilities = [1 / (1 + np.exp(-frame, dtype=float)) for frame in learning.logits]
    codes = np.array([np.minimum(_LEVELS * p, _LEVELS - 1).astype(np.uint8) for p in probabilities])
    tallies = np.array([np.bincount(frame.ravel(), minlength=_LEVELS) for frame in codes])
    cuts = np.rint(_LEVELS * _THRESHOLDS)
    kept = tallies[:, ::-1].cumsum(axis=1)[:, ::-1][:, cuts.astype(int)] / labels.size

    values, level = _Levels(codes), Moving(cuts, (1,))
    sureness = Field(values, colors=_SURENESS, domain=(0, _LEVELS), level=level)
    step_at_cut = Moving(np.column_stack([cuts - 0.01, cuts]), (1,))
    cover = Field(values, colors=(GRID, faded(GRID, 0)), domain=step_at_cut)
    maps = [
        picture("Probability of “keep”", labels.shape, [sureness], name="probability"),
        picture("Cut-out", labels.shape, [_photo(photo, labels), cover], name="cut_out"),
    ]
    charts = [
        _curves("Loss on painted pixels", learning.steps, {"": (learning.losses, PURPLE)}),
        _histogram(tallies.reshape(len(codes), _BINS, -1).sum(axis=2) / labels.size),
    ]
    readouts = [
        Readout("loss", "Log loss", Moving(numerals.numbers(learning.losses, 3)), color=PURPLE),
        Readout("kept", "Pixels kept", Moving([numerals.percents(row) for row in kept], (0, 1))),
        Readout("features", "Features per pixel", str(learning.features)),
    ]
    formulas = [
        f"A pixel is kept if its probability is at least {t:.2f}, which takes a score of at least "
        + numerals.number(np.log(t / (1 - t)))
        for t in _THRESHOLDS
    ]
    left = Column([_canvas(photo, labels, brush), Stats(readouts)])
    right = Column([Row(maps, phone_columns=2), Row(charts)], sizes=(3, 2))
    return Animation(
        "A probability map learnt from brush strokes on a photo, and the cut-out that it gives",
        Column([Row([left, right], (2, 3)), Caption("formula", Moving(formulas, (1,)), "formula")]),
        [
            _step_axis("step", learning.steps, seconds=5),
            Axis("threshold", "Threshold", _THRESHOLDS, numerals.numbers(_THRESHOLDS), 0.5),
        ],
    )


def hint_scene(photo: Shared, labels: np.ndarray, hint: str, brush: float) -> Animation:
    """Laid out like `brush_scene`, so that the chosen brush outlives the change."""
    parts = [Column([_canvas(photo, labels, brush)]), Column([Caption("hint", hint, "warning")])]
    return Animation("A photo to paint on", Column([Row(parts, (2, 3))]))


def _step_axis(key: str, steps: np.ndarray, seconds: float) -> Axis:
    return Axis(key, "Step", steps, [f"{step:,}" for step in steps], steps[-1], seconds)


def _photo(photo: Shared, labels: np.ndarray) -> Image:
    return Image(photo, (0, labels.shape[1], 0, labels.shape[0]), smooth=True)


def _outline(mask: np.ndarray) -> Field:
    return Field(mask, colors=(faded(INK, 0),) * 2, level=0.5, level_color=_OUTLINE)


def _canvas(photo: Shared, labels: np.ndarray, brush: float) -> Panel:
    colors = (faded(INK, 0), BLUE, ORANGE)
    painted = Field(labels + 1, colors=colors, domain=None)
    outline = _outline(gaussian_filter((labels >= 0).astype(np.float32), 0.8))
    radius = brush * max(labels.shape) / 2
    pens = [
        Pen("keep", "brush", "Keep", radius, ORANGE, opacity=0.9),
        Pen("drop", "brush", "Background", radius, BLUE, opacity=0.9),
        Pen("erase", "brush", "Erase", radius, MUTED),
    ]
    marks: list[Mark] = [_photo(photo, labels), painted, outline]
    return picture("Strokes", labels.shape, marks, handles=pens, name="canvas")


def _curves(title: str, steps: np.ndarray, series: dict[str, tuple[np.ndarray, str]]) -> Panel:
    """Against the root of the step, which gives the eventful start more room."""
    x, colors = np.sqrt(steps), [color for _, color in series.values()]
    here = np.stack([np.column_stack([x, values]) for values, _ in series.values()], axis=1)
    return Panel(
        title,
        (-0.02 * x[-1], 1.04 * x[-1]),
        (0, 1.08 * np.nanmax(here[..., 1])),
        [Points(Moving(here), np.arange(len(colors)), colors, ("circle",), size=6, opacity=1)],
        [plotly_traces.curve(x, values, color) for values, color in series.values()],
        [Scrub(x, color=INK, bold=False)],
        [Key(name, color) for name, (_, color) in series.items() if name],
        x_label="Step",
        x_ticks=[(step**0.5, f"{step:,}") for step in (0, 25, 100, 400, 1000) if step <= steps[-1]],
    )


def _histogram(shares: np.ndarray) -> Panel:
    """On a root scale, or the undecided pixels would vanish beside the sure ones."""
    edges = np.linspace(0, 1, _BINS + 1)
    x = np.column_stack([edges[:-1], edges[:-1], edges[1:], edges[1:]])
    bars = np.stack(np.broadcast_arrays(x, np.sqrt(shares)[..., None] * [0, 1, 1, 0]), axis=-1)
    kept = Moving(edges[:-1] + 0.5 / _BINS >= _THRESHOLDS[:, None] - 1e-9, (1,))
    return Panel(
        "Drag the threshold",
        (-0.02, 1.02),
        (0, 1.05),
        [Paths(Moving(bars), (BLUE, ORANGE), kept, width=0, fill=0.8)],
        handles=[Scrub(_THRESHOLDS, axis=1, color=INK)],
        x_label="Probability of “keep”",
        y_label="Pixels",
        y_ticks=[(share**0.5, f"{share:.0%}") for share in (0, 0.25, 1)],
        name="histogram",
    )


def _held_out_panels(recording: Recording) -> list[Panel]:
    logits, masks = recording.logits, recording.masks

    def stacked(frames: np.ndarray, blank: float = np.nan) -> np.ndarray:
        return np.array([mosaic(frame, 1, _GAP, blank) for frame in frames])

    opaque = np.insert(recording.images, 3, 255, axis=-1)
    photos = np.moveaxis(stacked(np.moveaxis(opaque, -1, 0), 0), 0, -1)
    sureness = Moving(stacked(sigmoid(logits)).astype(np.float16), bits=8)
    losses = np.minimum(pixel_losses(masks, logits), _LARGE_LOSS)
    loss = Moving(stacked(losses).astype(np.float16), bits=8)
    outcomes = Moving(stacked((2 * (logits >= 0) + masks).astype(np.uint8), 4))
    overlaps = [
        [
            f"IoU {numerals.number(iou(metrics.confusion(mask.ravel(), scores.ravel(), 0)))}"
            for mask, scores in zip(masks, frame, strict=True)
        ]
        for frame in logits
    ]
    side = masks.shape[1]
    corners = np.array([(2, (side + _GAP) * row + side - 5) for row in range(len(masks))])
    columns: dict[str, list[Mark]] = {
        "Test image": [Image(photos), _outline(mosaic(masks, 1, _GAP))],
        "Probability": [Field(sureness, colors=_SURENESS, smooth=False)],
        "Loss at each pixel": [
            Field(loss, colors=(GRID, PURPLE), domain=(0, _LARGE_LOSS), smooth=False)
        ],
        "Mask": [
            Field(outcomes, colors=(GRID, BLUE, RED, GREEN, PAPER), domain=None, smooth=False),
            Labels(corners, Moving(overlaps), align="left"),
        ],
    }
    names = ("images", "probability", "pixel_losses", "masks")
    return [
        picture(title, photos.shape, marks, name=name)
        for name, (title, marks) in zip(names, columns.items(), strict=True)
    ]
