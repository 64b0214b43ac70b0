"""The sidebar: which table, its target and features, and where to take it next."""

import streamlit as st

from mlviz.course.text import plain
from mlviz.ui import state, table_choice, table_input
from mlviz.ui.table_choice import OWN, UPLOAD, Choice, bind

KEY = "table"
_MOST_NAMED = 6


def choose() -> Choice:
    in_use = state.read("data", table_choice.parse, None)
    choice = table_choice.read(KEY) or in_use or table_choice.parse("iris")
    UPLOAD.messages(doubts=choice.source == OWN)
    with st.sidebar:
        sources = table_choice.sources()
        st.pills(
            "Table",
            list(sources),
            format_func=sources.__getitem__,
            required=True,
            label_visibility="collapsed",
            **bind("source", choice.source, _switch),
        )
        UPLOAD.controls()
        _columns(choice)
        _use_button(choice, in_use)
        st.caption(table_input.LIMITS)
    return choice


def _switch(source: str) -> None:
    UPLOAD.dismiss()
    state.change(**{KEY: table_choice.remembered(source)})


def _store(choice: Choice) -> None:
    UPLOAD.dismiss()
    state.change(**{KEY: choice.text()})


def _columns(choice: Choice) -> None:
    task = choice.task
    table_choice.menu(
        "target",
        "Target",
        {"": "No target"} | {name: name for name in choice.names},
        task.target or "",
        lambda name: _store(choice.with_target(name or None)),
    )
    table_choice.positive_menu(KEY, choice)
    others = [name for name in choice.names if name != task.target]
    with st.expander(f"Features: {len(task.features):,} of {len(others):,}", key="features_fold"):
        used = set(task.features)
        st.multiselect(
            "Leave out",
            others,
            placeholder="Nothing",
            **bind(
                "left_out",
                [name for name in others if name not in used],
                lambda out: _store(choice.with_features(tuple(set(others) - set(out)))),
            ),
        )
        table_choice.axes_menus(KEY, choice)


def _use_button(choice: Choice, in_use: Choice | None) -> None:
    is_current = choice == in_use
    st.button(
        "In use in every lesson" if is_current else "Use in every lesson",
        key="use_table",
        type="primary",
        icon=":material/check:" if is_current else None,
        disabled=is_current,
        width="stretch",
        on_click=lambda: state.change(data=choice.text(), **{KEY: choice.text()}),
    )


def left_out(choice: Choice) -> dict[str, str]:
    """Each column that is neither target nor feature, with the reason."""
    used = {choice.task.target, *choice.task.features}
    return {c.name: c.flaw or "your choice" for c in choice.loaded.columns if c.name not in used}


def account(choice: Choice, remarks: tuple[str, ...] = ()) -> None:
    """One line on what was read, and what of it the picture leaves out."""
    parts = [f"{choice.loaded.title}: {choice.loaded.summary()}"]
    if out := [f"{name} ({reason})" for name, reason in left_out(choice).items()]:
        more = f" and {len(out) - _MOST_NAMED:,} more" * (len(out) > _MOST_NAMED)
        parts.append(f"Left out: {', '.join(out[:_MOST_NAMED])}{more}.")
    st.caption(plain(" ".join([*parts, *remarks])))
