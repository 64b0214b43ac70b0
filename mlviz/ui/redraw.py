"""Chooses how much of the page runs again after a change in the lab's sidebar or picture.

The parts are Streamlit fragments, which can run without the page around them.
"""

from collections.abc import Iterable, Mapping
from typing import Any

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from mlviz.course import items, kinds

VIEW, PARCELS, PLAYER, SETTINGS, MEMO = "view", "parcels", "player", "settings", "memo"

_ORDERED, _IS_POSSIBLE = "mlviz_redrawing", "mlviz_can_redraw"


def is_partial() -> bool:
    return bool(getattr(get_script_run_ctx(), "fragment_ids_this_run", None))


def allow(is_possible: bool) -> None:
    """Says whether the page that is being drawn has all the parts."""
    st.session_state[_IS_POSSIBLE] = is_possible
    st.session_state[_ORDERED] = ()


def after_change(setting: kinds.Setting | None = None) -> None:
    """Ends a widget's or a gesture's callback. If its choice falls short, the whole page runs."""
    if not is_partial():
        return
    if not st.session_state.get(_IS_POSSIBLE):
        st.rerun()
    parts = [VIEW, PARCELS, PLAYER]
    # A number seldom changes which settings there are, and a choice often does.
    is_number = isinstance(setting, kinds.Slider | kinds.Ladder | kinds.WholeNumber)
    if not is_number or is_ordered(SETTINGS):
        parts += [SETTINGS, MEMO]
    st.session_state[_ORDERED] = parts
    st.rerun(parts)


def is_ordered(part: str) -> bool:
    return part in st.session_state.get(_ORDERED, ())


def fulfilled() -> None:
    st.session_state[_ORDERED] = ()


def appearance(all_items: Iterable[items.Item]) -> list[Any]:
    """Is equal for items that are drawn alike, but for the values that their widgets hold."""
    return [_appearance(item) for item in all_items]


def _appearance(item: items.Item) -> Any:
    match item:
        case items.Control(name, setting):
            return name, type(setting), _fields(setting, "default", "when")
        case items.Button():
            return _fields(item, "change")
        case items.Download():
            return _fields(item, "make")
        case items.TableUpload() | items.PhotoUpload():
            return _fields(item, "accept", "change")
        case items.Folded() | items.Row():
            return _fields(item, "items"), appearance(item.items)
        case items.Columns():
            return item.widths, [appearance(column) for column in item.columns]
        case items.Sheet() | items.RunUmap():
            return object()
    return item


def _fields(part: object, *unseen: str) -> dict[str, Any]:
    return {
        name: list(value.items()) if isinstance(value, Mapping) else value
        for name, value in vars(part).items()
        if name not in unseen
    }
