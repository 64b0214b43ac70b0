"""What the lesson on point clouds claims, and what its pens do."""

import io

import numpy as np
import pandas as pd
import pytest

from mlviz.course import links
from mlviz.course.lesson import Gesture
from mlviz.errors import InputError
from mlviz.maths import clouds
from tests.table_visits import assert_snippet_agrees
from tests.visit import Visit


@pytest.mark.parametrize("seed", range(4))
def test_the_presets_are_the_classic_demonstration(seed):
    visit = Visit("point_clouds", seed=seed)
    assert visit.click("Separable").number("accuracy") == 1
    assert visit.readouts()["separable"] == "Yes"
    assert visit.click("Overlapping").number("accuracy") == pytest.approx(0.75, abs=0.05)
    assert visit.number("bayes") == pytest.approx(0.75, abs=0.01)
    assert visit.readouts()["separable"] == "No"


def test_the_cloud_experiments():
    visit = Visit("point_clouds")
    visit.experiment("Would more data help?")
    assert visit.number("accuracy") == pytest.approx(visit.number("bayes"), abs=0.03)
    visit.experiment("A ring round a ring")
    assert visit.number("accuracy") < 0.6 and visit.number("bayes") > 0.995
    visit.experiment("A few wrong labels")
    assert visit.readouts()["separable"] == "No" and visit.number("accuracy") > 0.96


def test_an_outcome_stays_the_same_when_the_gap_is_dragged():
    visit = Visit("point_clouds")
    outcome = visit.experiment("A few wrong labels")
    assert visit.readouts()["accuracy"] in outcome
    assert visit.move(gap=0).view.outcome("A few wrong labels") == outcome


def test_moving_a_tables_classes_apart_makes_them_separable():
    visit = Visit("point_clouds", data="iris", extra_gap=6)
    assert (visit.number("accuracy"), visit.readouts()["separable"]) == (1, "Yes")
    assert visit.readouts(extra_gap=0)["separable"] == "No"
    assert_snippet_agrees(visit)


def test_a_table_with_no_target_is_explained_under_the_instruction():
    visit = Visit("point_clouds", data="iris-n-n-f")
    assert "needs classes" in visit.warnings and "this table" in visit.view.instruction
    assert visit.set(data_set="").animation


def test_the_pens_add_points_and_the_eraser_works_at_the_gap_in_view():
    visit = Visit("point_clouds", size=20).move(gap=6)
    visit.gesture("add_0", [(9, 9)]).gesture("add_1", [(-9, 9), (-8, 9)])
    assert [label for _, _, label, _ in visit.view.now.settings.data.edits.added] == [0, 1, 1, 1, 1]
    assert "without your edits" in visit.texts("caption")
    first = clouds.generate(clouds.Recipe(gap=6, size=20)).X[0]
    edits = visit.gesture("erase", [first]).gesture("erase", [(9, 9)]).view.now.settings.data.edits
    assert 0 in edits.erased and len(edits.added) == 4
    assert_snippet_agrees(visit)
    assert "drawn" not in visit.click("Forget my edits").link


def test_a_pen_brings_back_the_edits_that_a_preset_switched_off():
    visit = Visit("point_clouds", size=20).gesture("add_0", [(9, 9)]).click("Overlapping")
    assert not visit.view.now.settings.data.edits
    assert len(visit.gesture("add_1", [(8, 8)]).view.now.settings.data.edits.added) == 2


def test_too_long_a_drawing_gets_a_word_of_advice():
    visit = Visit("point_clouds", size=20).gesture("add_0", [(-100, 0), (100, 0)])
    with pytest.raises(InputError, match="400 points at most"):
        visit.gesture("add_0", [(0, 1)])


@pytest.mark.parametrize("pen", ["add_0", "erase"])
def test_a_late_stroke_on_a_table_changes_nothing(pen):
    visitor = Visit("point_clouds", size=20).visitor
    visitor.apply(links.jump(data="iris"))
    visitor.gesture(pen, Gesture.of([(0, 0)]))
    assert "drawn" not in visitor.query()


def test_the_download_is_the_cloud_at_the_gap_in_view():
    visit = Visit("point_clouds", size=20)
    visit.visitor.move_to({"gap": 1.0})  # The page does not rerun.
    saved = pd.read_csv(io.BytesIO(visit.download("Download as CSV")))
    assert np.array_equal(saved.iloc[:, :2], clouds.generate(clouds.Recipe(gap=1.0, size=20)).X)
