"""A network's confusion matrix as it trains, and the images behind one cell."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from mlviz.drawing import numerals
from mlviz.drawing.handles import Pen
from mlviz.drawing.marks import Image, Moving
from mlviz.drawing.palette import GREEN, PURPLE, RED
from mlviz.drawing.pieces.confusion import confusion_table
from mlviz.drawing.pieces.gallery import Grid
from mlviz.drawing.pieces.pictures import picture
from mlviz.drawing.views import Caption, Column, Panel, Readout, Row, Stats, Table
from mlviz.figures.animation import Animation
from mlviz.figures.convnet.depth import training_axis
from mlviz.maths.metrics import ratios

GALLERY = Grid(4, 5)


def mistakes_scene(
    counts: np.ndarray,
    class_names: Sequence[str],
    cell: tuple[int, int],
    examples: Sequence[np.ndarray],
    images_seen: Sequence[int],
    advice: str,
) -> Animation:
    """`counts` and `examples` are for each checkpoint; `cell` is (predicted, actual)."""
    predicted, actual = (class_names[label] for label in cell)
    right, total = np.trace(counts, axis1=1, axis2=2), counts.sum(axis=(1, 2))
    in_cell = counts[:, cell[0], cell[1]]
    readouts = [
        Readout("accuracy", "Accuracy", Moving(numerals.percents(right / total, 2)), lead=True),
        Readout("errors", "Mistakes", Moving([f"{n:,}" for n in total - right]), color=RED),
    ]
    titles = [
        f"Label {actual}, read as {predicted} ({_how_many(len(shown), n)})"
        for n, shown in zip(in_cell, examples, strict=True)
    ]
    side = Column([Stats(readouts), _gallery(titles, examples), Caption("remark", advice)])
    return Animation(
        "The confusion matrix of a ConvNet as it trains, with each class's recall and precision, "
        "and the test images in the chosen cell",
        Row([_matrix(counts, class_names, cell), side], sizes=(2.3, 1)),
        [training_axis(images_seen, glides=False)],
    )


def _how_many(shown: int, count: int) -> str:
    return f"{shown} of {count:,}" if shown < count else f"{count} image{'s' * int(count != 1)}"


def _matrix(counts: np.ndarray, class_names: Sequence[str], cell: tuple[int, int]) -> Table:
    """The plain table, with precision down its right side and recall along its foot."""
    table = confusion_table(counts, class_names, "", click="cell", chosen=cell)
    assert isinstance(table.shade, Moving)
    size, hits = len(class_names), np.diagonal(counts, axis1=1, axis2=2)
    cells = np.full((len(counts), size + 1, size + 1), "", dtype=object)
    cells[:, :size, :size] = counts.astype(str)
    cells[:, :size, size] = [numerals.percents(row) for row in ratios(hits, counts.sum(axis=2))]
    cells[:, size, :size] = [numerals.percents(row) for row in ratios(hits, counts.sum(axis=1))]
    cells[:, size, size] = numerals.percents(hits.sum(axis=1) / counts.sum(axis=(1, 2)))
    colors = np.pad(np.where(np.eye(size), GREEN, RED), (0, 1), constant_values=PURPLE)
    # Even a single mistake is tinted, so that the eye finds it among the zeros.
    tints = np.where(
        counts > 0, np.maximum(table.shade.values, 0.12 + 0.02 * counts.clip(0, 12)), 0
    )
    shade = np.pad(tints, [(0, 0), (0, 1), (0, 1)], constant_values=0.15)
    names = [[f"cell_{i}_{j}" for j in range(size)] + [f"precision_{i}"] for i in range(size)]
    numbers = [str(label) for label in range(size)]
    rows = [n if n == name else f"{name} {n}" for n, name in zip(numbers, class_names, strict=True)]
    return replace(
        table,
        rows=[*rows, "Recall"],
        columns=[*numbers, "Precision"],
        cells=Moving(cells),
        shade=Moving(shade, jump=True),
        colors=colors.tolist(),
        names=[*names, [f"recall_{j}" for j in range(size)] + ["overall"]],
    )


def _gallery(titles: Sequence[str], examples: Sequence[np.ndarray]) -> Panel:
    sheets = []
    for images in examples:
        sheet = GALLERY.panel("", images, [], np.zeros(len(images), bool)).marks[0]
        assert isinstance(sheet, Image)
        sheets.append(np.asarray(sheet.pixels))
    marks = [Image(Moving(np.array(sheets)), smooth=True)]
    return picture(Moving(titles), sheets[0].shape, marks, handles=[Pen("example")])
