"""One view with nothing around it, for an <iframe> on somebody's course page."""

from html import escape

import streamlit as st

from mlviz.course import catalogue
from mlviz.course.items import RunUmap
from mlviz.course.lesson import Lesson
from mlviz.ui import items, looking, player, state, web

KEY = "frame"

_frame = web.component("frame")


def is_wanted() -> bool:
    visitor = state.visitor()
    return bool(visitor.read(KEY, allowed=("1",) if visitor.page in catalogue.LESSONS else ()))


def draw(lesson: Lesson) -> None:
    st.html(web.style("frame.css"))
    with st.container(key="mlviz_parcels_frame"):
        _frame()
    view = looking.look(lesson)
    # A live map has nothing to show until it has been computed.
    items.draw([*view.notices, *view.items(RunUmap)])
    if view.animation:
        player.draw()


def tag(link: str, title: str) -> str:
    """Community Cloud lets another site frame an app only with Streamlit's own key, `embed`."""
    address = f"{link}{'&' if '?' in link else '?'}{KEY}=1&embed=true"
    size = 'width="100%" height="600" style="border: 0"'
    return f'<iframe src="{escape(address)}" title="{escape(title)}" {size}></iframe>'
