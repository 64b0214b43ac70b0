"""The ready-made maps: the atlas itself, the two spaces side by side, and three methods."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from mlviz.course import links
from mlviz.course.cache import cached
from mlviz.course.items import Button, Download, Item
from mlviz.course.lesson import Gesture, Handler, Moment, Scene
from mlviz.course.links import Change
from mlviz.course.settings import Fold, choice, depending, flag, row_number, stored
from mlviz.course.text import join
from mlviz.data import atlas
from mlviz.errors import InputError
from mlviz.figures.animation import Animation
from mlviz.figures.atlas import Look, Maps, atlas_scene, side_by_side_scene, three_methods_scene
from mlviz.figures.atlas.inspector import SPACE_KEYS, Focus, Many, One
from mlviz.lessons.mnist_umap import images

METHODS = {"pca": "PCA", "tsne": "t-SNE", "umap": "UMAP"}
_COLOURS = {"label": "Label", "prediction": "Prediction", "error": "Error"}
_HABITS = {
    "pca": "PCA casts a flat shadow of the points, so classes can land on each other.",
    "tsne": "t-SNE keeps neighbours together, and spreads each cluster out evenly.",
    "umap": "UMAP keeps neighbours together, and widens the gaps between clusters.",
}
_MORE = Fold("More settings")


def _umap_setting(label: str, values: tuple[Any, ...], default: float) -> Any:
    labels = {value: f"{value:g}" for value in values}
    declare = partial(choice, label, labels, default, "buttons", help=images.UMAP_HELP[label])
    return depending(lambda s: declare(disabled=s.method != "umap"), fold=_MORE)


def _parse_lasso(name: str, text: str) -> bytes | None:
    """A selection belongs to the image set that it was drawn on, and waits while another shows."""
    owner, packed = text.split(".")
    bits = links.unpack(packed)
    if len(bits) * 8 != images.COUNT or not any(bits):
        raise ValueError("not a selection")
    return bits if owner == name else None


def _lasso(s: Any) -> bytes | None:
    values = "The image set, a full stop, and a packed bit for each image"
    return stored("Selected images", values, partial(_parse_lasso, s.name), None)


@dataclass(frozen=True)
class Settings:
    name: str = images.NAME
    method: str = choice(
        "Map",
        METHODS,
        "umap",
        "buttons",
        key="map",
        help="These are three ways to draw the same points on a flat map.",
    )
    colour: str = choice("Colour by", _COLOURS)
    classes: tuple[int, ...] = images.CLASSES
    neighbors: int = _umap_setting("n_neighbors", atlas.N_NEIGHBORS, 15)
    min_dist: float = _umap_setting("min_dist", atlas.MIN_DISTS, 0.1)
    names: bool = flag("Name the clusters", True, fold=_MORE)
    pick: int | None = row_number("The image in focus", images.COUNT)
    lasso: bytes | None = depending(_lasso)

    @property
    def methods(self) -> list[str]:
        return [self.method]

    def focus(self) -> Focus | None:
        data, neighbours = images.collection(self.name), images.spaces(self.name).neighbours
        if self.pick is not None:
            return One(self.pick, neighbours[:, self.pick])
        if self.selected is not None:
            return Many(np.flatnonzero(self.selected & self.shown), "selected")
        if self.colour == "error":
            return Many(np.flatnonzero(data.wrong & self.shown), "errors")
        return None

    @property
    def shown(self) -> np.ndarray:
        return np.isin(images.collection(self.name).labels, self.classes)

    @property
    def selected(self) -> np.ndarray | None:
        if self.lasso is None:
            return None
        return np.unpackbits(np.frombuffer(self.lasso, np.uint8)).astype(bool)

    def look(self) -> Look:
        data = images.collection(self.name)
        marked = self.colour, self.names, self.selected, self.focus()
        return Look(data, self.shown, *marked, pickable=True)

    def maps(self) -> dict[str, Maps]:
        grid = self.neighbors, self.min_dist
        pairs = {method: atlas.map_pair(self.name, method, *grid) for method in self.methods}
        return {method: Maps(METHODS[method], **vars(pair)) for method, pair in pairs.items()}


@dataclass(frozen=True)
class AtlasSettings(Settings):
    """The atlas opens on an image of its own choice."""

    def focus(self) -> Focus | None:
        if (chosen := super().focus()) or not self.shown.any():
            return chosen
        row = images.starkest(self.name, self.shown)
        remark = " Its neighbours improve most."
        return One(row, images.spaces(self.name).neighbours[:, row], remark)


@dataclass(frozen=True)
class MethodsSettings(Settings):
    """All three methods show, so none is chosen."""

    method: str = "umap"

    @property
    def methods(self) -> list[str]:
        return list(METHODS)


@cached
def the_atlas(s: AtlasSettings) -> Animation:
    spaces = images.spaces(s.name)
    return atlas_scene(s.look(), s.maps()[s.method], spaces.linear, spaces.knn)


@cached
def side_by_side(s: Settings) -> Animation:
    spaces = images.spaces(s.name)
    return side_by_side_scene(s.look(), s.maps()[s.method], spaces.linear, spaces.knn)


@cached
def three_methods(s: MethodsSettings) -> Animation:
    return three_methods_scene(s.look(), s.maps(), _HABITS)


def sidebar(now: Moment[Settings]) -> list[Item]:
    s, items = now.settings, now.controls()
    if s.lasso:
        items.append(Button("Clear the selection", links.change(lasso=None)))
    file_name = f"{s.name}_{'maps' if len(s.methods) > 1 else s.method}.csv"
    return [*items, Download("Coordinates as CSV", file_name, partial(_coordinates, s))]


def _coordinates(s: Settings) -> str:
    """A row for each image in view, with its place on each map in view."""
    data = images.collection(s.name)
    columns = {
        "image": np.arange(images.COUNT),
        "label": data.names(data.labels),
        "prediction": data.names(data.predictions),
        "selected": 0 if s.selected is None else s.selected.astype(int),
    }
    for method, maps in s.maps().items():
        for space, (x, y) in zip(SPACE_KEYS, maps.layouts.swapaxes(1, 2), strict=True):
            columns |= {f"{method}_{space}_x": x, f"{method}_{space}_y": y}
    return pd.DataFrame(columns)[s.shown].to_csv(index=False, float_format="%.5f")


def _pick(now: Moment[Settings], gesture: Gesture) -> Change:
    return links.change(pick=gesture.picked[0] if gesture.picked else None)


def _select(now: Moment[Settings], gesture: Gesture) -> Change:
    if not gesture.picked:
        raise InputError("That loop holds no images. Hold the button and draw round some dots.")
    bits = np.packbits(np.isin(np.arange(images.COUNT), gesture.picked))
    return links.change(lasso=f"{now.settings.name}.{links.pack(bits.tobytes())}", pick=None)


def _pick_tile(handle: str, now: Moment[Settings], gesture: Gesture) -> Change | None:
    focus = now.settings.focus()
    tiles = focus.tiles(images.collection(now.settings.name)) if focus else {}
    if handle not in tiles:
        return None
    grid, rows = tiles[handle]
    place = grid.place_at(gesture.points[0])
    return links.change(pick=int(rows[place])) if place < len(rows) else None


def snippet(now: Moment[Settings]) -> str:
    s = now.settings
    grid = f", {s.neighbors}, {s.min_dist}" * (s.method == "umap")
    measure = """
        for space, layer in [("pixels", "pixels"), ("features", "hidden")]:
            scores = maps.separability(convnet.features(network, data.images, layer), data.labels)
            print(f"linear_{space}: {scores.linear:.1%}")
            print(f"knn_{space}: {scores.knn:.1%}")
    """
    if len(s.methods) > 1:
        measure = f"""
            X = convnet.features(network, data.images, "hidden")
            for method in atlas.METHODS:
                layout = atlas.map_pair("{s.name}", method{grid}).layouts[1]
                print(f"trust_{{method}}_features: {{maps.trustworthiness(X, layout):.3f}}")
        """
    return join(
        f"""
        from mlviz.data import atlas, image_sets
        from mlviz.figures.atlas import map_scene
        from mlviz.maths import convnet, maps

        data, network = image_sets.load("{s.name}"), image_sets.network("{s.name}")
        """,
        measure,
        f"""
        pair = atlas.map_pair("{s.name}", "{s.method}"{grid})
        map_scene(pair.layouts, data.labels, data.images, data.class_names)
        """,
    )


_GESTURES: dict[str, Handler] = {"pick": _pick, "lasso": _select}
_GESTURES |= {handle: partial(_pick_tile, handle) for handle in (*SPACE_KEYS, "gallery")}
_scene: Callable[..., Scene[Any]] = partial(Scene, snippet=snippet, on=_GESTURES, sidebar=sidebar)

SCENES = [
    _scene(
        "atlas",
        "Atlas",
        "Each dot is an image. Press play, then zoom in or click a dot.",
        AtlasSettings,
        the_atlas,
    ),
    _scene(
        "both",
        "Side by side",
        "Press Lasso, circle some dots, and find them on the other map.",
        Settings,
        side_by_side,
    ),
    _scene(
        "methods",
        "Three maps",
        "Three methods map the same images. Press play to compare them.",
        MethodsSettings,
        three_methods,
    ),
]
