"""The settings and the lines of code that the scenes have in common."""

from typing import Any

from mlviz.course.inputs.dataset import Dataset
from mlviz.course.inputs.many_classes import many_classes
from mlviz.course.settings import depending, flag, number
from mlviz.maths.clustering import MOST_CLUSTERS

BLOBS = many_classes(("blobs", "current"), classes=5, spread=0.7, needs_labels=False)
REVEAL = depending(
    lambda s: flag(
        "Reveal the labels",
        help="Compare the clusters with the true classes, which the methods never see.",
        disabled=not _has_labels(s.data),
    )
)
IMPORTS = """
    from mlviz.figures import clustering as figures
    from mlviz.maths import clustering, kmeans
"""


def clusters(default: int) -> int:
    return number("Clusters k", 1, MOST_CLUSTERS, default, 1, help="How many groups to look for.")


def shows_labels(s: Any) -> bool:
    return s.reveal and _has_labels(s.data)


def _has_labels(data: Dataset) -> bool:
    return len(data.cloud.class_names) > 1
