"""One bounded cache for every lesson's results."""

import hashlib
import pickle
from collections.abc import Callable
from functools import wraps
from typing import Any, ParamSpec, TypeVar

import streamlit as st

P = ParamSpec("P")
T = TypeVar("T")

_PRIVATE = "mlviz_has_uploaded"


@st.cache_resource(max_entries=48, show_spinner="Working it out…")
def _shared(key: str, _compute: Callable[[], Any]) -> Any:
    return _compute()


@st.cache_resource(max_entries=8, show_spinner="Working it out…", scope="session")
def _private(key: str, _compute: Callable[[], Any]) -> Any:
    return _compute()


def cached(function: Callable[P, T]) -> Callable[P, T]:
    """Remembers results by the whole content of the arguments. Treat a result as read-only.

    Streamlit's own key hashes only a sample of a large array, and would serve stale results.
    """
    name = (function.__code__.co_filename, function.__qualname__)

    @wraps(function)
    def remembered(*args: P.args, **kwargs: P.kwargs) -> T:
        key = hashlib.sha256(pickle.dumps((name, args, kwargs))).hexdigest()
        store = _private if is_private() else _shared
        return store(key, lambda: function(*args, **kwargs))

    return remembered


def keep_private() -> None:
    """Call before using an upload: from then on this visitor's results stay in their session."""
    st.session_state[_PRIVATE] = True


def is_private() -> bool:
    return bool(st.session_state.get(_PRIVATE))
