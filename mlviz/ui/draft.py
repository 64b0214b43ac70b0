"""The lecture that a visitor collects from Share. The server sees it only to present it."""

import streamlit as st

from mlviz.ui import web

_editor = web.component("draft", isolate_styles=False, css=web.source("draft.css"))


def editor(refusal: str, attempt: int) -> None:
    """`refusal` says why the last attempt to present the lecture failed."""
    st.subheader("Collect a lecture of your own", anchor="collect")
    st.markdown(
        "In any lesson, press **Share** and then **Add this view to my lecture**. Each view "
        "appears here as a step, ready for your words. This browser keeps the steps. Download "
        "them as a file to keep them safe, or to take them to another computer."
    )
    _editor(data={"refusal": refusal, "attempt": attempt}, key="mlviz_draft")
