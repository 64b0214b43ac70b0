"""The ready-made maps: the atlas itself, the two spaces side by side, and three methods."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd
import streamlit as st

from mlviz.data import atlas
from mlviz.drawing.pieces.gallery import Grid
from mlviz.errors import InputError
from mlviz.figures.animation import Animation
from mlviz.figures.atlas import Look, Maps, atlas_scene, side_by_side_scene, three_methods_scene
from mlviz.figures.atlas.inspector import SPACE_KEYS, Focus, Many, One
from mlviz.ui import notes, player, settings, state
from mlviz.ui.cache import cached
from mlviz.ui.scenes.mnist_umap import choices

METHODS = {"pca": "PCA", "tsne": "t-SNE", "umap": "UMAP"}
_COLOURS = {"label": "Label", "prediction": "Prediction", "error": "Error"}
_HABITS = {
    "pca": "A flat shadow: it never tears, but it piles classes on each other.",
    "tsne": "Keeps the nearest neighbours, and spreads every cluster out evenly.",
    "umap": "Keeps neighbours, and widens the gaps between groups of them.",
}


@dataclass(frozen=True)
class Request:
    scene: str
    name: str
    method: str
    n_neighbors: int
    min_dist: float
    colour: str
    classes: tuple[int, ...]
    named: bool
    pick: int | None
    lasso: bytes | None
    """A bit for each image."""


def show(scene: str, name: str) -> str:
    """Draws the scene and gives its snippet."""
    with st.sidebar:
        request = _controls(scene, name)
        st.download_button(
            "Coordinates as CSV",
            lambda: coordinates(request).to_csv(index=False, float_format="%.5f"),
            f"{name}_{'maps' if scene == 'methods' else request.method}.csv",
            "text/csv",
            on_click="ignore",
            icon=":material/download:",
        )
    player.show(_scene(request), on=_handlers(request))
    return _snippet(request)


def _controls(scene: str, name: str) -> Request:
    method = "umap"
    if scene != "methods":
        method = settings.choice("map", "Map", METHODS, "umap", style="buttons")
    colour = settings.choice("colour", "Colour by", _COLOURS)
    classes = choices.classes(name)
    with st.expander("More settings"):
        grid = partial(settings.choice, style="buttons", disabled=method != "umap")
        n_neighbors = grid("neighbors", "n_neighbors", {k: str(k) for k in atlas.N_NEIGHBORS}, 15)
        min_dist = grid("min_dist", "min_dist", {d: f"{d:g}" for d in atlas.MIN_DISTS}, 0.1)
        named = settings.flag("names", "Name the clusters", True)
    count = len(choices.spaces(name).predictions)
    pick = state.read("pick", lambda text: range(count).index(int(text)), None)
    lasso = state.read("lasso", lambda text: _parse_lasso(text, name, count), None)
    if lasso:
        st.button("Clear the selection", on_click=lambda: state.change(lasso=None))
    return Request(scene, name, method, n_neighbors, min_dist, colour, classes, named, pick, lasso)


def _parse_lasso(text: str, name: str, count: int) -> bytes | None:
    """A selection belongs to the image set that it was drawn on, and waits while another shows."""
    owner, packed = text.split(".")
    bits = settings.unpack(packed)
    if len(bits) * 8 != count or not any(bits):
        raise ValueError("not a selection")
    return bits if owner == name else None


def _look(request: Request) -> Look:
    data = choices.collection(request.name)
    shown = np.isin(data.labels, request.classes)
    selected = None
    if request.lasso:
        selected = np.unpackbits(np.frombuffer(request.lasso, np.uint8)).astype(bool)
    focus: Focus | None = None
    neighbours = choices.spaces(request.name).neighbours
    if request.pick is not None:
        focus = One(request.pick, neighbours[:, request.pick])
    elif selected is not None:
        focus = Many(np.flatnonzero(selected & shown), "selected")
    elif request.colour == "error":
        focus = Many(np.flatnonzero(data.wrong & shown), "errors")
    elif request.scene == "atlas" and shown.any():
        row = choices.starkest_image(request.name, shown)
        focus = One(row, neighbours[:, row], " This is the starkest case; click a dot for another.")
    return Look(data, shown, request.colour, request.named, selected, focus, pickable=True)


def _maps(request: Request) -> dict[str, Maps]:
    methods = list(METHODS) if request.scene == "methods" else [request.method]
    grid = request.n_neighbors, request.min_dist
    return {m: Maps(METHODS[m], **vars(atlas.map_pair(request.name, m, *grid))) for m in methods}


@cached
def _scene(request: Request) -> Animation:
    look, maps, spaces = _look(request), _maps(request), choices.spaces(request.name)
    if request.scene == "methods":
        return three_methods_scene(look, maps, _HABITS)
    draw = side_by_side_scene if request.scene == "both" else atlas_scene
    return draw(look, maps[request.method], spaces.linear, spaces.knn)


def _handlers(request: Request) -> dict[str, Callable[[player.Gesture], None]]:
    look = _look(request)

    def pick(gesture: player.Gesture) -> None:
        state.change(pick=gesture.picked[0] if gesture.picked else None)

    def lasso(gesture: player.Gesture) -> None:
        if not gesture.picked:
            raise InputError("That loop holds no images. Hold the button and draw round some dots.")
        bits = np.packbits(np.isin(np.arange(len(look.shown)), gesture.picked))
        state.change(lasso=f"{request.name}.{settings.pack(bits.tobytes())}", pick=None)

    def pick_tile(grid: Grid, rows: np.ndarray, gesture: player.Gesture) -> None:
        if (place := grid.place_at(gesture.points[0])) < len(rows):
            state.change(pick=int(rows[place]))

    tiles = look.focus.tiles(look.data) if look.focus else {}
    return {"pick": pick, "lasso": lasso} | {n: partial(pick_tile, *t) for n, t in tiles.items()}


def coordinates(request: Request) -> pd.DataFrame:
    """A row for each image in view, with its place on each map in view."""
    look = _look(request)
    columns = {
        "image": np.arange(len(look.shown)),
        "label": look.data.names(look.data.labels),
        "prediction": look.data.names(look.data.predictions),
        "selected": 0 if look.selected is None else look.selected.astype(int),
    }
    for method, maps in _maps(request).items():
        for space, (x, y) in zip(SPACE_KEYS, maps.layouts.swapaxes(1, 2), strict=True):
            columns |= {f"{method}_{space}_x": x, f"{method}_{space}_y": y}
    return pd.DataFrame(columns)[look.shown]


def _snippet(request: Request) -> str:
    grid = f", {request.n_neighbors}, {request.min_dist}" * (request.method == "umap")
    measure = """
        for space, layer in [("pixels", "pixels"), ("features", "hidden")]:
            scores = maps.separability(convnet.features(network, data.images, layer), data.labels)
            print(f"linear_{space}: {scores.linear:.1%}")
            print(f"knn_{space}: {scores.knn:.1%}")
    """
    if request.scene == "methods":
        measure = f"""
            X = convnet.features(network, data.images, "hidden")
            for method in atlas.METHODS:
                layout = atlas.map_pair("{request.name}", method{grid}).layouts[1]
                print(f"trust_{{method}}_features: {{maps.trustworthiness(X, layout):.3f}}")
        """
    return notes.join(
        f"""
        from mlviz.data import atlas, image_sets
        from mlviz.figures.atlas import map_scene
        from mlviz.maths import convnet, maps

        data, network = image_sets.load("{request.name}"), image_sets.network("{request.name}")
        """,
        measure,
        f"""
        pair = atlas.map_pair("{request.name}", "{request.method}"{grid})
        map_scene(pair.layouts, data.labels, data.images, data.class_names)
        """,
    )
