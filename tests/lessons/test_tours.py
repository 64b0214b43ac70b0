"""What holds for every tour. What a step claims is tested with its lesson."""

import re

import pytest

from mlviz import lessons
from mlviz.course import items, prose
from mlviz.course.script import script
from tests.tours import TOURED, is_met, numbers, on_show, parts, solutions
from tests.visit import Visit

pytestmark = pytest.mark.parametrize("slug", TOURED)


def guided(slug):
    steps = lessons.load(slug).steps.values()
    return [(step, Visit(slug, tour=step.id)) for step in steps if not step.is_lab]


def test_it_goes_from_one_panel_to_the_lab_and_ends_with_three_questions(slug):
    steps = list(lessons.load(slug).steps.values())
    *teaching, lab = steps[:-3]
    assert 4 <= len(teaching) <= 9 and lab.is_lab
    assert len(re.findall("^- ", lab.words, re.M)) == 3 and "{" not in lab.words
    assert [step.id for step in steps[-3:]] == ["q1", "q2", "q3"]
    assert any(step.goal for step in steps[-3:])
    for step in steps[-3:]:
        # One with answers also stands in the lab's tab, where its picture is not.
        assert (step.goal and step.outcome) or (step.answers and "{" not in repr(step.answers))
    first = Visit(slug, tour=1)
    assert len(on_show(first, "Panel", "Space", "Table", "Passage")) == 1
    assert len(on_show(first, "Readout")) <= 2


def test_each_step_opens_its_view_and_names_only_what_is_there(slug):
    for step, visit in guided(slug):
        assert visit.animation and not visit.warnings, step.title
        assert visit.link == {"tour": step.id}
        assert step.query.keys() <= visit.view.form.asked.keys() & visit.view.form.query.keys()
        axes = {axis.key for axis in visit.animation.axes}
        names = set().union(axes, ["stops"], *(names for _, names in parts(visit.animation)))
        assert {*step.show, *step.hide, *step.reveal} <= names, step.title
        assert {*step.at, *filter(None, [step.play])} <= axes, step.title
        offered = items.walk([*visit.view.sidebar, *visit.view.main])
        assert set(step.controls) <= set(map(items.name_of, offered)), step.title


def test_each_number_in_the_words_exists_and_no_latex_is_left(slug):
    for step, visit in guided(slug):
        shown = numbers(visit)

        def look_up(place, view=visit.view, shown=shown):
            return shown[place.name] if view.follows_player(place) else str(view.look_up(place))

        answers = [text for answer in step.answers for text in (answer.text, answer.reason)]
        for text in [step.words, step.outcome, *answers]:
            assert "undefined" not in prose.fill(text, look_up), step.title
        (sent,) = [each for each in script(visit.view)["steps"] if each["id"] == step.id]
        assert not re.search(r"\$|\\[a-zA-Z]", sent["words"] + sent["outcome"]), step.title


def test_each_goal_is_unmet_at_first_and_can_be_met(slug):
    for step, visit in guided(slug):
        if step.goal:
            assert {condition.name for condition in step.goal} <= numbers(visit).keys()
            assert not is_met(visit), step.title
            solved = Visit(slug, tour=step.id, **step.solution)
            assert next(solutions(solved), None) is not None, step.title


def test_a_goal_or_a_prediction_starts_from_a_known_place(slug):
    """Within a stretch the player stays where the student left it, unless the step moves it."""
    for step, visit in guided(slug):
        if (step.goal or step.play) and step.stretch != step.id and visit.animation.axes:
            assert step.at, step.title
