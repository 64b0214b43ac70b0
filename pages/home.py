from itertools import groupby

import streamlit as st

from mlviz.course.catalogue import LESSONS
from mlviz.data import cards
from mlviz.ui import progress, shell

BADGES = {progress.OPENED: ":gray-badge[Opened]", progress.ANSWERED: ":green-badge[✓ Done]"}

shell.begin()
st.container(width=900, key="mlviz_idea").markdown(
    "Learning is approximating a function, and it works when the data has good geometry in its "
    "feature space. When it has not, deep learning builds a space where it has."
)

reached = progress.recall()
waiting = [lesson for lesson in LESSONS if reached.get(lesson.slug) != progress.ANSWERED]
done = len(LESSONS) - len(waiting)
with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
    if waiting:
        label = f"{'Continue' if reached else 'Start'} with {waiting[0].title}"
        if st.button(label, type="primary", icon=":material/play_arrow:"):
            st.switch_page(waiting[0].path)
    st.progress(
        done / len(LESSONS),
        f"{len(reached)} of {len(LESSONS)} lessons opened, {done} done (self-check answered)",
        width=480,
    )

for part, members in groupby(enumerate(LESSONS, start=1), key=lambda entry: entry[1].part):
    st.subheader(part, anchor=False)
    row = st.container(horizontal=True, key=f"mlviz_shelf_{part}")
    for number, lesson in members:
        with row.container(border=True, gap="xxsmall", key=f"mlviz_card_{lesson.slug}"):
            st.image(cards.picture(lesson.slug), width="stretch", alt="")
            st.page_link(lesson.path, label=f"**{number}. {lesson.title}**")
            st.markdown(f"{lesson.question} {BADGES.get(reached.get(lesson.slug, 0), '')}")
