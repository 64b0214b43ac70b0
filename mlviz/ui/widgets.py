"""One widget for each kind of setting.

Streamlit keeps a widget's callback after the widget has gone. So a callback holds only the
widget's key, and finds the control in the view that the visitor has now.
"""

from collections.abc import Mapping
from typing import Any

import streamlit as st

from mlviz.course import kinds
from mlviz.course.items import Control
from mlviz.ui import redraw, state, table_upload


def draw(control: Control, **options: Any) -> None:
    """`options` go to Streamlit."""
    setting, value, key = control.setting, control.value, _key(control)
    if isinstance(setting, kinds.Choices):
        value = list(value)
    if st.session_state.get(key, value) != value:
        st.session_state[key] = value
    options |= {"key": key, "on_change": _store, "args": (key,)}
    options |= {"help": setting.help, "disabled": setting.disabled}
    if control.hides_label:
        options["label_visibility"] = "collapsed"
    match setting:
        case kinds.Slider(label, _, low, high, step, format):
            st.slider(label, low, high, value, step, format or None, **options)
        case kinds.Ladder(label, _, rungs, width):
            shown = sorted({*rungs, value})
            st.select_slider(label, shown, value, _as_rung, width=width or "stretch", **options)
        case kinds.WholeNumber(label, _, low, high):
            st.number_input(label, low, high, value, 1, **options)
        case kinds.Toggle(label):
            st.toggle(label, value, **options)
        case kinds.Words(label, _, most):
            st.text_input(label, value, most, autocomplete="off", **options)
        case kinds.Choice(label, _, labels, style):
            _one_of(label, labels, value, style, **options)
        case kinds.Choices(label, _, labels, style):
            _some_of(label, labels, value, style, **options)


def adopt() -> None:
    """Stores what the browser's widgets show, since a session's first run calls no callbacks."""
    for key, control in _controls().items():
        if not is_shown(control):
            _store(key)


def is_shown(control: Control) -> bool:
    """Whether the browser's widget holds the control's value."""
    value = st.session_state.get(_key(control), control.value)
    return bool((tuple(value) if isinstance(value, list) else value) == control.value)


def _one_of(label: str, labels: Mapping[Any, str], value: Any, style: str, **options: Any) -> None:
    keys, options["format_func"] = list(labels), labels.get
    if style in ("buttons", "pills"):
        buttons: Any = st.pills if style == "pills" else st.segmented_control
        buttons(label, keys, default=value, required=True, **options)
    else:
        listing: Any = st.radio if style == "radio" else st.selectbox
        listing(label, keys, keys.index(value), **options)


def _some_of(label: str, labels: Mapping[Any, str], value: Any, style: str, **options: Any) -> None:
    options |= {"default": value, "format_func": labels.get}
    if style == "pills":
        st.pills(label, list(labels), selection_mode="multi", **options)
    else:
        st.multiselect(label, list(labels), placeholder="Nothing", **options)


def _as_rung(rung: float) -> str:
    return f"{rung:,g}"


def _key(control: Control) -> str:
    return f"{state.visitor().scope(control.name)}:{control.name}"


def _controls() -> dict[str, Control]:
    view = state.visitor().view
    return {_key(control): control for control in view.items(Control)} if view else {}


@state.callback
def _store(key: str) -> None:
    control, value = _controls().get(key), st.session_state[key]
    # On a busy server, a pick from the table before can arrive after the table has changed.
    if control is None or not control.setting.offers(value):
        return
    if control.name != "scene":
        table_upload.dismiss_refusals()
    state.visitor().apply(control.store(value))
    redraw.after_change(control.setting)
