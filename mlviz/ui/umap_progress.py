"""Shows a UMAP job while it waits and runs, without rerunning the rest of the page."""

import streamlit as st

from mlviz.ui.umap_worker import Job, Result


def follow(job: Job) -> Result | None:
    """The job's result, if it has one. Otherwise draws its progress, or why it ended without."""
    if not job.finished:
        _progress(job)
        return None
    if job.result is None:
        st.warning(job.message)
    return job.result


@st.fragment(run_every=1.0)
def _progress(job: Job) -> None:
    if job.finished:
        st.rerun()
    ahead = job.ahead
    waiting = f"Waiting for {ahead} other {'run' if ahead == 1 else 'runs'} to finish."
    with st.container(horizontal=True, vertical_alignment="center"):
        st.progress(job.progress, waiting if ahead else job.message)
        st.button("Cancel", on_click=job.cancel)
