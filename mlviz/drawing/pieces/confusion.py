"""The confusion matrix as a table: predicted in rows, actual in columns."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from mlviz.drawing.marks import Moving
from mlviz.drawing.palette import GREEN, RED
from mlviz.drawing.views import Table


def confusion_table(
    counts: np.ndarray,
    class_names: Sequence[str],
    title: str = "Confusion matrix",
    along: tuple[int, ...] = (0,),
    has_positive: bool = True,
    **options: Any,
) -> Table:
    """`counts` is one matrix, or a stack along live axes, as `metrics.confusion_matrix` gives.

    Two classes of which one is positive show it first, with the cells named tp, fp, fn and tn.
    """
    size = len(class_names)
    names = [[f"cell_{row}_{column}" for column in range(size)] for row in range(size)]
    tags = None
    if size == 2 and has_positive:
        counts, class_names = counts[..., ::-1, ::-1], class_names[::-1]
        names, tags = [["tp", "fp"], ["fn", "tn"]], [["TP", "FP"], ["FN", "TN"]]
    # The square root lets a few errors show beside many right answers.
    shade = np.sqrt(counts / np.maximum(counts.sum(axis=-2, keepdims=True), 1))
    moves = counts.ndim > 2
    return Table(
        title,
        rows=class_names,
        columns=class_names,
        cells=Moving(counts, along) if moves else counts,
        row_title="Predicted",
        column_title="Actual",
        shade=Moving(shade, along, bits=8, jump=True) if moves else shade,
        colors=np.where(np.eye(size), GREEN, RED).tolist(),
        names=names,
        tags=tags,
        **options,
    )
