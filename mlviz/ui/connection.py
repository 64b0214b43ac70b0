"""Brings a page back after its connection has dropped, or after the server has forgotten it.

Every run that draws the settings leaves a memo with the browser, and connection.js hands it back
after a cut. A session that did not write the memo takes up the visit from it, and from the address,
which may be newer. Uploads cannot come back that way.
"""

import secrets
from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from mlviz.course import catalogue, links
from mlviz.ui import redraw, sessions, state, web, widgets
from mlviz.ui.player import ANSWERED_SUFFIX, WIDGET_PREFIX

_browser = web.component("connection")


@dataclass
class _Visit:
    name: str = field(default_factory=lambda: secrets.token_hex(8))
    runs: int = 0
    inherited: bool = False
    """Whether this session has taken over from another."""
    resuming: bool = False
    """True from then until the first run has come to its end."""
    lost: list[str] = field(default_factory=list)


def _visit() -> _Visit:
    return st.session_state.setdefault("mlviz_visit", _Visit())


def resume() -> None:
    """Call after `state.enter`, and before the page."""
    sessions.guard_uploads()
    visit = _visit()
    call = _browser(key="mlviz_connection", on_call_change=lambda: None).get("call")
    if call and call["memo"]["visit"] != visit.name and not visit.inherited:
        _take_over(call["memo"], call["time"])
        visit.inherited = visit.resuming = True
        visit.lost = call["memo"]["uploads"]


def remember() -> None:
    """Call after the page, and before `state.publish`."""
    visit = _visit()
    if visit.resuming:
        widgets.adopt()
        if visit.lost:
            st.toast(_loss(visit.lost), icon=":material/info:", duration="infinite")
    _send_memo()
    visit.resuming = False


@st.fragment(key=redraw.MEMO)
def _send_memo() -> None:
    visit = _visit()
    visit.runs += 1
    players = [key for key in map(str, st.session_state) if key.startswith(WIDGET_PREFIX)]
    memo = {
        "visit": visit.name,
        "run": visit.runs,
        "path": "" if (page := state.visitor().page) == catalogue.HOME else page.slug,
        "resuming": visit.resuming,
        "uploads": sorted(slot.replace("_", " ") for slot in state.visitor().uploads),
        "state": state.visitor().snapshot(),
        "players": {
            key: st.session_state.get(key + ANSWERED_SUFFIX, 0)
            for key in players
            if not key.endswith(ANSWERED_SUFFIX)
        },
    }
    _browser(key="mlviz_memo", data=memo)


def _take_over(memo: dict[str, Any], time: int) -> None:
    url = st.query_params.to_dict()
    showed_upload = links.without_uploads(url) != url
    state.visitor().restore(memo["state"], url)
    for player, answered in memo["players"].items():
        # Once emptied, the player's last report counts as new when the browser next sends it.
        st.session_state[player] = {}
        # What was drawn on a lost photo or table must not land on the one that stands in for it.
        st.session_state[player + ANSWERED_SUFFIX] = time if showed_upload else answered
    if showed_upload:
        state.visitor().apply(links.jump())


def _loss(nouns: list[str]) -> str:
    return (
        f"The connection was lost, and the server no longer has your {' or your '.join(nouns)}. "
        f"Please load {'it' if len(nouns) == 1 else 'them'} again."
    )
