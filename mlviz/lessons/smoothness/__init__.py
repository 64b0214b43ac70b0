"""Smoothness: how few pieces describe a curve, or the labels of a data set."""

from collections.abc import Callable
from functools import partial
from typing import Any

from mlviz.course.lesson import Lesson
from mlviz.lessons.smoothness import forest, networks, one_dimension
from mlviz.maths import flat_pieces, forest_wavelets, probe

_CODE: dict[str, tuple[Callable[..., Any], ...]] = {
    "forest": (forest_wavelets.decompose, forest_wavelets.smoothness, forest_wavelets.sparsity),
    "probe": (probe.layer_smoothness, probe.nearest_centre, probe.ncc_mismatch),
    "svsl": (probe.svsl_penalty,),
    "curves": (flat_pieces.approximate, flat_pieces.cut_gains, flat_pieces.smoothness),
    "labels": (flat_pieces.approximate, flat_pieces.cut_gains),
}

LESSON = Lesson(
    __file__,
    scenes=[
        forest.SCENE,
        networks.PROBE,
        networks.SVSL,
        one_dimension.CURVES,
        one_dimension.LABELS,
    ],
    code=lambda now: _CODE[now.link.get("scene", "forest")],
    facts={
        "best": partial(forest.at_stop, 0),
        "whole": partial(forest.at_stop, 1),
        "verdict": lambda now: networks.verdict(now.settings.name),
    },
)
