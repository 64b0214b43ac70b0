"""Four classic classifiers, each on pixels and on a ConvNet's features."""

from collections.abc import Sequence

import numpy as np

from mlviz.drawing import numerals
from mlviz.drawing.marks import Labels, Mark, Paths, Points
from mlviz.drawing.palette import INK, MUTED, PURPLE
from mlviz.drawing.pieces.image_map import image_map
from mlviz.drawing.views import Caption, Column, Key, Panel, Row, Table
from mlviz.figures.animation import Animation

_SQUARE = np.array([(0, 0), (1, 0), (1, 1), (0, 1)])
_BAR = 0.36


def classic_scene(
    models: Sequence[str], accuracies: np.ndarray, own: float, maps: np.ndarray, labels: np.ndarray
) -> Animation:
    """`accuracies` is (models, 2), and `own` the network's.

    `maps` (2, n, 2) and `labels` are those of the images that were scored.
    """
    scored = len(labels)
    errors, own_errors = np.rint((1 - accuracies) * scored).astype(int), round((1 - own) * scored)
    marks: list[Mark] = []
    for space, color in enumerate((MUTED, PURPLE)):
        tops = np.arange(len(models)) + (space - 1) * _BAR
        ends = np.column_stack([errors[:, space], tops + _BAR / 2])
        bars = [_SQUARE * (n, 0.94 * _BAR) + (0, y - _BAR / 2) for n, y in ends]
        counts = [f"{n:,}" for n in errors[:, space]]
        marks.append(Paths(np.array(bars), color, width=0, fill=0.9))
        marks.append(Labels(ends, counts, color, size=1.25, align="left", shift=(10, 0)))
    reach = (len(models) - 0.5, -0.6)
    marks.append(Paths([(own_errors, y) for y in reach], INK, width=2, dashed=True))
    chart = Panel(
        f"Mistakes on {scored:,} images",
        (0, 1.12 * errors.max()),
        reach,
        marks,
        legend=[
            Key("on pixels", MUTED, "square"),
            Key("on features", PURPLE, "square"),
            Key(f"the ConvNet itself: {own_errors}", INK, "dashes"),
        ],
        y_ticks=list(enumerate(models)),
    )
    keys = [model.split()[-1].lower() for model in models]
    table = Table(
        "Accuracy",
        rows=models,
        columns=["784 pixels", "64 features"],
        cells=np.array([numerals.percents(row) for row in accuracies]),
        names=[[f"{key}_pixels", f"{key}_features"] for key in keys],
        shade=np.tile([0, 0.3], (len(models), 1)),
    )
    finding = (
        f"On pixels the best model makes {errors[:, 0].min()} mistakes. On the ConvNet's features "
        f"the worst makes {errors[:, 1].max()}."
    )
    method = (
        f"All eight were fitted beforehand to the same {scored:,} even-numbered test images, and "
        "scored on the odd-numbered ones. The features had a head start: the ConvNet learnt them "
        "from 60,000 other labelled images."
    )
    spaces = [
        image_map(title, [Points(xy, labels, symbols=["circle"], size=1.1)], zoom=False)
        for title, xy in zip(("Map of the pixels", "Map of the features"), maps, strict=True)
    ]
    side = Column(
        [
            table,
            Row(spaces, phone_columns=2),
            Caption("finding", finding, "formula"),
            Caption("remark", method),
        ]
    )
    return Animation(
        "Bars of the mistakes that four classic classifiers make on pixels, and on the features "
        "of a ConvNet",
        Row([chart, side], sizes=(3, 2)),
    )
