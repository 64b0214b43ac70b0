"""The four outcomes of a threshold: their everyday names, their table, and each point's cell."""

from dataclasses import dataclass, replace

import numpy as np

from mlviz.drawing.marks import Moving
from mlviz.drawing.pieces.confusion import confusion_table
from mlviz.drawing.views import Table
from mlviz.maths.scored import Sweep

TP, FP, FN, TN = range(4)
"""The table's cells, row by row."""


@dataclass(frozen=True)
class Wording:
    """Pairs have the negative class first."""

    people: str
    score: str
    truths: tuple[str, str]
    verdicts: tuple[str, str]
    outcomes: tuple[str, str, str, str]
    """What follows each cell's count. "{s}" stands for the plural's ending."""

    def outcome(self, cell: int, count: int) -> str:
        return self.outcomes[cell].format(s="" if count == 1 else "s")


WORDINGS: dict[tuple[str, ...], Wording] = {
    ("benign", "malignant"): Wording(
        "patients",
        "Score: the model's probability of cancer",
        ("Harmless", "Cancer"),
        ("No alarm", "Alarm"),
        ("cancer{s} found", "false alarm{s}", "cancer{s} missed", "rightly cleared"),
    ),
    ("died", "survived"): Wording(
        "passengers",
        "The model's probability of surviving",
        ("Died", "Survived"),
        ("Will die", "Will live"),
        ("survivor{s} found", "false hope{s}", "survivor{s} missed", "death{s} foreseen"),
    ),
}
"""By the names of the classes."""


def table(sweep: Sweep, title: str) -> Table:
    """The confusion matrix, in everyday words where the classes have some."""
    counts = np.array([count.matrix for count in sweep.counts])
    matrix = confusion_table(
        counts[:, ::-1, ::-1], ("Negative", "Positive"), title, name="matrix", lights=True
    )
    wording = WORDINGS.get(tuple(sweep.scored.class_names))
    if wording is None:
        return matrix
    units = [[wording.outcome(*each) for each in enumerate(frame.flat)] for frame in counts]
    return replace(matrix, units=Moving(np.reshape(units, counts.shape)))


def cells(sweep: Sweep, rows: np.ndarray) -> np.ndarray:
    """The cell (thresholds, rows) that counts each of these points."""
    is_below = sweep.scored.scores[rows] < sweep.thresholds[:, None]
    return (2 * is_below + (sweep.scored.y[rows] == 0)).astype(np.uint8)


def are_mistakes(cells: np.ndarray) -> np.ndarray:
    return (cells == FP) | (cells == FN)
