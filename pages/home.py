from itertools import groupby

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from mlviz.course import tour
from mlviz.course.catalogue import IDEA, LECTURE, LESSONS
from mlviz.course.lecture import PLAN
from mlviz.data import cards
from mlviz.ui import progress, shell, tour_guide, web

BADGES = {progress.OPENED: ":gray-badge[Opened]", progress.ANSWERED: ":green-badge[✓ Done]"}
LECTURES = [
    (
        "50-minutes",
        "A lecture of 50 minutes",
        "It leads from a line to a ConvNet, with questions for the room and notes for you.",
    ),
    (
        "90-minutes",
        "A lecture of 90 minutes",
        "It shows how to fit a model, how to judge it, and how to choose among models.",
    ),
    (
        "",
        "A lecture of your own",
        "Collect views from any lesson, add your words, and present them.",
    ),
]

shell.begin()
st.html(web.style("home.css"))
st.container(width=900, key="mlviz_idea").markdown(IDEA)

reached, place = progress.recall(), progress.place()
waiting = [lesson for lesson in LESSONS if reached.get(lesson.slug) != progress.ANSWERED]
done = len(LESSONS) - len(waiting)
with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
    if place and reached.get(place[0].slug) != progress.ANSWERED:
        target, step = place
        where = f"question {step[1:]}" if step.startswith(tour.QUESTION) else f"step {step}"
        label = f"Continue with {target.title}, {where}"
    else:
        target, step = (waiting or LESSONS)[0], "1"
        label = f"{'Continue' if reached else 'Start'} with {target.title}"
    if waiting and st.button(label, type="primary", icon=":material/play_arrow:"):
        st.switch_page(target.path, query_params=tour_guide.start_of(target) and {tour.KEY: step})
    st.progress(
        done / len(LESSONS),
        f"{len(reached)} of {len(LESSONS)} lessons opened, {done} done. "
        "A lesson is done when you have answered one of its questions.",
        width=480,
    )

shelves = st.container(horizontal=True, key="mlviz_shelves")


def shelf(title: str, size: int) -> DeltaGenerator:
    whole = shelves.container(gap="xxsmall", key=f"mlviz_part_of_{size}_{title}")
    whole.subheader(title, anchor=False)
    return whole.container(horizontal=True, key=f"mlviz_shelf_{title}")


for part, group in groupby(enumerate(LESSONS, start=1), key=lambda entry: entry[1].part):
    members = list(group)
    row = shelf(part, len(members))
    for number, lesson in members:
        with row.container(border=True, gap="xxsmall", key=f"mlviz_card_{lesson.slug}"):
            st.image(cards.picture(lesson.slug), width="stretch", alt="")
            st.page_link(
                lesson.path,
                label=f"**{number}. {lesson.title}**",
                query_params=tour_guide.start_of(lesson),
            )
            st.markdown(f"{lesson.question} {BADGES.get(reached.get(lesson.slug, 0), '')}")

row = shelf("For lecturers", len(LECTURES))
for plan, title, about in LECTURES:
    with row.container(border=True, gap="xxsmall", key=f"mlviz_card_lecture_{plan}"):
        st.page_link(LECTURE.path, label=f"**{title}**", query_params={PLAN: plan} if plan else {})
        st.markdown(about)
