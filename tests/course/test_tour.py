import pytest

from mlviz.course import markup, tour
from mlviz.course.tour import Condition
from tests.visit import Visit

TOUR = """
## First
view: /thresholds?source=cancer
show: scores, recall

Words.

## Second
at: threshold=0.2
goal: recall >= 98% and fp < 30

Do it.

> It is
> done.

## Third
view: ?gap=1

Which?

- [ ] This
  Because of
  that.
- [x] That
  Just so.

## The lab

- One
"""


def test_a_step_without_a_view_continues_the_one_before():
    first, second, third, lab, question = tour.steps(TOUR, "## Asked\n\nWhy?\n").values()
    assert [step.stretch for step in (first, second, third, lab)] == ["1", "1", "3", "4"]
    assert first.show == ("scores", "recall") and second.show == ()
    assert second.query == {"source": "cancer", "threshold": "0.2"}
    assert second.goal == (Condition("recall", ">=", "98%"), Condition("fp", "<", "30"))
    assert (second.words, second.outcome) == ("Do it.", "It is\ndone.")
    assert third.answers[0] == tour.Answer("This", "Because of that.", False)
    assert (lab.is_lab, lab.query, question.id) == (True, {}, "q1")


@pytest.mark.parametrize(
    ("relation", "value", "shown", "holds"),
    [
        (">=", "98%", "98.0%", True),
        (">=", "98%", "97.9%", False),
        ("<", "-1", "−1.50", True),
        (">", "999", "1,000 rows", True),
        ("<", "0.001", "2.5e−05", True),
        ("=", "0", "0", True),
        ("=", "Yes", "Yes", True),
        ("=", "Yes", "No", False),
        ("<", "1", "undefined", False),
    ],
)
def test_a_goal_reads_numbers_as_they_are_shown(relation, value, shown, holds):
    assert Condition("n", relation, value).holds({"n": shown}) == holds


def test_words_and_values_stay_text():
    words = r"<b>x</b> ![](//a/b) [go](//a/b) {name} $\text{<img>} < \now{name}$"
    html = markup.html(words, lambda place: "<i>*y*</i>")
    assert not any(tag in html for tag in ("<b>", "<img", "<a", "<i>", "<em>", "//a/b"))
    assert html.count("&lt;i&gt;*y*&lt;/i&gt;") == 2 and "<math" in html


def test_a_term_carries_its_meaning_and_a_readout_its_name():
    html = markup.html("The recall is {recall}.", lambda place: markup.Live(place.name))
    assert html.count("data-meaning") == html.count('data-live="recall"') == 1


def test_a_tour_neither_uses_nor_disturbs_the_students_settings():
    visit = Visit("thresholds", gap=1, price_fn=20)
    own = visit.readouts()
    visit.visitor.go_to(visit.lesson.steps["1"])
    assert visit.look().readouts() == Visit("thresholds", tour=1).readouts() != own
    assert visit.move(threshold=0.25).link == {"tour": "1", "threshold": "0.25"}
    assert Visit("thresholds", **visit.link).readouts() == visit.readouts()
    (lab,) = [step for step in visit.lesson.steps.values() if step.is_lab]
    visit.visitor.go_to(lab)
    assert visit.look().link == {"tour": lab.id, "gap": "1", "price_fn": "20"}
    assert visit.readouts() == own


@pytest.mark.parametrize("step", ["0", "99", "x", ""])
def test_a_step_that_does_not_exist_opens_the_lab(step):
    assert Visit("thresholds", tour=step, gap=1).link == {"gap": "1"}
