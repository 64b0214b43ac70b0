"""What stands below a lesson's picture: experiments, the maths, the code and a self-check."""

from collections.abc import Collection

import streamlit as st

from mlviz.course import glossary, tour
from mlviz.course.links import Change
from mlviz.course.prose import Experiment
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
        with coding:
            _code(view)
    else:
        with checking:
            _self_check(view.lesson.steps.values())


def _code(view: View) -> None:
    if call := view.call():
        st.markdown("**One call shows this picture in a notebook:**")
        st.container(key="mlviz_call").code(call)
    if view.lesson.own_call:
        st.markdown(f"With your own data, call {view.lesson.own_call}.")
    st.markdown("**This works out the picture's numbers, step by step:**")
    st.container(key="mlviz_snippet").code(view.snippet())
    st.markdown("**This runs the lesson:**")
    st.code(view.source())


def _experiments(experiments: Collection[Experiment]) -> None:
    for column, each in zip(st.columns(len(experiments), border=True), experiments, strict=True):
        column.markdown(f"**{each.title}**\n\n{glossary.link_terms(each.question)}")
        key = f"experiment:{each.title}"
        column.button("Predict, then look", key=key, on_click=_start, args=(each.title,))


@state.callback
def _start(title: str) -> None:
    state.visitor().apply(Change(experiment=title))


def _self_check(steps: Collection[tour.Step]) -> None:
    """The tour's three things to remember, and its questions."""
    is_answered = False
    with st.container(width=820):
        for step in steps:
            if step.is_lab:
                st.markdown(f"**{step.title}**\n\n{step.words}")
            elif step.id.startswith(tour.QUESTION) and step.goal:
                st.markdown(f"**{step.title}**")
                st.button("Answer on the picture", step.id, on_click=_go_to, args=(step.id,))
            elif step.id.startswith(tour.QUESTION):
                is_answered |= _ask(step)
    if is_answered:
        progress.record(state.visitor().page, progress.ANSWERED)


def _ask(question: tour.Step) -> bool:
    answers = {answer.text: answer for answer in question.answers}
    answer = answers.get(st.radio(" ".join(question.words.split()), answers, index=None) or "")
    if answer and answer.is_right:
        st.success(f"**Right.** {answer.reason}")
    elif answer:
        st.warning(f"**Not quite.** {answer.reason}")
    return bool(answer and answer.is_right)


def _go_to(step: str) -> None:
    if view := state.visitor().view:
        state.visitor().go_to(view.lesson.steps.get(step))
