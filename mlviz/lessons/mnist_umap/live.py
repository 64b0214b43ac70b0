"""Run UMAP: any settings, fitted for real by the host, then played as the layout forms."""

from dataclasses import dataclass
from functools import partial
from typing import cast

import numpy as np
import pandas as pd

from mlviz.course.inputs import umap
from mlviz.course.inputs.umap import Mapped, latest_map
from mlviz.course.items import PICTURE, Download, Item, Row, RunUmap
from mlviz.course.lesson import Moment, Scene
from mlviz.course.settings import choice, group, ladder, number, random_seed, switch
from mlviz.data import atlas
from mlviz.drawing import numerals
from mlviz.drawing.views import Readout
from mlviz.figures.animation import Animation
from mlviz.figures.atlas import Look, forming_scene
from mlviz.lessons.mnist_umap import images
from mlviz.maths.umap_layout import MOST_NEIGHBORS

_SPACES = {"pixels": "Pixels", "features": "Features"}


@dataclass(frozen=True)
class Request:
    name: str = images.NAME
    space: str = choice("Make the map from", _SPACES, style="buttons")
    classes: tuple[int, ...] = images.CLASSES
    size: int = ladder("Images, at most", (100, 300, 1000, 3000, 10_000), 3000)
    n_neighbors: int = number(
        "n_neighbors", 2, MOST_NEIGHBORS, 15, 1, key="k", help=images.UMAP_HELP["n_neighbors"]
    )
    min_dist: float = number(
        "min_dist", 0.0, 1.0, 0.1, 0.01, key="dist", help=images.UMAP_HELP["min_dist"]
    )
    seed: int = random_seed()

    def rows(self) -> np.ndarray:
        labels = images.collection(self.name).labels
        return np.flatnonzero(np.isin(labels, self.classes))[: self.size]

    def points(self) -> np.ndarray:
        if self.space == "features":
            return images.spaces(self.name).hidden[self.rows()]
        return images.collection(self.name).images.reshape(images.COUNT, -1)[self.rows()]


@dataclass(frozen=True)
class Settings:
    request: Request = group(Request)
    run: bool = switch("Run UMAP with these settings on opening")
    mapped: Mapped | None = latest_map()

    @property
    def name(self) -> str:
        return self.request.name


def draw(s: Settings) -> Animation:
    if s.mapped is None:
        request = s.request
        layout = atlas.map_pair(request.name, "pca").layouts[list(_SPACES).index(request.space)]
        title = f"Before UMAP: the ready-made PCA map of the {request.space}"
        return forming_scene(_look(request), title, layout, (), _facts(request))
    request, result = cast(Request, s.mapped.request), s.mapped.result
    look = _look(request)
    # Unchosen images keep their rows, hidden, so that the browser's sprites still match.
    layouts = np.zeros((len(result.epochs), len(look.shown), 2), np.float32)
    layouts[:, look.shown] = result.layouts
    trust = Readout(
        "trust", "Final trustworthiness", numerals.number(result.trustworthiness, 3), lead=True
    )
    facts = [trust, *_facts(request, result.n_neighbors)]
    return forming_scene(look, f"Your UMAP of the {request.space}", layouts, result.epochs, facts)


def sidebar(now: Moment[Settings]) -> list[Item]:
    mapped = now.settings.mapped
    if mapped is None:
        return now.controls()
    request = cast(Request, mapped.request)
    file_name = f"{request.name}_umap_{request.space}.csv"
    coordinates = partial(_coordinates, request, mapped.result)
    return [*now.controls(), Download("Coordinates as CSV", file_name, coordinates)]


def main(now: Moment[Settings]) -> list[Item]:
    request, mapped = now.settings.request, now.settings.mapped
    is_current = mapped is not None and mapped.request == request
    caption = f"{umap.FIRST_RUN} Later runs take seconds."
    if is_current:
        caption = "This map was fitted live. Change a setting to run UMAP again."
    elif mapped:
        caption = "The settings have changed. The map is still that of your last run."
    button = RunUmap(
        request,
        request.points,
        request.n_neighbors,
        request.min_dist,
        request.seed,
        key="run",
        axis="epoch",
        disabled=is_current or not request.classes,
        caption=caption,
        when_off="The atlas has ready-made maps for nine settings.",
    )
    return [Row([button]), PICTURE]


def _look(request: Request) -> Look:
    return Look(images.collection(request.name), np.isin(np.arange(images.COUNT), request.rows()))


def _facts(request: Request, n_neighbors: int | None = None) -> list[Readout]:
    return [
        Readout("images", "Images", f"{len(request.rows()):,}"),
        Readout("k", "n_neighbors", str(n_neighbors or request.n_neighbors)),
        Readout("dist", "min_dist", f"{request.min_dist:g}"),
        Readout("seed", "Seed", str(request.seed)),
    ]


def _coordinates(request: Request, result: umap.Result) -> str:
    data, rows, (x, y) = images.collection(request.name), request.rows(), result.layouts[-1].T
    table = {"image": rows, "label": data.names(data.labels[rows]), "x": x, "y": y}
    return pd.DataFrame(table).to_csv(index=False, float_format="%.5f")


def snippet(now: Moment[Settings]) -> str:
    request = now.settings.request
    layer = "hidden" if request.space == "features" else "pixels"
    options = f"{request.n_neighbors}, min_dist={request.min_dist}, random_state={request.seed}"
    return f"""
        import numpy as np

        from mlviz.data import image_sets
        from mlviz.figures.atlas import map_scene
        from mlviz.maths import convnet, maps

        data = image_sets.load("{request.name}")
        rows = np.flatnonzero(np.isin(data.labels, {list(request.classes)}))[:{request.size}]
        print(f"images: {{len(rows):,}}")


        def run_umap():
            \"""umap-learn as it comes. The page takes PCA first, so its map differs in detail.\"""
            from umap import UMAP

            X = convnet.features(image_sets.network("{request.name}"), data.images[rows], "{layer}")
            model = UMAP({options})
            layout = maps.align(model.fit_transform(X))
            return map_scene(layout, data.labels[rows], data.images[rows], data.class_names)
    """


SCENE = Scene(
    "run",
    "Live UMAP",
    "Choose your own settings, run UMAP and watch the map form.",
    Settings,
    draw,
    snippet,
    sidebar=sidebar,
    main=main,
)
