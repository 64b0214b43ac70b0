"""Widgets whose values live in the URL. They appear in the current container."""

import base64
import math
import zlib
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal, TypeVar

import streamlit as st

from mlviz.ui import state

T = TypeVar("T")
N = TypeVar("N", int, float)

_LARGEST_SEED = 999_999
_MOST_PACKED_BYTES = 50_000


def number(key: str, label: str, low: N, high: N, default: N, step: N, **options: Any) -> N:
    """A slider. Other options, such as `format` and `help`, go to Streamlit."""

    def parse(text: str) -> N:
        value = _within(float(text), low, high)
        return type(step)(round(min(high, low + round((value - low) / step) * step), 10))

    value = state.read(key, parse, default)
    st.slider(label, low, high, value, step, **_bind(key, value), **options)
    return value


def ladder(key: str, label: str, rungs: Sequence[N], default: N, **options: Any) -> N:
    """A slider over uneven values, such as learning rates. A link may give one between two."""

    def parse(text: str) -> N:
        value = _within(float(text), min(rungs), max(rungs))
        return round(value) if all(isinstance(r, int) for r in rungs) else value  # type: ignore[return-value]

    value = state.read(key, parse, default)
    shown = sorted(set(rungs) | {value})
    options.setdefault("format_func", lambda rung: f"{rung:,g}")
    st.select_slider(label, shown, value, **_bind(key, value), **options)
    return value


def integer(key: str, label: str, low: int, high: int, default: int, **options: Any) -> int:
    """A box to type a whole number in."""
    value = state.read(key, lambda text: _within(int(text), low, high), default)
    st.number_input(label, low, high, value, 1, **_bind(key, value), **options)
    return value


def seed(key: str = "seed", label: str = "Seed") -> int:
    return integer(key, label, 0, _LARGEST_SEED, 0, help="The same seed gives the same picture.")


def choice(
    key: str,
    label: str,
    labels: Mapping[T, str],
    default: T | None = None,
    *,
    style: Literal["menu", "buttons", "radio"] = "menu",
    **options: Any,
) -> T:
    """One key of `labels`, the first by default. Links hold the key, so labels may be reworded."""
    keys = list(labels)
    value = state.read(key, _one_of(keys), keys[0] if default is None else default)
    options |= _bind(key, value) | {"format_func": labels.get}
    if style == "buttons":
        st.segmented_control(label, keys, default=value, required=True, **options)
    else:
        widget: Any = st.radio if style == "radio" else st.selectbox
        widget(label, keys, keys.index(value), **options)
    return value


def choices(
    key: str, label: str, labels: Mapping[T, str], default: Sequence[T], **options: Any
) -> tuple[T, ...]:
    """Any number of keys of `labels`, in their order there."""
    keys, parse = list(labels), _one_of(list(labels))
    chosen = state.read(key, lambda text: [parse(p) for p in text.split(",") if p], list(default))
    options |= _bind(key, chosen) | {"format_func": labels.get}
    st.pills(label, keys, selection_mode="multi", default=chosen, **options)
    return tuple(option for option in keys if option in chosen)


def flag(key: str, label: str, default: bool = False, **options: Any) -> bool:
    value = is_on(key, default)
    st.toggle(label, value, **_bind(key, value), **options)
    return value


def is_on(key: str, default: bool = False) -> bool:
    """A flag without a widget."""
    return state.read(key, _one_of([False, True]), default)


def coordinates(key: str, count: int | None, reach: float) -> tuple[float, ...] | None:
    """Numbers that a gesture has stored, each within ±reach; None if there are none."""

    def parse(text: str) -> tuple[float, ...] | None:
        values = tuple(_within(float(part), -reach, reach) for part in text.split(","))
        _within(len(values), count or 1, count or 200)
        return values

    return state.read(key, parse, None)


def pack(content: bytes) -> str:
    """Bytes, such as a drawing, as short text for a link."""
    return base64.urlsafe_b64encode(zlib.compress(content, 9)).decode().rstrip("=")


def unpack(text: str) -> bytes:
    """Undoes `pack`, and raises ValueError for anything else."""
    inflater = zlib.decompressobj()
    try:
        content = inflater.decompress(base64.urlsafe_b64decode(text + "=="), _MOST_PACKED_BYTES)
    except zlib.error as error:
        raise ValueError("not packed bytes") from error
    if not inflater.eof:
        raise ValueError("cut short or too long")
    return content


def _within(value: N, low: float, high: float) -> N:
    if not (math.isfinite(value) and low <= value <= high):
        raise ValueError("out of range")
    return value


def _one_of(options: Sequence[T]) -> Callable[[str], T]:
    return lambda text: options[[state.as_text(option) for option in options].index(text)]


def _bind(key: str, value: object) -> dict[str, Any]:
    """Makes a widget follow the stored value, and store its own when it changes."""
    widget = f"{state.current().scope(key)}:{key}"
    if st.session_state.get(widget, value) != value:
        st.session_state[widget] = value
    return {"key": widget, "on_change": lambda: state.change(**{key: st.session_state[widget]})}
