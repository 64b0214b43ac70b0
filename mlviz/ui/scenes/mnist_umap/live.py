"""Run UMAP: any settings, fitted for real in the worker, then played as the layout forms."""

from collections import deque
from dataclasses import dataclass

import numpy as np
import pandas as pd
import streamlit as st

from mlviz.data import atlas
from mlviz.drawing import numerals
from mlviz.drawing.views import Readout
from mlviz.errors import InputError
from mlviz.figures.animation import Animation
from mlviz.figures.atlas import Look, forming_scene
from mlviz.ui import player, settings, state, umap_progress, umap_worker
from mlviz.ui.scenes.mnist_umap import choices
from mlviz.ui.umap_worker import Job, Result

_SPACES = {"pixels": "Pixels", "features": "Features"}
_SIZES = (100, 300, 1000, 3000, 10_000)
_ATTEMPT = "mnist_umap_attempt"


@dataclass(frozen=True)
class Request:
    name: str
    space: str
    classes: tuple[int, ...]
    size: int
    n_neighbors: int
    min_dist: float
    seed: int

    def rows(self) -> np.ndarray:
        labels = choices.collection(self.name).labels
        return np.flatnonzero(np.isin(labels, self.classes))[: self.size]


@dataclass
class _Attempt:
    """This visitor's latest run."""

    request: Request
    job: Job
    played: bool = False


# The images are public, so a class that opens one link need not queue for the same map.
_recent: deque[tuple[Request, Job]] = deque(maxlen=4)


def show(name: str) -> str:
    """Draws the scene and gives its snippet."""
    with st.sidebar:
        request = _controls(name)
    result = None
    with st.container():
        attempt = _attempt(request)
        _run_button(request, attempt)
        if attempt:
            result = umap_progress.follow(attempt.job)
    if attempt and result:
        _play(attempt, result)
    else:
        player.show(_before(request))
    return _snippet(request)


def _controls(name: str) -> Request:
    return Request(
        name,
        settings.choice("space", "Space", _SPACES, style="buttons"),
        choices.classes(name),
        settings.ladder("size", "Images, at most", _SIZES, 3000),
        settings.number("k", "n_neighbors", 2, umap_worker.MOST_NEIGHBORS, 15, 1),
        settings.number("dist", "min_dist", 0.0, 1.0, 0.1, 0.01),
        settings.seed(),
    )


def _attempt(request: Request) -> _Attempt | None:
    """The key `run` asks for the present settings' map, so that a link can bring it back."""
    attempt = st.session_state.get(_ATTEMPT)
    ordered = _is_new_order() & settings.is_on("run")
    if ordered and (attempt is None or attempt.request != request):
        try:
            attempt = _start(request, attempt)
        except InputError as error:
            st.warning(str(error))
    state.write({"run": (attempt is not None and attempt.request == request) or None})
    return attempt


def _is_new_order() -> bool:
    """True after a link or the button, and False when a setting has merely been moved."""
    revision = state.current().revision
    before = st.session_state.get(f"{_ATTEMPT}_revision")
    st.session_state[f"{_ATTEMPT}_revision"] = revision
    return revision != before


def _start(request: Request, previous: _Attempt | None) -> _Attempt:
    job = next((job for known, job in list(_recent) if known == request), None)
    if job is None:
        hidden, images = (
            choices.spaces(request.name).hidden,
            choices.collection(request.name).images,
        )
        X = hidden if request.space == "features" else images.reshape(len(images), -1)
        job = umap_worker.submit(
            X[request.rows()], request.n_neighbors, request.min_dist, request.seed
        )
    if previous:
        previous.job.cancel()
    attempt = st.session_state[_ATTEMPT] = _Attempt(request, job)
    return attempt


def _run_button(request: Request, attempt: _Attempt | None) -> None:
    if attempt and not attempt.job.finished:
        return
    if reason := umap_worker.why_off():
        st.info(f"{reason} The atlas has ready-made maps for nine settings.")
        return

    def order() -> None:
        if attempt and attempt.job.result is None:
            st.session_state.pop(_ATTEMPT, None)
        state.jump(run=True, epoch=None)

    done = attempt is not None and attempt.job.result is not None
    current = done and attempt is not None and attempt.request == request
    with st.container(horizontal=True, vertical_alignment="center"):
        st.button(
            "Run UMAP", type="primary", on_click=order, disabled=current or not request.classes
        )
        if current:
            st.caption("Fitted live. Change a setting to run it again.")
        elif done:
            st.caption("The settings have changed. The map is still that of your last run.")
        else:
            st.caption(f"{umap_worker.FIRST_RUN} Later runs take seconds.")


def _look(request: Request) -> Look:
    data = choices.collection(request.name)
    return Look(data, np.isin(np.arange(len(data.labels)), request.rows()))


def _facts(request: Request) -> list[Readout]:
    return [
        Readout("images", "Images", f"{len(request.rows()):,}"),
        Readout("k", "n_neighbors", str(request.n_neighbors)),
        Readout("dist", "min_dist", f"{request.min_dist:g}"),
        Readout("seed", "Seed", str(request.seed)),
    ]


def _before(request: Request) -> Animation:
    layout = atlas.map_pair(request.name, "pca").layouts[list(_SPACES).index(request.space)]
    title = f"Before UMAP: the ready-made PCA map of the {request.space}"
    return forming_scene(_look(request), title, layout, (), _facts(request))


def _play(attempt: _Attempt, result: Result) -> None:
    request, look = attempt.request, _look(attempt.request)
    if not attempt.played:
        attempt.played = True
        if (request, attempt.job) not in list(_recent):
            _recent.append((request, attempt.job))
        if state.read("epoch", str, None) is None:  # else a link has named the frame to show
            state.jump()
            state.current().announce = state.current().autoplay = True
            _is_new_order()
    # Unchosen images keep their rows, hidden, so that the browser's sprites still match.
    layouts = np.zeros((len(result.epochs), len(look.shown), 2), np.float32)
    layouts[:, look.shown] = result.layouts
    trust = numerals.number(result.trustworthiness, 3)
    facts = [Readout("trust", "Final trustworthiness", trust, lead=True), *_facts(request)]
    facts[2] = Readout("k", "n_neighbors", str(result.n_neighbors))
    player.show(
        forming_scene(look, f"Your UMAP of the {request.space}", layouts, result.epochs, facts)
    )

    rows, (x, y) = request.rows(), result.layouts[-1].T
    table = {"image": rows, "label": look.data.names(look.data.labels[rows]), "x": x, "y": y}
    st.sidebar.download_button(
        "Coordinates as CSV",
        lambda: pd.DataFrame(table).to_csv(index=False, float_format="%.5f"),
        f"{request.name}_umap_{request.space}.csv",
        "text/csv",
        on_click="ignore",
        icon=":material/download:",
    )


def _snippet(request: Request) -> str:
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
