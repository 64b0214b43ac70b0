"""A UMAP map of somebody's own rows, with or without labels and images."""

from collections.abc import Sequence

import numpy as np

from mlviz.drawing import numerals
from mlviz.drawing.marks import Mark, Moving, Points
from mlviz.drawing.pieces import cloud_plane
from mlviz.drawing.pieces.image_map import cluster_names, image_map
from mlviz.drawing.views import Caption, Column, Readout, Row, Stats
from mlviz.figures.animation import Animation, Axis

_MOST_NAMED = 20
_REMARK = (
    "UMAP keeps similar rows together. The sizes of the groups, and the gaps, mean little. "
    "Trustworthiness is 1 when dots that are close on the finished map are always similar rows."
)


def own_map_scene(
    layouts: np.ndarray,
    epochs: Sequence[int],
    labels: np.ndarray,
    class_names: Sequence[str],
    sprites: np.ndarray | None,
    trust: float,
    rows: int,
) -> Animation:
    """`layouts` has a frame for each of `epochs`, and may hold a sample of the `rows`."""
    count = len(labels)
    size = float(np.interp(count, [100, 500, 10_000], [5, 3.4, 1.8]))
    xy, notes = Moving(layouts, bits=16), class_names or None
    marks: list[Mark] = [
        Points(xy, labels, size=size, sprites=sprites, notes=notes, note_index=labels)
    ]
    names = class_names if len(class_names) <= _MOST_NAMED else ()
    if names:
        marks.append(cluster_names(layouts, labels, [name[:20] for name in names]))
    mapped = f"{count:,}" if count == rows else f"{count:,} of {rows:,}"
    facts = [
        Readout("points", "Rows mapped", mapped),
        Readout("trust", "Trustworthiness", numerals.number(trust, 3)),
    ]
    picture = image_map("UMAP", marks, legend=cloud_plane.class_keys(names))
    return Animation(
        "UMAP pulls similar rows together and pushes the others apart, epoch by epoch",
        Column([picture, Row([Stats(facts), Caption("remark", _REMARK)], sizes=(2, 3))]),
        [Axis("epoch", "Epoch", epochs, start=epochs[-1], seconds=7)],
    )
