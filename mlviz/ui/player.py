"""Puts the view's `Animation` on the page, and hears back its position and the gestures."""

import zlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
import streamlit as st
from streamlit.components.v1 import declare_component

from mlviz.course import script
from mlviz.course.lesson import Gesture
from mlviz.course.text import plain
from mlviz.data import assets
from mlviz.drawing import bundle, standalone
from mlviz.errors import InputError
from mlviz.ui import experiment, redraw, state, web

WIDGET_PREFIX, ANSWERED_SUFFIX = "player_", "_answered"
# The player's code and its callers arrive in any order, so they share a promise.
_AWAIT_CODE = "const linked = (window.mlviz ??= Promise.withResolvers());\n"


def _component(name: str, js: str) -> Callable[..., Any]:
    return st.components.v2.component(f"mlviz_{name}", js=js, isolate_styles=False)


def caller(function: str) -> Callable[..., Any]:
    """A component that calls one export of the player's streamlit.js."""
    call = f"export default async (mount) => (await linked.promise).{function}(mount);"
    return _component(function, _AWAIT_CODE + call)


# Code and scenes travel in elements of their own, which Streamlit sends only when they change.
_CODE = zlib.compress(f"export default {bundle.linked(bundle.PLAYER / 'streamlit.js')}".encode(), 9)
_code = web.component("code")
_parcel, _player = caller("receive"), caller("play")


@dataclass
class Run:
    """What the latest run of the page has done with its player."""

    stamp: str | None = None
    """Names the view that the player was given. Its root has that stamp while it shows it."""
    is_quoted: bool = False
    """Whether text in view, such as a snippet, depends on where the player stands."""


def begin_run() -> None:
    st.session_state["mlviz_run"] = Run()


def this_run() -> Run:
    return st.session_state["mlviz_run"]


def send_code() -> None:
    _code(key="mlviz_code", data=_CODE)


def draw() -> None:
    """The player fills the window below it. A pause or release normally updates only the link."""
    view = state.visitor().view
    assert view and view.animation
    with st.container(key="mlviz_parcels_main"):
        _send_parcels()
    with st.container(key="mlviz_picture_main", gap="xsmall"):
        with st.container(key="mlviz_above"):
            this_run().is_quoted = experiment.draw(view)
        _mount()


@st.fragment(key=redraw.PARCELS)
def _send_parcels() -> None:
    view = state.visitor().view
    parcels = view.animation.parcels if view and view.animation else ()
    # Shared arrays go first, so that their elements stay in place as the scene changes.
    for index, parcel in reversed(list(enumerate(parcels))):
        _parcel(data=parcel.digest.encode() + parcel.content, key=f"parcel_main_{index}")


@cache
def _plotly_address() -> str:
    """Streamlit serves the folder of a declared component, whether or not it is ever shown."""
    file = assets.FOLDER / standalone.PLOTLY
    version = zlib.crc32(standalone.plotly_js())
    return f"component/{declare_component('files', file.parent).name}/{file.name}?v={version}"


def _widget() -> str:
    return f"{WIDGET_PREFIX}{state.visitor().page.slug}_main"


@st.fragment(key=redraw.PLAYER)
def _mount() -> None:
    visitor, widget = state.visitor(), _widget()
    if visitor.view is None or visitor.view.animation is None:
        return
    data = {
        "digest": visitor.view.animation.parcels[0].digest,
        "frames": visitor.frames(),
        "revision": visitor.revision,
        "answered": st.session_state.get(widget + ANSWERED_SUFFIX, 0),
        "announce": visitor.announce,
        "autoplay": visitor.autoplay,
        "plotly": _plotly_address() if visitor.view.animation.needs_plotly else "",
        "cut": script.cut(visitor.step, is_asked="frame" not in visitor.query()),
    }
    this_run().stamp = "{digest} {revision} {answered}".format(**data)
    _player(data=data, key=widget, on_report_change=_hear)


@state.callback
def _hear() -> None:
    visitor, widget = state.visitor(), _widget()
    report = st.session_state.get(widget, {}).get("report")
    seen = st.session_state.get(widget + ANSWERED_SUFFIX, 0)
    if not report or report["serial"] <= seen:
        return
    if report["revision"] == visitor.revision:
        visitor.move_to(report["position"])
    # Not sooner: a run can be cut short at any line, and the browser then repeats its report.
    st.session_state[widget + ANSWERED_SUFFIX] = report["serial"]
    handled = visitor.view.scene.on if visitor.view else {}
    gestures = [g for g in report["gestures"] if g["serial"] > seen and g["name"] in handled]
    for gesture in gestures:
        _handle(gesture["name"], Gesture.of(gesture["points"], gesture["picked"]))
    if report.get("rerun") or this_run().is_quoted:
        st.rerun()
    if gestures:
        redraw.after_change()
    state.publish()


def _handle(name: str, gesture: Gesture) -> None:
    try:
        if len(gesture.points) and np.isfinite(gesture.points).all():
            state.visitor().gesture(name, gesture)
    except InputError as error:
        st.session_state["mlviz_notice"] = plain(error)
        redraw.allow(False)
