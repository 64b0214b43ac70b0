"""What the lesson on classifiers claims."""

import pytest

from mlviz.maths.model_kinds import KINDS
from tests.own_data import OWN_DATA, assert_snippet_reproduces
from tests.visit import Visit

SCENES = ("gallery", "model", "lift")


def tried(title):
    visit = Visit("classifiers")
    return visit, visit.experiment(title)


def test_curved_models_beat_lines_on_the_moons():
    visit = Visit("classifiers")
    best = {m: max(visit.number(m, level=level) for level in range(1, 6)) for m in KINDS}
    lines = max(best.pop("logistic"), best.pop("linear_svm"))
    assert min(best.values()) > lines + 0.05


def test_spirals():
    visit, outcome = tried("Spirals")
    lines = {"logistic", "linear_svm"}
    bending = [visit.number(model) for model in KINDS if model not in lines]
    assert len(bending) == 6 and min(bending) > 0.94 and "All six" in outcome
    for model in lines:
        assert max(visit.number(model, level=level) for level in range(1, 6)) < 0.7
        assert visit.readouts()[model] in outcome


def test_one_neighbour():
    visit, _ = tried("One neighbour")
    assert visit.number("training_accuracy") == 1
    assert visit.number("accuracy") + 0.05 < visit.number("accuracy", k=25)


def test_who_holds_the_line():
    visit, _ = tried("Who holds the line?")
    for name in ("margin", "support"):
        assert visit.number(name, c=20) < visit.number(name, c=0.01) / 2


@pytest.mark.parametrize("model", KINDS)
def test_every_model_has_the_same_accuracy_on_the_thresholds_page(model):
    opened = Visit("classifiers", scene="model", model=model, shape="xor", size=100, spread=2)
    judged = Visit("thresholds", source="classifier", **opened.link)
    assert judged.number("accuracy") == opened.number("accuracy")


@pytest.mark.parametrize("scene", SCENES)
def test_no_points_and_one_class_get_a_message(scene):
    assert "no " in Visit("classifiers", scene=scene, points="current", size=0).warnings
    assert "class" in Visit("classifiers", scene=scene, points="current", balance=0).warnings


@pytest.mark.parametrize("scene", SCENES)
@pytest.mark.parametrize("source", OWN_DATA)
def test_the_students_own_data_gets_a_picture_that_the_snippet_reproduces(scene, source):
    assert_snippet_reproduces(
        Visit("classifiers", scene=scene, points="current", **OWN_DATA[source])
    )


def test_a_click_opens_a_model_and_a_drag_moves_the_point_whose_neighbours_vote():
    visit = Visit("classifiers").gesture("neighbours", [[0, 0]])
    assert (visit.link["scene"], visit.link["model"]) == ("model", "neighbours")
    before = visit.animation.parcels
    assert visit.gesture("point", [[1.234567, -0.5]]).link["point"] == "1.2346,-0.5"
    assert visit.animation.parcels != before
    assert "model_scene(study, (1.2346, -0.5))" in visit.view.snippet()
    assert "point" not in visit.set(model="tree").link


def test_the_button_takes_the_data_and_the_players_position_to_the_thresholds():
    visit = Visit("classifiers", scene="model", model="tree").move(depth=2)
    accuracy = visit.readouts()["accuracy"]
    assert visit.follow("Choose its threshold").readouts()["accuracy"] == accuracy
    moons = {"shape": "moons", "spread": "1.6", "size": "500"}
    assert visit.link == moons | {"source": "classifier", "model": "tree", "depth": "2"}
