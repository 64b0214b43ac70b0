"""What stands below a lesson's picture: experiments, the maths, the code and a self-check."""

from collections.abc import Collection

import streamlit as st

from mlviz.course import glossary
from mlviz.course.links import Change
from mlviz.course.prose import Experiment, Question
from mlviz.course.render import View
from mlviz.ui import player, progress, state

TABS = ("Try this", "The maths", "The code", "Check yourself")


def draw(view: View) -> None:
    place = st.container(key="mlviz_notes")
    trying, deriving, coding, checking = place.tabs(TABS, key="mlviz_tab", on_change="rerun")
    player.this_run().is_quoted |= bool(deriving.open or coding.open)
    if trying.open:
        with trying:
            _experiments(view.lesson.experiments.values())
    elif deriving.open:
        deriving.container(width=820).markdown(view.maths())
    elif coding.open:
        coding.markdown("**This runs the lesson:**")
        coding.code(view.source())
        coding.markdown("**This reproduces it in a notebook:**")
        coding.container(key="mlviz_snippet").code(view.snippet())
    else:
        with checking:
            _self_check(view.lesson.check)


def _experiments(experiments: Collection[Experiment]) -> None:
    for column, each in zip(st.columns(len(experiments), border=True), experiments, strict=True):
        column.markdown(f"**{each.title}**\n\n{glossary.link_terms(each.question)}")
        key = f"experiment:{each.title}"
        column.button("Predict, then look", key=key, on_click=_start, args=(each.title,))


@state.callback
def _start(title: str) -> None:
    state.visitor().apply(Change(experiment=title))


def _self_check(question: Question) -> None:
    answers = list(question.answers)
    answer = st.radio(question.text, answers, index=None)
    if answer == answers[question.right]:
        st.success(f"**Right.** {question.answers[answer]}")
        progress.record(state.visitor().page, progress.ANSWERED)
    elif answer is not None:
        st.warning(f"**Not quite.** {question.answers[answer]}")
