"""The button that runs UMAP, the job's progress, and the way back for its map."""

from collections.abc import Hashable
from dataclasses import dataclass

import streamlit as st

from mlviz.course import cache, links
from mlviz.course.inputs import umap
from mlviz.course.inputs.umap import Mapped, Result
from mlviz.course.items import RunUmap
from mlviz.errors import InputError
from mlviz.ui import state
from mlviz.ui.workers import umap_worker
from mlviz.ui.workers.umap_worker import Job

_USUAL_SECONDS = 10  # what a shared map is worth to the cache


@dataclass
class Runs:
    """A visitor's latest run in one lesson. The session is the only way to its result."""

    request: Hashable = None
    job: Job | None = None
    result: Result | None = None
    has_played: bool = False
    revision: int | None = None
    """The visitor's when the button was last drawn. A link or a press raises it."""
    is_pressed: bool = False


def runs() -> Runs:
    return st.session_state.setdefault(f"mlviz_umap_{state.visitor().slug}", Runs())


def finished() -> dict[str, Mapped]:
    """The finished map, to join the uploads."""
    latest = runs()
    if latest.job and latest.job.result:
        latest.result, latest.job = latest.job.result, None
    return {umap.SLOT: Mapped(latest.request, latest.result)} if latest.result else {}


def draw(item: RunUmap) -> None:
    latest = runs()
    if _is_ordered(item, latest):
        _start(item, latest)
    elif latest.job and latest.request != item.request and not item.key:
        latest.job.cancel()
        latest.job = None
    if item.key:
        state.visitor().write({item.key: latest.request == item.request or None})
    if latest.result and not latest.has_played:
        _play(item, latest)
    if latest.job and (latest.job.result or not latest.job.finished):
        _progress()
        return
    _button(item)
    if latest.job:
        st.warning(latest.job.message)


def _is_ordered(item: RunUmap, latest: Runs) -> bool:
    """True after the button or a link, and False when a setting has merely been moved."""
    visitor = state.visitor()
    is_linked = latest.revision != visitor.revision and visitor.query().get(item.key or "") == "1"
    is_ordered = latest.is_pressed or (is_linked and latest.request != item.request)
    latest.revision, latest.is_pressed = visitor.revision, False
    return is_ordered


def _start(item: RunUmap, latest: Runs) -> None:
    # Public points give the same map to everybody, so a class need not queue for it twice.
    job, result = None, cache.shared.find(item.request) if item.key else None
    if result is None:
        try:
            job = umap_worker.submit(item.points(), item.n_neighbors, item.min_dist, item.seed)
        except InputError as error:
            st.warning(str(error))
            return
    if latest.job:
        latest.job.cancel()
    had_map = latest.result is not None
    latest.request, latest.job, latest.result, latest.has_played = item.request, job, result, False
    if had_map or result:  # the view was made with another map
        st.rerun()


def _play(item: RunUmap, latest: Runs) -> None:
    visitor, latest.has_played = state.visitor(), True
    if item.key:
        cache.shared.get(latest.request, lambda: latest.result, _USUAL_SECONDS)
    if item.axis and item.axis not in visitor.query():  # else a link has named the frame to show
        visitor.apply(links.jump().and_play())
        latest.revision = visitor.revision


def _button(item: RunUmap) -> None:
    if reason := umap_worker.why_off():
        st.info(f"{reason} {item.when_off}".strip())
        return
    st.button(
        "Run UMAP",
        type="primary",
        on_click=_press,
        args=(item.axis,),
        disabled=item.disabled,
        help=None if item.caption else umap.FIRST_RUN,
    )
    if item.caption:
        st.caption(item.caption)


def _press(axis: str | None) -> None:
    runs().is_pressed = True
    if axis:
        state.visitor().apply(links.jump(**{axis: None}))


@st.fragment(run_every=1.0)
def _progress() -> None:
    job = runs().job
    if job is None or job.finished:
        st.rerun()
    ahead = job.ahead
    waiting = f"Waiting for {ahead} other {'run' if ahead == 1 else 'runs'} to finish."
    with st.container(horizontal=True, vertical_alignment="center"):
        # The clock shows life through a step that cannot say how far it is.
        st.progress(job.progress, f"{waiting if ahead else job.message} ({job.seconds:.0f} s)")
        st.button("Cancel", on_click=job.cancel)
