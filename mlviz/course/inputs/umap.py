"""The result of a live UMAP run, which a host puts among the uploads."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Unpack

import numpy as np

from mlviz.course.settings import Placing, composite

SLOT = "umap"
FIRST_RUN = "Just after it is installed, UMAP needs about two minutes to get ready."


@dataclass(frozen=True)
class Result:
    """Each layout fills [−1, 1]², and the last is the finished map. Rows keep their order."""

    layouts: np.ndarray  # (epochs, rows, 2)
    epochs: tuple[int, ...]
    n_neighbors: int  # fewer than was asked for, if there were too few distinct rows
    trustworthiness: float  # of the last layout; 15 neighbours, or fewer below 31 rows


@dataclass(frozen=True)
class Mapped:
    request: Hashable
    """That of the `RunUmap` which made it. The settings may have changed since."""
    result: Result


def latest_map(**placing: Unpack[Placing]) -> Mapped | None:
    """Declares the map of this visitor's latest run in this lesson, once it has finished."""
    return composite(lambda form: form.uploads.get(SLOT), **placing)
