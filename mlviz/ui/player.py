"""Puts an `Animation` on the page, and hears back its position and the student's gestures."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any

import numpy as np
import plotly.graph_objects as go
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from mlviz.drawing import standalone
from mlviz.errors import InputError
from mlviz.figures.animation import Animation, Axis
from mlviz.ui import state
from mlviz.ui.text import plain

_MOST_GESTURE_POINTS = 4000
_MEETING_PLACE = "const linked = (window.mlviz ??= Promise.withResolvers());\n"


def _component(name: str, js: str) -> Callable[..., Any]:
    return st.components.v2.component(f"mlviz_{name}", js=js, isolate_styles=False)


def _caller(function: str) -> Callable[..., Any]:
    call = f"export default async (mount) => (await linked.promise).{function}(mount);"
    return _component(function, _MEETING_PLACE + call)


# Code and scenes travel in elements of their own, which Streamlit sends only when they change.
_code = _component(
    "code",
    f"{standalone.source('boot.js')}{_MEETING_PLACE}"
    f"linked.resolve(boot({json.dumps(standalone.modules())}, 'streamlit.js'));\n"
    "export default () => {};",
)
_parcel, _player = _caller("receive"), _caller("play")


@dataclass(frozen=True)
class Gesture:
    points: np.ndarray
    """(n, 2) in the panel's data coordinates: a click, a stroke, or all of a handle's grips."""
    picked: tuple[int, ...]
    """Rows of the panel's pickable points that were clicked or enclosed."""


@dataclass
class _Run:
    """What this run of the page has shown so far."""

    shown: dict[str, Animation] = field(default_factory=dict)
    digests: set[str] = field(default_factory=set)
    has_plotly: bool = False
    stamps: dict[str, str] = field(default_factory=dict)
    above: DeltaGenerator | None = None


def begin_run() -> None:
    st.session_state["mlviz_run"] = _Run()


def shown() -> dict[str, Animation]:
    return st.session_state["mlviz_run"].shown


def stamps() -> list[str]:
    """Names the view that each player was given. Its root has that stamp while it shows it."""
    return list(st.session_state["mlviz_run"].stamps.values())


def above() -> DeltaGenerator:
    """The place right above the page's first picture."""
    return st.session_state["mlviz_run"].above or st.container()


def position(animation: Animation) -> dict[str, float]:
    """Where each live axis was last paused or released."""
    return {axis.key: axis.value(_stored_frame(axis)) for axis in animation.axes}


def show(
    animation: Animation,
    *,
    on: Mapping[str, Callable[[Gesture], None]] | None = None,
    key: str = "main",
    lines: int | None = None,
    follow: bool = False,
) -> dict[str, float]:
    """Shows the player and returns its position.

    It fills the window below it, unless `lines` gives a height in lines of text. `on` maps a
    handle's name to a callback, after which the page reruns. A pause or release normally updates
    only the link; with `follow` it reruns the page too.
    """
    run: _Run = st.session_state["mlviz_run"]
    with st.container(key=f"mlviz_parcels_{key}"):
        if not run.shown:
            _code(key="mlviz_code")
        if animation.needs_plotly and not run.has_plotly:
            # This loads Streamlit's own copy of plotly.js, which the player then draws with.
            st.plotly_chart(_blank_figure(), theme=None, config={"staticPlot": True})
            run.has_plotly = True
        # Shared arrays go first, so that their elements stay in place as the scene changes.
        for index, parcel in reversed(list(enumerate(animation.parcels))):
            if parcel.digest not in run.digests:
                _parcel(data=parcel.digest.encode() + parcel.content, key=f"parcel_{key}_{index}")
                run.digests.add(parcel.digest)
    with st.container(key=f"mlviz_picture_{key}", gap="xsmall"):
        if not run.shown:
            run.above = st.container(key="mlviz_above")
        run.shown[key] = animation
        _mount(animation, f"player_{state.current().lesson.slug}_{key}", on or {}, lines, follow)
    return position(animation)


@cache
def _blank_figure() -> go.Figure:
    return go.Figure(layout={"template": {}, "xaxis_visible": False, "yaxis_visible": False})


def _stored_frame(axis: Axis) -> int:
    def parse(text: str) -> int:
        if not axis.value(0) - 1e-9 <= float(text) <= axis.value(-1) + 1e-9:
            raise ValueError("off the axis")
        return axis.frame(float(text))

    return state.read(axis.key, parse, axis.frame())


@st.fragment
def _mount(
    animation: Animation,
    widget: str,
    handlers: Mapping[str, Callable[[Gesture], None]],
    lines: int | None,
    follow: bool,
) -> None:
    now, answered = state.current(), f"{widget}_answered"

    def hear() -> None:
        report = st.session_state[widget].get("report")
        seen = st.session_state.get(answered, 0)
        if not report or report["serial"] <= seen:
            return
        if report["revision"] == now.revision:
            now.announce = False
            for axis in animation.axes:
                frame = axis.frame(report["position"].get(axis.key))
                state.write({axis.key: None if frame == axis.frame() else _tidy(axis.value(frame))})
        # Not sooner: a run can be cut short at any line, and the browser then repeats its report.
        st.session_state[answered] = report["serial"]
        gestures = [g for g in report["gestures"] if g["serial"] > seen and g["name"] in handlers]
        for gesture in gestures:
            _handle(handlers[gesture["name"]], gesture)
        if gestures or follow or report.get("rerun") or now.quotes_position:
            st.rerun()
        state.publish()

    data = {
        "digest": animation.parcels[0].digest,
        "frames": [_stored_frame(axis) for axis in animation.axes],
        "lines": lines,
        "revision": now.revision,
        "answered": st.session_state.get(answered, 0),
        "announce": now.announce and lines is None,
        "autoplay": now.autoplay,
    }
    st.session_state["mlviz_run"].stamps[widget] = "{digest} {revision} {answered}".format(**data)
    _player(data=data, key=widget, on_report_change=hear)


def _tidy(value: float) -> float:
    """Without the rounding dust of a computed grid, which would clutter a link."""
    short = float(f"{value:.6g}")
    return short if abs(short - value) <= 1e-14 * abs(value) else value


def _handle(handler: Callable[[Gesture], None], gesture: dict[str, Any]) -> None:
    points = np.array(gesture["points"], dtype=float).reshape(-1, 2)
    if len(points) == 0 or not np.isfinite(points).all():
        return
    stride = -(-len(points) // _MOST_GESTURE_POINTS)
    try:
        handler(Gesture(points[::stride], tuple(map(int, gesture["picked"]))))
    except InputError as error:
        st.session_state["mlviz_notice"] = plain(error)
