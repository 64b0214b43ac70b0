"""One visitor's settings, kept as the text that stands in the URL.

Text is parsed each time it is read, so a link, an experiment and a widget all go the same way,
and a nonsense value falls back to the default. Keys belong to their lesson, except that the
cloud's keys follow the student between the lessons that use it.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, TypeVar

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from mlviz.ui.lessons import HOME, Lesson

T = TypeVar("T")

CLOUD_KEYS = frozenset(
    {"data", "shape", "gap", "size", "spread", "correlation", "balance", "noise", "seed"}
    | {"drawn", "edits"}
)
_APP_KEYS = frozenset({"present"})


@dataclass
class State:
    lesson: Lesson = HOME
    scopes: dict[str, dict[str, str]] = field(default_factory=lambda: defaultdict(dict))
    read_keys: set[str] = field(default_factory=set)
    """The keys that the page in view has asked for; only these go into its link."""
    values: dict[str, list[object]] = field(default_factory=dict)
    """What the page in view was given for each of them, each time that it asked."""
    work_keys: set[str] = field(default_factory=lambda: {"drawn"})
    """Keys that hold something the student made, which no experiment resets."""
    scenes: tuple[str, ...] = ()
    links: dict[str, dict[str, str]] = field(default_factory=dict)
    suggestion: dict[str, str] = field(default_factory=dict)
    fallbacks: dict[str, str] = field(default_factory=dict)
    """The cloud that the page in view suggests, which stands in for nonsense."""
    experiment: str | None = None
    revision: int = 0
    """Rises when players must go to the stored position rather than keep their own."""
    announce: bool = False
    autoplay: bool = False
    quotes_position: bool = False
    """Whether text in view, such as a snippet, depends on where the player stands."""

    def scope(self, key: str) -> str:
        if key in _APP_KEYS:
            return "app"
        return "cloud" if self.lesson.uses_cloud and key in CLOUD_KEYS else self.lesson.slug


def current() -> State:
    return st.session_state.setdefault("mlviz_state", State())


def enter(lesson: Lesson) -> None:
    """Starts a run of a page, taking up the URL after a link or the browser's Back button."""
    state = current()
    arrived = lesson != state.lesson or lesson.slug not in state.links
    if arrived:
        if state.scopes["cloud"] == state.suggestion:
            state.scopes["cloud"].clear()
        state.experiment, state.announce = None, False
    state.lesson, state.read_keys, state.scenes, state.fallbacks = lesson, set(), (), {}
    state.values = {}

    # On other reruns the browser's URL may lag behind what was last written to it.
    if _went_back() or (arrived and st.query_params):
        _take_up_url()
        state.experiment, state.announce = None, False
        state.revision += 1


def _went_back() -> bool:
    return getattr(get_script_run_ctx(), "is_history_navigation", False)


def _take_up_url() -> None:
    state = current()
    write(dict.fromkeys(state.links.get(state.lesson.slug, {})) | st.query_params.to_dict())


def read(key: str, parse: Callable[[str], T], default: T, *, work: bool = False) -> T:
    """The value under `key`. `parse` raises ValueError for nonsense."""
    state = current()
    state.read_keys.add(key)
    if work:
        state.work_keys.add(key)
    value = _parsed(key, parse, default)
    state.values.setdefault(key, []).append(value)
    return value


def _parsed(key: str, parse: Callable[[str], T], default: T) -> T:
    state = current()
    texts = state.scopes[state.scope(key)]
    try:
        return parse(texts[key]) if key in texts else default
    except (ValueError, OverflowError):
        del texts[key]
        if key in state.fallbacks:
            return parse(texts.setdefault(key, state.fallbacks[key]))
        return default


def write(values: Mapping[str, object]) -> None:
    """Stores values; None returns a key to its default."""
    state = current()
    for key, value in values.items():
        texts = state.scopes[state.scope(key)]
        if value is None:
            texts.pop(key, None)
        else:
            texts[key] = as_text(value)


def change(**values: object) -> None:
    """`write` for a callback, when the student has changed something."""
    current().experiment = None
    write(values)


def jump(**values: object) -> None:
    """`change`, and the player stops and goes to the stored position."""
    change(**values)
    state = current()
    state.revision += 1
    state.announce = False


def play() -> None:
    """After `jump`: the player comes into view and starts."""
    state = current()
    state.announce = state.autoplay = True


def start_experiment(title: str, values: Mapping[str, object], play: bool) -> None:
    """Every setting that `values` leaves out goes back to its default."""
    state = current()
    for scope in {state.lesson.slug, state.scope("shape")}:
        texts = state.scopes[scope]
        state.scopes[scope] = {key: texts[key] for key in texts.keys() & state.work_keys}
    if state.lesson.uses_cloud and "drawn" in state.scopes["cloud"]:
        write({"edits": False})
    jump(**values)
    state.experiment, state.announce, state.autoplay = title, True, play


def suggest_cloud(**values: object) -> None:
    """A lesson's own choice of data, for as long as the student has made none."""
    state = current()
    state.fallbacks = {key: as_text(value) for key, value in values.items()}
    if not state.scopes["cloud"]:
        write(values)
        state.suggestion = dict(state.scopes["cloud"])


def has_chosen_cloud() -> bool:
    state = current()
    return state.scopes["cloud"] not in ({}, state.suggestion)


def link() -> dict[str, str]:
    """The query that restores the page in view."""
    state = current()
    texts = {key: state.scopes[state.scope(key)].get(key) for key in sorted(state.read_keys)}
    return {key: text for key, text in texts.items() if text is not None}


def publish() -> None:
    state = current()
    state.links[state.lesson.slug] = query = link()
    # After Back, a late answer from the page before may have put its own query in the address.
    if query != st.query_params.to_dict() or _went_back():
        st.query_params.from_dict(query)


def snapshot() -> dict[str, Any]:
    """Every lesson's settings, as JSON for `restore`."""
    state = current()
    links = state.links | {state.lesson.slug: link()}
    return {
        "scopes": state.scopes,
        "link_keys": {slug: list(query) for slug, query in links.items()},
        "suggestion": state.suggestion,
        "revision": state.revision,
    }


def restore(saved: Mapping[str, Any], drop: Callable[[str], bool]) -> None:
    """Takes up another session's snapshot, and then the URL, which may be newer.

    Texts for which `drop` is true are left out.
    """
    state = current()
    state.scopes = defaultdict(dict, {scope: dict(t) for scope, t in saved["scopes"].items()})
    state.links = {slug: dict.fromkeys(keys, "") for slug, keys in saved["link_keys"].items()}
    state.suggestion, state.revision = saved["suggestion"], saved["revision"]
    _take_up_url()
    for scope, texts in state.scopes.items():
        state.scopes[scope] = {key: text for key, text in texts.items() if not drop(text)}


def adopt_widgets() -> None:
    """Stores what the browser's widgets show, since a session's first run calls no callbacks."""
    state = current()
    for key, values in state.values.items():
        widget = f"{state.scope(key)}:{key}"
        if widget in st.session_state and st.session_state[widget] not in values:
            change(**{key: st.session_state[widget]})


def forget_old_widgets() -> None:
    """Streamlit keeps the callbacks of all widgets ever shown, and so each visited page's scene.

    It has no public way to drop them. Should a release move them, the cost is memory alone.
    """
    context: Any = get_script_run_ctx()
    with suppress(AttributeError), context.session_state._lock:
        known = context.session_state._state._new_widget_state.widget_metadata
        for widget in known.keys() - context.shared.widget_ids_this_run.snapshot():
            del known[widget]


def as_text(value: object) -> str:
    if isinstance(value, bool):
        return str(int(value))
    if isinstance(value, float):
        return repr(float(value)).removesuffix(".0")
    if isinstance(value, list | tuple):
        return ",".join(map(as_text, value))
    return str(value)
