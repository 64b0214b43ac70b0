"""Maps of a set of images: in pixel space, in a network's feature space, and in between."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from mlviz.drawing import numerals
from mlviz.drawing.handles import Pen
from mlviz.drawing.marks import Mark, Moving, Words
from mlviz.drawing.palette import MUTED, RED
from mlviz.drawing.pieces.image_map import cluster_names, dots, image_map
from mlviz.drawing.views import Caption, Column, Key, Panel, Readout, Row, Stats, Table, View, span
from mlviz.errors import InputError
from mlviz.figures.animation import Animation, Axis
from mlviz.figures.atlas.inspector import SPACE_KEYS, Collection, Focus

__all__ = ["map_scene"]

_SPACE_TITLES = ("784 pixels", "64 ConvNet features")
_STEPS = np.linspace(0, 1, 101)
_MIX = Axis(
    "mix",
    "Pixels to features",
    _STEPS.round(2),
    [f"{step:.0%}" for step in _STEPS],
    seconds=5,
    stops=[("Pixels", 0), ("Features", 1)],
)
_NOTHING_SHOWN = "Every class is hidden. Choose at least one under Classes."
_TRUST = "Trustworthiness is 1 when dots that are close on the map are always similar images."
_GLIDING = "Between pixels and features, the dots just glide from one map to the other."
_FULL_SPACE = "The accuracies use all 784 or 64 numbers, not the map."
_SIZES = "Sizes and gaps on a map mean little."


def map_scene(
    layouts: np.ndarray, labels: np.ndarray, images: np.ndarray, class_names: Sequence[str]
) -> Animation:
    """A zoomable map (n, 2) of uint8 images, or a morph through several (maps, n, 2).

    Maps should fill [−1, 1]², as `mlviz.maths.maps.align` leaves them.
    """
    layouts, labels = np.asarray(layouts, np.float32), np.asarray(labels)
    if layouts.shape[-2:] != (len(labels), 2) or len(images) != len(labels):
        raise InputError("Give one pair of coordinates and one image for each label.")
    marks: list[Mark] = [
        dots(layouts, labels, class_names, np.asarray(images)),
        cluster_names(layouts, labels, class_names),
    ]
    axes = [Axis("map", "Map", (1 + _STEPS * (len(layouts) - 1)).round(2))] * (layouts.ndim > 2)
    return Animation("A map with a dot for each image", image_map("", marks), axes)


@dataclass(frozen=True)
class Look:
    """How the dots are drawn, whichever map they are on."""

    data: Collection
    shown: np.ndarray
    colour: str = "label"
    named: bool = True
    selected: np.ndarray | None = None
    focus: Focus | None = None
    pickable: bool = False

    def panel(
        self,
        title: Words,
        layouts: np.ndarray,
        size: float = 1.7,
        name: str = "map",
        is_small: bool = False,
    ) -> Panel:
        data, by_error = self.data, self.colour == "error"
        classes = data.predictions if self.colour == "prediction" else data.labels
        classes = np.where(self.shown, classes.astype(int), -1)
        options: dict[str, Any] = {"classes": classes, "size": size}
        if by_error:
            options = {
                "classes": np.where(self.shown, data.wrong, -1),
                "colors": [MUTED, RED],
                "size": np.where(data.wrong, 1.8 * size, size),
                "dimmed": ~data.wrong,
            }
        if self.selected is not None:
            options["dimmed"] = ~self.selected
        options["pickable"] = self.pickable
        marks: list[Mark] = [
            dots(layouts, data.labels, data.class_names, data.sprites, data.predictions, **options)
        ]
        if self.focus is not None:
            marks += self.focus.marks(data, layouts, self.shown)
        if self.named and self.shown.any():
            names = cluster_names(layouts, classes, data.class_names)
            marks.append(replace(names, size=min(names.size, 1.3)) if is_small else names)
        pens = [Pen("pick"), Pen("lasso", "lasso", "Lasso")] * self.pickable
        legend = [Key("predicted wrongly", RED, "circle")] * by_error
        x, y = (span(layouts[..., axis], margin=0.025) for axis in (0, 1))
        return image_map(title, marks, x=x, y=y, handles=pens, legend=legend, name=name)

    def remark(self, text: Words) -> Caption:
        if not self.shown.any():
            return Caption("remark", _NOTHING_SHOWN, "warning")
        return Caption("remark", text)


@dataclass(frozen=True)
class Maps:
    """One method's maps of the two spaces."""

    method: str
    layouts: np.ndarray
    trustworthiness: np.ndarray


def _by_mix(pixels: str, between: str, features: str) -> Moving:
    return Moving([pixels, *[between] * (len(_STEPS) - 2), features])


def _measures(maps: Maps, linear: np.ndarray, knn: np.ndarray) -> dict[str, tuple[str, list[str]]]:
    return {
        "linear": ("Linear accuracy", numerals.percents(linear)),
        "knn": ("Neighbours' accuracy", numerals.percents(knn)),
        "trust": ("Map's trustworthiness", numerals.numbers(maps.trustworthiness, 3)),
    }


def atlas_scene(look: Look, maps: Maps, linear: np.ndarray, knn: np.ndarray) -> Animation:
    pixels, features = (f"{maps.method} of {space}" for space in _SPACE_TITLES)
    title = _by_mix(pixels, "Gliding from one map to the other", features)
    measures = _measures(maps, linear, knn)
    table = Table(
        "",
        rows=[label for label, _ in measures.values()],
        columns=["Pixels", "Features"],
        cells=np.array([values for _, values in measures.values()]),
        shade=Moving(0.5 * np.repeat(np.eye(2)[:, None], len(measures), axis=1)),
        names=[[f"{name}_{space}" for space in SPACE_KEYS] for name in measures],
    )
    side = Column([table, look.focus.view(look.data)] if look.focus else [table])
    left = Column(
        [look.panel(title, maps.layouts), look.remark(f"{_FULL_SPACE} {_TRUST} {_SIZES}")]
    )
    return Animation(
        "Test images as dots, moving from a map of their pixels to a map of a ConvNet's features, "
        "in which the classes lie further apart",
        Row([left, side], sizes=(3, 2)),
        [_MIX],
    )


def side_by_side_scene(look: Look, maps: Maps, linear: np.ndarray, knn: np.ndarray) -> Animation:
    measures = _measures(maps, linear, knn)
    halves: list[View] = []
    for index, space in enumerate(SPACE_KEYS):
        title = f"{maps.method} of {_SPACE_TITLES[index]}"
        panel = look.panel(title, maps.layouts[index], 1.5, f"map_{space}")
        readouts = [
            Readout(f"{name}_{space}", label, values[index], lead=name != "trust")
            for name, (label, values) in measures.items()
        ]
        halves.append(Column([panel, Stats(readouts)]))
    remark = look.remark(look.focus.summary(look.data) if look.focus else _FULL_SPACE)
    return Animation(
        "The same test images mapped twice: by their pixels, and by a ConvNet's features",
        Column([Row(halves), remark]),
    )


def three_methods_scene(
    look: Look, maps: Mapping[str, Maps], habits: Mapping[str, str]
) -> Animation:
    columns: list[View] = []
    for key, each in maps.items():
        scores = numerals.numbers(each.trustworthiness, 3)
        readouts = [
            Readout(f"trust_{key}_{space}", f"Trust: {space}", score)
            for space, score in zip(SPACE_KEYS, scores, strict=True)
        ]
        panel = look.panel(each.method, each.layouts, 1.1, is_small=True)
        columns.append(Column([panel, Stats(readouts), Caption(f"habit_{key}", habits[key])]))
    remark = look.remark(look.focus.summary(look.data) if look.focus else f"{_TRUST} {_GLIDING}")
    return Animation(
        "PCA, t-SNE and UMAP maps of the same images, moving from pixels to ConvNet features",
        Column([Row(columns), remark]),
        [_MIX],
    )


def forming_scene(
    look: Look, title: str, layouts: np.ndarray, epochs: Sequence[int], facts: Sequence[Readout]
) -> Animation:
    """`layouts` has a frame for each of `epochs`; without any, it is one still map."""
    size = float(np.interp(look.shown.sum(), [500, 10_000], [3.2, 1.7]))
    remark = "Each frame is a layout that UMAP really passed through, scaled to fit. " + _SIZES
    left = Column([look.panel(title, layouts, size), look.remark(remark if epochs else "")])
    return Animation(
        "UMAP pulls neighbouring images together and pushes the others apart, epoch by epoch",
        Row([left, Stats(facts, columns=1)], sizes=(4, 1)),
        [Axis("epoch", "Epoch", epochs, start=epochs[-1], seconds=7)] if epochs else [],
    )
