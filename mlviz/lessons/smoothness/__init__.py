"""Smoothness: how few pieces describe the labels, in a forest and in a network's layers."""

from collections.abc import Callable
from functools import partial
from typing import Any

from mlviz.course.lesson import Lesson
from mlviz.lessons.smoothness import forest, networks
from mlviz.maths import forest_wavelets, probe

_CODE: dict[str, tuple[Callable[..., Any], ...]] = {
    "forest": (forest_wavelets.decompose, forest_wavelets.smoothness, forest_wavelets.sparsity),
    "probe": (probe.layer_smoothness, probe.nearest_centre, probe.ncc_mismatch),
    "svsl": (probe.svsl_penalty,),
}

LESSON = Lesson(
    __file__,
    scenes=[forest.SCENE, networks.PROBE, networks.SVSL],
    code=lambda now: _CODE[now.link.get("scene", "forest")],
    facts={
        "best": partial(forest.at_stop, 0),
        "whole": partial(forest.at_stop, 1),
        "verdict": lambda now: networks.verdict(now.settings.name),
    },
)
