"""The running experiment's question and outcome, above the picture."""

import streamlit as st

from mlviz.course import glossary
from mlviz.course.render import View
from mlviz.ui import state, web

_curtain = web.component("curtain", isolate_styles=False)


def draw(view: View) -> bool:
    """False if no experiment is running. curtain.js uncovers the outcome."""
    visitor = state.visitor()
    running = view.lesson.experiments.get(visitor.experiment or "")
    if running is None:
        return False
    stop = "" if running.title.endswith("?") else "."
    st.html(web.style("experiment.css"))
    with st.container(key="mlviz_experiment"):
        st.markdown(f"**{running.title}{stop}** {glossary.link_terms(running.question)}")
        data = {"revision": visitor.revision, "plays": running.plays}
        _curtain(data=data, key=f"curtain_{visitor.revision}")
        st.container(key="mlviz_outcome").success(view.outcome(running.title))
    return True
