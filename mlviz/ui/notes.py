"""What stands below a lesson's picture: experiments, the maths, the code and a self-check."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from textwrap import dedent
from typing import Any

import streamlit as st

from mlviz.ui import glossary, player, progress, state
from mlviz.ui.text import with_formula_blocks

TABS = ("Try this", "The maths", "The code", "Check yourself")

_curtain = st.components.v2.component(
    "mlviz_curtain",
    js=Path(__file__).with_name("curtain.js").read_text(encoding="utf-8"),
    isolate_styles=False,
)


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
    """Whether the picture plays. The outcome then waits until it has come to its end."""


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
    for experiment in experiments:
        if experiment.title == state.current().experiment:
            _running(experiment)
    place = st.container(key="mlviz_notes")
    trying, deriving, coding, checking = place.tabs(TABS, key="mlviz_tab", on_change="rerun")
    state.current().quotes_position = bool(deriving.open or coding.open)
    if trying.open:
        with trying:
            _experiments(experiments)
    elif deriving.open:
        text = glossary.link_terms(with_formula_blocks(dedent(maths)))
        deriving.container(width=820).markdown(text)
    elif coding.open:
        coding.markdown("**This runs the lesson:**")
        coding.code("\n\n".join(dedent(inspect.getsource(function)) for function in code))
        coding.markdown("**This reproduces it in a notebook:**")
        coding.container(key="mlviz_snippet").code(join(snippet))
    else:
        with checking:
            _self_check(question)


def preset_button(label: str, experiment: Experiment) -> None:
    """A second way to start an experiment, beside the settings."""
    st.button(label, on_click=_start, args=(experiment,), width="stretch")


def join(*blocks: str) -> str:
    """One snippet from blocks of code, each indented as it stands in the page's source."""
    return "\n\n".join(dedent(block).strip("\n ") for block in blocks)


def _running(experiment: Experiment) -> None:
    """The question and its outcome, above the picture. curtain.js uncovers the outcome."""
    outcome = experiment.outcome() if callable(experiment.outcome) else experiment.outcome
    revision = state.current().revision
    with player.above(), st.container(key="mlviz_experiment"):
        st.markdown(f"**{experiment.title}.** {glossary.link_terms(experiment.question)}")
        _curtain(data={"revision": revision, "plays": experiment.play}, key=f"curtain_{revision}")
        st.container(key="mlviz_outcome").success(outcome)


def _experiments(experiments: Sequence[Experiment]) -> None:
    for column, experiment in zip(
        st.columns(len(experiments), border=True), experiments, strict=True
    ):
        column.markdown(f"**{experiment.title}**\n\n{glossary.link_terms(experiment.question)}")
        key = f"experiment:{experiment.title}"
        column.button("Predict, then look", key=key, on_click=_start, args=(experiment,))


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
