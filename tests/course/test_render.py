"""Settings, prose and links, on a lesson that exists only here."""

from dataclasses import dataclass, replace

import pytest

from mlviz.course import links
from mlviz.course.catalogue import Page
from mlviz.course.form import Form
from mlviz.course.items import Control, Folded
from mlviz.course.lesson import Lesson, Scene
from mlviz.course.reference import list_settings, read_settings
from mlviz.course.render import render
from mlviz.course.settings import Fold, choice, depending, flag, number, stored, words
from mlviz.course.visitor import Visitor
from mlviz.drawing.marks import Moving
from mlviz.drawing.views import Readout, Stats
from mlviz.errors import InputError
from mlviz.figures.animation import Animation, Axis

EXPERIMENTS = """
## Large

view: ?size={settings.most}&step=1
keep: shape

How large?

> It ends at {total at step=end}, and is $\\now{total} = \\frac{a}{b}$ now.
"""


@dataclass(frozen=True)
class Settings:
    size: int = depending(lambda s: number("Size", 0, s.most, 2, 2))
    shape: str = choice("Shape", {"flat": "Flat", "round": "Round"})
    most: int = depending(lambda s: 10 if s.shape == "flat" else 20)
    hollow: bool = flag("Hollow", when=lambda s: s.shape == "round", fold=Fold("More"))
    sketch: str = stored("A sketch", "Any text", str, "", is_work=True)


def draw(s):
    if s.size == 0:
        raise InputError("There is *nothing* to draw.")
    totals = Moving([str(s.size * step) for step in range(4)])
    return Animation("", Stats([Readout("total", "", totals)]), [Axis("step", "Step", range(4))])


@pytest.fixture
def lesson(tmp_path):
    (tmp_path := tmp_path / "only").mkdir()
    (tmp_path / "experiments.md").write_text(EXPERIMENTS)
    scene = Scene("only", "Only", "Look.", Settings, draw, lambda now: "")
    return Lesson(str(tmp_path / "__init__.py"), [scene], code=[])


def test_the_link_holds_only_what_was_given_makes_sense_and_is_in_use(lesson):
    query = {"size": "20", "hollow": "1", "step": "2", "other": "1"}
    assert render(lesson, query).link == {"step": "2"}
    assert render(lesson, query | {"shape": "round"}).readouts() == {"total": "40"}
    assert query == {"size": "20", "hollow": "1", "step": "2", "other": "1"}


def test_controls_keep_their_order_though_one_depends_on_a_later_one(lesson):
    view = render(lesson, {"shape": "round"})
    assert [control.name for control in view.items(Control)] == ["size", "shape", "hollow"]
    assert [type(item) for item in view.sidebar] == [Control, Control, Folded]


def test_a_problem_leaves_the_controls_and_stays_text(lesson):
    view = render(lesson, {"size": 0})
    assert view.animation is None and len(view.items(Control)) == 2
    assert view.main[-1].markdown == r"There is \*nothing\* to draw\."


def test_settings_and_their_values_are_listed_without_drawing(lesson):
    assert [entry.key for entry in list_settings(lesson)] == ["shape", "size", "sketch", "hollow"]
    assert read_settings(lesson, {"size": "0"}).values["size"] == 0


def test_an_experiment_resets_all_but_the_students_work_and_what_it_keeps(lesson):
    visitor = Visitor()
    visitor.enter(Page("only", "", "", ""), {"shape": "round", "hollow": "1", "sketch": "mine"})
    visitor.look(lesson)
    visitor.apply(links.Change(experiment="Large"))
    view = visitor.look(lesson)
    assert view.link == {"shape": "round", "size": "20", "sketch": "mine", "step": "1"}
    assert view.outcome("Large") == r"It ends at 60, and is $20 = \frac{a}{b}$ now."


def test_a_link_cannot_write_into_the_visits_memory(lesson):
    visitor = Visitor()
    visitor.enter(Page("only", "", "", ""), {links.SUGGESTED_CLOUD: "x", "size": "4"})
    assert visitor.query() == {"size": "4"}


def test_a_slow_run_does_not_undo_what_was_set_meanwhile(lesson):
    visitor = Visitor()
    visitor.enter(Page("only", "", "", ""), {"size": "4"})

    def slowly(s):
        visitor.apply(links.change(size=6))
        return draw(s)

    visitor.look(replace(lesson, scenes=[replace(lesson.scenes[0], draw=slowly)]))
    assert visitor.query() == {"size": "6"} and visitor.view is None


@pytest.mark.parametrize(
    ("written", "read"),
    [("", ""), (" a ", " a "), ("a\nb\0", "a b "), ("<b>é", "<b>é"), ("x" * 99, "x" * 5)],
)
def test_free_text_is_one_line_that_fits_its_box(written, read):
    form = Form({"name": written}, {})
    assert form.ask(words("Name", "Ada", most=5), "name") == read
