"""Brings a page back after its connection has dropped, or after the server has forgotten it.

Every run leaves a memo with the browser, and connection.js hands it back after a cut. A session
that did not write the memo takes up the visit from it. Uploads cannot come back that way.
"""

import secrets
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import streamlit as st

from mlviz.ui import lessons, sessions, state

OWN = "own"
"""A setting that names an upload begins with this word."""
_PLAYER, _ANSWERED = "player_", "_answered"  # how player.py names its widgets and their counters

_browser = st.components.v2.component(
    "mlviz_connection", js=Path(__file__).with_name("connection.js").read_text(encoding="utf-8")
)


@dataclass
class _Visit:
    name: str = field(default_factory=lambda: secrets.token_hex(8))
    runs: int = 0
    uploads: set[str] = field(default_factory=set)
    inherited: bool = False
    """Whether this session has taken over from another."""
    resuming: bool = False
    """True from then until the first run has come to its end."""
    lost: list[str] = field(default_factory=list)


def _visit() -> _Visit:
    return st.session_state.setdefault("mlviz_visit", _Visit())


def note_upload(noun: str) -> None:
    """Names what the visitor has brought, such as "photo", so that its loss can be told."""
    _visit().uploads.add(noun)


def resume() -> None:
    """Call after `state.enter`, and before the page."""
    sessions.guard_uploads()
    visit = _visit()
    with st.container(key="mlviz_parcels_connection"):
        call = _browser(key="mlviz_connection", on_call_change=lambda: None).get("call")
    if call and call["memo"]["visit"] != visit.name and not visit.inherited:
        _take_over(call["memo"], call["time"])
        visit.inherited = visit.resuming = True
        visit.lost = call["memo"]["uploads"]


def remember() -> None:
    """Call after the page, and before `state.publish`."""
    visit = _visit()
    visit.runs += 1
    if visit.resuming:
        state.adopt_widgets()
        if visit.lost:
            st.toast(_loss(visit.lost), icon=":material/info:", duration="infinite")
    players = [key for key in map(str, st.session_state) if key.startswith(_PLAYER)]
    memo = {
        "visit": visit.name,
        "run": visit.runs,
        "path": "" if (lesson := state.current().lesson) == lessons.HOME else lesson.slug,
        "resuming": visit.resuming,
        "uploads": sorted(visit.uploads),
        "state": state.snapshot(),
        "players": {
            key: st.session_state.get(key + _ANSWERED, 0)
            for key in players
            if not key.endswith(_ANSWERED)
        },
    }
    with st.container(key="mlviz_parcels_memo"):
        _browser(key="mlviz_memo", data=memo)
    visit.resuming = False


def _take_over(memo: dict[str, Any], time: int) -> None:
    showed_upload = any(map(_names_upload, st.query_params.to_dict().values()))
    state.restore(memo["state"], drop=_names_upload)
    for player, answered in memo["players"].items():
        # Once emptied, the player's last report counts as new when the browser next sends it.
        st.session_state[player] = {}
        # What was drawn on a lost photo or table must not land on the one that stands in for it.
        st.session_state[player + _ANSWERED] = time if showed_upload else answered
    if showed_upload:
        state.jump()


def _names_upload(text: str) -> bool:
    return text.partition("-")[0] == OWN


def _loss(nouns: list[str]) -> str:
    return (
        f"The connection was lost, and the server no longer has your {' or your '.join(nouns)}. "
        f"Please load {'it' if len(nouns) == 1 else 'them'} again."
    )
