"""What a fitted model holds, in the units of the plane that it is drawn on."""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from mlviz.maths._ensembles import as_trees_read
from mlviz.maths.classifiers import Study


@dataclass(frozen=True)
class Node:
    depth: int
    place: float
    """From 0 to 1 across the tree's diagram, with "yes" towards 0."""
    parent: int
    box: np.ndarray
    """[[x0, x1], [y0, y1]]"""
    share: float
    """Of class 1, among the training points in the box."""
    question: tuple[int, float] | None
    """Is this feature at most this value? None for a leaf."""


def tree_nodes(study: Study) -> list[Node]:
    """The root comes first, and is its own parent."""
    tree, scaler = study.fitted.models[0].tree_, study.fitted.scaler
    nodes: list[Node] = []

    def visit(at: int, depth: int, place: float, parent: int, box: np.ndarray) -> None:
        feature, share, index = int(tree.feature[at]), float(tree.value[at, 0, 1]), len(nodes)
        if feature < 0:
            nodes.append(Node(depth, place, parent, box, share, None))
            return
        cut = float(tree.threshold[at] * scaler.scale_[feature] + scaler.mean_[feature])
        nodes.append(Node(depth, place, parent, box, share, (feature, cut)))
        yes, no, step = box.copy(), box.copy(), 0.5 ** (depth + 2)
        yes[feature, 1] = no[feature, 0] = cut
        visit(tree.children_left[at], depth + 1, place - step, index, yes)
        visit(tree.children_right[at], depth + 1, place + step, index, no)

    visit(0, 0, 0.5, 0, np.reshape(study.chart.extent, (2, 2)))
    return nodes


def nearest(study: Study, point: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The cloud's rows of a point's neighbours, nearest first, and their scaled distances."""
    distances, rows = study.fitted.models[0].kneighbors(study.fitted.scaler.transform([point]))
    return np.flatnonzero(study.cloud.train)[rows[0]], distances[0]


def support_vectors(study: Study) -> np.ndarray:
    """A mask of the cloud's rows for each setting."""
    masks, rows = np.zeros(study.scores.shape, dtype=bool), np.flatnonzero(study.cloud.train)
    for mask, model in zip(masks, study.fitted.models, strict=True):
        mask[rows[model.support_]] = True
    return masks


def newest_trees(study: Study) -> np.ndarray:
    """What the last tree of each ensemble says by itself, as fields from 0 to 1."""
    grid, model = study.fitted.scaler.transform(study.chart.grid), study.fitted.parts[0]
    grid, members = as_trees_read(grid), [model.trees[int(size) - 1] for size in study.values]
    answers = np.array([tree.tree_.predict(grid)[:, -1] for tree in members])
    return study.chart.fields(answers if study.model == "forest" else expit(answers))


def newest_weights(study: Study) -> np.ndarray:
    """For the last tree of each ensemble, how much each training point mattered.

    In a forest, that is how often it was drawn. In boosting, the error that was left to correct.
    """
    (X, y), model = study.cloud.training, study.fitted.parts[0]
    lasts = np.array(study.values, dtype=int) - 1
    if study.model == "forest":
        return model.draws[lasts]
    stages = np.array(list(model.stages(study.fitted.scaler.transform(X))))
    return np.abs(y - expit(stages[lasts]))
