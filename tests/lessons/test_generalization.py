"""What the lesson on generalization claims."""

import numpy as np
import pytest

from mlviz.lessons.generalization import splitting
from tests.own_data import OWN_DATA, assert_snippet_reproduces
from tests.visit import Visit

SCENES = ("complexity", "split", "stopping", "folds", "data")


def tried(title):
    visit = Visit("generalization")
    return visit, visit.experiment(title)


def test_the_errors_part_as_the_boundary_goes_from_underfit_to_overfit():
    visit = Visit("generalization")
    levels = visit.animation.axes[0].values
    training, validation = (
        [visit.number(name, complexity=level) for level in levels]
        for name in ("training_error", "validation_error")
    )
    assert training[0] > 0.08 and training[-1] < 0.01
    assert validation[0] > min(validation) < validation[-1] - 0.05
    assert visit.readouts()["verdict"].startswith("Underfitting")
    assert visit.readouts(complexity=levels[-1])["verdict"].startswith("Overfitting")
    assert {visit.readouts(complexity=level)["test_error"] for level in levels} == {"hidden"}


def test_a_commitment_made_on_other_data_reveals_nothing():
    assert Visit("generalization", committed="123,1").readouts()["test_error"] == "hidden"


def test_a_commitment_reveals_the_test_error_of_that_model_alone():
    visit = Visit("generalization").move(complexity=5).gesture("commit", [])
    assert 0 < visit.number("test_error") < 0.1
    assert visit.readouts(complexity=6)["test_error"] == "hidden"
    visit.move(complexity=6).gesture("commit", [])
    assert "tested 2 models" in visit.readouts()["peeked"]
    assert visit.set(model="tree").readouts()["test_error"] == "hidden"


def test_early_stopping_keeps_a_better_model_than_going_on():
    visit = Visit("generalization", scene="stopping")
    assert visit.number("stop") == visit.number("best") + 10
    assert visit.number("best_loss") < visit.number("validation_loss", trees=150)
    assert visit.number("training_loss", trees=150) < visit.number("best_loss") / 5


@pytest.mark.parametrize(
    ("flaw", "bad", "sound"),
    [
        ("scarce", {}, {"rows": 700}),
        ("mislabelled", {}, {"wrong": 0}),
        ("partial", {}, {"covered": 100}),
    ],
)
def test_the_strong_model_wins_only_on_sound_data(flaw, bad, sound):
    visit = Visit("generalization", scene="data", flaw=flaw)
    assert visit.number("strong", **bad) < visit.number("simple") < visit.number("strong", **sound)


def test_learning_by_heart():
    visit, outcome = tried("Learning by heart")
    depth = int(visit.readouts()["best"].removeprefix("depth "))
    assert visit.number("training_error", complexity=20) < 0.03
    least, last = (visit.number("validation_error", complexity=d) for d in (depth, 20))
    assert depth < 10 and last > least + 0.05 and f"least at depth {depth}" in outcome


def test_the_luck_of_the_split():
    visit, outcome = tried("The luck of the split")
    scores = [visit.number("accuracy", round=r) for r in range(1, 11)]
    assert visit.number("deviation") == pytest.approx(np.std(scores, ddof=1), abs=1e-3)
    assert visit.number("deviation") > 0.05 and visit.readouts()["mean"] in outcome
    assert f"from {min(scores):.1%} to {max(scores):.1%}" in outcome
    assert all((8 * score).is_integer() for score in scores)


def test_half_of_the_world():
    visit, outcome = tried("Half of the world")
    assert visit.number("strong") + 0.1 < visit.number("simple")
    assert visit.number("simple") < visit.number("strong", covered=100)
    assert outcome.count("%") == 3


def test_other_scenes_follow_the_cuts_of_the_split():
    visit = Visit("generalization", scene="split").move(validation=25, test=30)
    controls = visit.set(scene="stopping").controls
    assert (controls["validation"].value, controls["test"].value) == (25, 30)


@pytest.mark.parametrize("scene", SCENES)
def test_no_points_and_one_class_get_a_message(scene):
    assert "no " in Visit("generalization", scene=scene, size=0).warnings
    assert "class" in Visit("generalization", scene=scene, balance=0).warnings


@pytest.mark.parametrize("scene", SCENES)
@pytest.mark.parametrize("source", OWN_DATA)
def test_the_students_own_data_gets_a_picture_that_the_snippet_reproduces(scene, source):
    assert_snippet_reproduces(Visit("generalization", scene=scene, **OWN_DATA[source]))


def test_many_features_still_range_from_underfit_to_overfit():
    visit = Visit("generalization", data="cancer")
    assert "30 dimensions" in visit.readouts()["projection"]
    assert visit.number("training_error") > 0.02 > visit.number("training_error", complexity=13)


def test_a_table_too_wide_to_fit_quickly_gets_a_message(monkeypatch):
    monkeypatch.setattr(splitting, "MOST_CELLS", 5690)
    assert "this lesson can take 10." in Visit("generalization", data="cancer", deal=77).warnings
