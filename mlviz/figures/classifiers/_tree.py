"""A decision tree's questions beside its rectangles."""

import numpy as np

from mlviz.drawing.marks import Labels, Mark, Moving, Paths, Points
from mlviz.drawing.palette import BLUE, INK, MUTED, ORANGE, PURPLE
from mlviz.drawing.views import Panel, Readout
from mlviz.figures.classifiers._thinking import Thinking, cloud_points
from mlviz.maths import insides
from mlviz.maths.classifiers import Study
from mlviz.maths.insides import Node

_WORDED_LEVELS = 4
_QUESTION_WIDTH = 0.74


def tree(study: Study) -> Thinking:
    nodes = insides.tree_nodes(study)
    depths, limits = np.array([node.depth for node in nodes]), np.array(study.values)[:, None]
    asks = np.array([node.question is not None for node in nodes])
    asking = asks & (depths < limits)
    leaves = (depths <= limits) & ~asking
    answers = Moving(np.where(leaves, [int(node.share >= 0.5) for node in nodes], -1))
    # The questions that the last step of depth added are purple, here and in the diagram.
    ages = Moving(np.where(asking, depths == limits - 1, -1))
    corners = np.array([node.box[[0, 1], [[0, 0], [1, 0], [1, 1], [0, 1]]] for node in nodes])
    marks: list[Mark] = [
        Paths(corners, (BLUE, ORANGE), answers, width=0, fill=0.17),
        *cloud_points(study),
        Paths(np.array([_cut(node) for node in nodes]), (INK, PURPLE), ages, width=2.5),
    ]

    steps = np.minimum(depths, _WORDED_LEVELS) + 0.06 * np.maximum(depths - _WORDED_LEVELS, 0)
    xy = np.column_stack([steps, [node.place for node in nodes]])
    worded, parents = depths < _WORDED_LEVELS, [node.parent for node in nodes]
    # A question is written to the right of its node, and its branches start after the words.
    words = np.outer(worded, [_QUESTION_WIDTH, 0])
    branches = np.stack([(xy + words)[parents], xy], axis=1)
    questions = np.array([_question(node) for node in nodes])
    grown = (depths > 0) & (depths <= limits)
    diagram: list[Mark] = [
        Paths(branches, MUTED, Moving(np.where(grown, 0, -1)), width=1.5),
        Points(xy, answers, size=np.where(depths <= _WORDED_LEVELS, 6.5, 3), opacity=1),
    ]
    for age, color in enumerate((INK, PURPLE)):
        texts = np.where(ages.values == age, questions, "")[:, worded]
        diagram.append(Labels((xy + words / 2)[worded], Moving(texts), color))
    title = "The tree: go up for yes, and down for no"
    counts = Moving([str(count) for count in leaves.sum(axis=1)])
    return Thinking(
        marks,
        Panel(title, (-0.1, max(steps.max(), 1) + 0.15), (1.02, -0.02), diagram, axes=False),
        [Readout("leaves", "Rectangles", counts)],
        "Each question cuts one rectangle in two. The newest cuts are purple.",
    )


def _cut(node: Node) -> np.ndarray:
    ends = node.box.T.copy()
    if node.question:
        ends[:, node.question[0]] = node.question[1]
    return ends


def _question(node: Node) -> str:
    if node.question is None:
        return ""
    name, cut = ("x₁", "x₂")[node.question[0]], node.question[1]
    value = (
        f"{cut:.2f}" if 0.1 <= abs(cut) < 100 else f"{cut:.0f}" if abs(cut) > 1 else f"{cut:.2g}"
    )
    return f"{name} ≤ {value.replace('-', '−')}?"
