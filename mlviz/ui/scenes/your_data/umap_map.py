"""UMAP of the table. The job is held in the visitor's session, the only way to its result."""

from dataclasses import dataclass

import streamlit as st

from mlviz.figures.animation import Animation
from mlviz.figures.tables import map_scene, umap_scene
from mlviz.maths import tabular
from mlviz.maths.clouds import Cloud
from mlviz.ui import notes, player, settings, umap_progress, umap_worker
from mlviz.ui.cache import cached
from mlviz.ui.scenes.your_data import controls
from mlviz.ui.table_choice import Choice

_ATTEMPT = "your_data_umap"


@dataclass(frozen=True)
class _Attempt:
    request: tuple[str, tabular.Task, int]
    job: umap_worker.Job


@cached
def _start(choice: Choice) -> tuple[Cloud, Animation, tuple[str, ...]]:
    rows = choice.sample()
    cloud = tabular.to_cloud(rows, multiclass=True)
    remark = "PCA can only cast a flat shadow. UMAP can unfold what is curved."
    return cloud, map_scene(cloud, "Before UMAP: two principal components", remark), rows.remarks


def show(choice: Choice) -> str:
    cloud, before, remarks = _start(choice)
    controls.account(choice, remarks)
    with st.container(horizontal=True, vertical_alignment="center"):
        neighbours = settings.ladder("k", "Neighbours", (5, 10, 15, 30, 50, 100), 15, width=220)
        job = _job(choice, neighbours)
        result = umap_progress.follow(job) if job else None
    if result is None:
        player.show(before)
    else:
        player.show(umap_scene(cloud, result.layouts, result.epochs, result.trustworthiness))
    return notes.join(
        choice.code(),
        f"""
        X = tabular.to_cloud(rows, all_features=True).X
        print(f"points: {{len(X):,}}")
        # For a map like the page's (the first call compiles for a minute or two):
        # import umap; layout = umap.UMAP(n_neighbors={neighbours}, random_state=0).fit_transform(X)
        """,
    )


def _job(choice: Choice, neighbours: int) -> umap_worker.Job | None:
    request = (choice.loaded.digest, choice.task, neighbours)
    attempt: _Attempt | None = st.session_state.get(_ATTEMPT)
    if attempt and attempt.request != request:
        st.session_state.pop(_ATTEMPT).job.cancel()
        attempt = None
    if attempt and (attempt.job.result or not attempt.job.finished):
        return attempt.job
    if reason := umap_worker.why_off():
        st.info(reason)
    elif st.button("Run UMAP", type="primary", help=umap_worker.FIRST_RUN):
        X = tabular.to_cloud(choice.sample(), all_features=True).X
        st.session_state[_ATTEMPT] = _Attempt(request, umap_worker.submit(X, neighbours))
        st.rerun()
    return attempt.job if attempt else None
