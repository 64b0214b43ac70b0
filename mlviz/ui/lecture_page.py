"""The page /lecture: the step in view, or else the lectures to choose from."""

import streamlit as st

from mlviz import lessons
from mlviz.course import lecture, lecture_check, sections
from mlviz.course.lecture import Lecture
from mlviz.course.text import plain
from mlviz.drawing import lectern
from mlviz.errors import InputError
from mlviz.ui import arrivals, draft, lecture_state, lesson_page, sessions, state
from mlviz.ui.lecture_state import FILE, UPLOAD, choose, held

_UPLOADS = "mlviz_lecture_uploads"

_lectern = st.components.v2.component(
    "mlviz_lectern", js=f"{lectern.script()}\nexport default () => {{}};"
)


def present() -> None:
    visitor = state.visitor()
    assert visitor.lecture and visitor.step
    lecture_state.keep_in_touch()
    with st.container(key="mlviz_parcels_lectern"):
        _lectern(key="mlviz_lectern")
    lesson_page.draw(visitor.lecture.lesson(visitor.step.id))


def is_ready() -> bool:
    """Opens a lecture that has just been brought. False while the browser's copy is on its way."""
    lecture_state.keep_in_touch()
    if lecture_state.is_waiting():
        st.write("Opening your lecture…")
        return False
    now = held()
    if now.unchecked is not None:
        try:
            lecture_state.keep(_checked(now.unchecked), now.unchecked)
            choose(UPLOAD)
        except InputError as error:
            now.refusal = str(error)
        now.unchecked = None
        st.rerun()
    return True


def offer() -> None:
    now = held()
    st.markdown(
        "A lecture is a row of steps that you go through with a clicker. Each step shows your "
        "words, beside a live picture from any lesson or by themselves. Your notes and a clock "
        "open in a second window."
    )
    if now.refusal and not now.is_collected:
        st.warning(plain(now.refusal), icon=":material/info:")
    with st.container(horizontal=True):
        if path := lecture_state.file():
            _button(FILE, path.name)
        if now.own:
            _button(UPLOAD, _described(now.own))
        for plan, shipped in lessons.shipped_lectures().items():
            _button(plan, f"{shipped.title} ({plan.replace('-', ' ')})")
    st.file_uploader(
        f"Or open your own: a Markdown file of at most {sections.MOST_STEPS} steps and 1 MB",
        ["md", "markdown", "txt"],
        key=_uploader(),
        on_change=_receive,
    )
    with st.expander("What such a file looks like"):
        st.code(lecture.EXAMPLE, "markdown")
        st.markdown(
            "Each `##` begins a step. After `view:` you can paste any link from a lesson's "
            "**Share** menu. A step without `view:` keeps the picture of the step before, and "
            "`view: none` shows words alone. Formulas stand between dollar signs."
        )
    draft.editor(now.refusal if now.is_collected else "", now.answered)


def _described(own: Lecture) -> str:
    return f"{own.title} ({len(own.steps)} step{'s' * (len(own.steps) > 1)})"


def _button(plan: str, label: str) -> None:
    key, icon = f"mlviz_plan_{plan}", ":material/play_arrow:"
    st.button(plain(label), key=key, icon=icon, on_click=choose, args=(plan,))


def _checked(content: bytes) -> Lecture:
    found = lecture.read(content, lessons.load)
    bar = st.empty()
    for stretch in lecture_check.stretches(found):
        share = (int(stretch) - 1) / len(found.steps)
        bar.progress(share, f"Checking step {stretch} of {len(found.steps)}…", width=900)
        lecture_check.check(found, stretch)
    return found


def _uploader() -> str:
    return f"mlviz_lecture_upload_{st.session_state.get(_UPLOADS, 0)}"


def _receive() -> None:
    if file := sessions.take_upload(_uploader()):
        # A fresh uploader takes over, so that the same file can be brought again once it is mended.
        st.session_state[_UPLOADS] = st.session_state.get(_UPLOADS, 0) + 1
        held().is_collected = False
        try:
            held().unchecked = arrivals.content(file)
        except InputError as error:
            held().refusal = str(error)
