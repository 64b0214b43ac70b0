"""What stands below a lesson's picture: experiments, the maths, the code and a self-check."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from textwrap import dedent
from typing import Any

import streamlit as st

from mlviz.ui import glossary, progress, state
from mlviz.ui.text import with_formula_blocks

TABS = ("Try this", "The maths", "The code", "Check yourself")


@dataclass(frozen=True)
class Experiment:
    title: str
    question: str
    """What to predict before looking."""
    settings: Mapping[str, object]
    """Query keys, live axes included. Every other setting goes back to its default."""
    outcome: str | Callable[[], str]
    """Shown, and called, only while these settings are in force. The player may have moved."""
    play: bool = False


@dataclass(frozen=True)
class Question:
    text: str
    answers: Mapping[str, str]
    """Each answer, with why it is right or wrong."""
    right: int


def show(
    *,
    experiments: Sequence[Experiment],
    maths: str,
    code: Sequence[Callable[..., Any]],
    snippet: str,
    question: Question,
) -> None:
    """`snippet` reproduces the picture. It prints lines of "readout name: value as shown"."""
    outcome = None
    for experiment in experiments:
        if experiment.title == state.current().experiment:
            outcome = experiment.outcome() if callable(experiment.outcome) else experiment.outcome
            st.sidebar.success(f"**{experiment.title}.** {outcome}")
    place = st.container(key="mlviz_notes")
    trying, deriving, coding, checking = place.tabs(TABS, key="mlviz_tab", on_change="rerun")
    state.current().quotes_position = bool(deriving.open or coding.open)
    if trying.open:
        with trying:
            _experiments(experiments, outcome)
    elif deriving.open:
        text = glossary.link_terms(with_formula_blocks(dedent(maths)))
        deriving.container(width=820).markdown(text)
    elif coding.open:
        coding.markdown("**This runs the lesson:**")
        coding.code("\n\n".join(dedent(inspect.getsource(function)) for function in code))
        coding.markdown("**This reproduces it in a notebook:**")
        coding.code(join(snippet))
    else:
        with checking:
            _self_check(question)


def preset_button(label: str, experiment: Experiment) -> None:
    """A second way to start an experiment, beside the settings."""
    st.button(label, on_click=_start, args=(experiment,), width="stretch")


def join(*blocks: str) -> str:
    """One snippet from blocks of code, each indented as it stands in the page's source."""
    return "\n\n".join(dedent(block).strip("\n ") for block in blocks)


def _experiments(experiments: Sequence[Experiment], outcome: str | None) -> None:
    for column, experiment in zip(
        st.columns(len(experiments), border=True), experiments, strict=True
    ):
        column.markdown(f"**{experiment.title}**\n\n{glossary.link_terms(experiment.question)}")
        key = f"experiment:{experiment.title}"
        column.button("Predict, then look", key=key, on_click=_start, args=(experiment,))
        if outcome and experiment.title == state.current().experiment:
            column.success(outcome)


def _start(experiment: Experiment) -> None:
    state.start_experiment(experiment.title, experiment.settings, experiment.play)


def _self_check(question: Question) -> None:
    answers = list(question.answers)
    answer = st.radio(question.text, answers, index=None)
    if answer == answers[question.right]:
        st.success(f"**Right.** {question.answers[answer]}")
        progress.record(state.current().lesson, progress.ANSWERED)
    elif answer is not None:
        st.warning(f"**Not quite.** {question.answers[answer]}")
