"""A lecture in the first form of the format still means what it meant."""

from pathlib import Path

from mlviz import lessons
from mlviz.course import script
from mlviz.course.render import render
from mlviz.course.tour import Answer, Condition


def test_the_sample_lecture_keeps_its_meaning():
    lecture = lessons.lecture_in(Path(__file__).with_name("lecture.md"))
    opening, goal, moved, question, ending = lecture.steps.values()
    assert lecture.title == "Lines and their mistakes"
    assert [(step.slug, step.stretch) for step in lecture.steps.values()] == [
        ("", "1"),
        ("thresholds", "2"),
        ("thresholds", "2"),
        ("gradient_descent", "4"),
        ("", "5"),
    ]
    assert opening.notes == "Ask who has had a false alarm.\nKeep this to two minutes."
    assert (goal.show, goal.goal) == (("scores", "recall"), (Condition("recall", ">=", "98%"),))
    assert (goal.outcome, ending.notes) == ("The price is {fp} false alarms.", "")
    assert (question.hide, question.reveal) == (("start",), ("optimum",))
    assert (question.controls, question.play) == (("rate",), "step")
    assert question.answers == (
        Answer("It will fall sooner", "Each step jumps past the best line.", False),
        Answer("It will leap up and down", "", True),
    )

    lab = render(lessons.load("thresholds"), {"source": "cancer", "threshold": 0.1})
    assert lecture.view(moved.id).readouts() == lab.readouts()
    assert "<mfrac>" in script.script(lecture.view("1"))["steps"][0]["words"]
    words = script.script(lecture.view("4"))["steps"][3]["words"]
    assert "is 30," in words and '<mtext><span data-live="loss">' in words
