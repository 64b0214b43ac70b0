"""What the lesson on soft-max claims."""

import pytest

from tests.visit import Visit


def after(title):
    visit = Visit("softmax")
    visit.experiment(title)
    return visit


def test_only_versicolor_and_virginica_are_confused():
    shown = after("Which irises get mixed up?").readouts(step=200)
    assert {shown[f"cell_{a}_{b}"] for a, b in ((0, 1), (0, 2), (1, 0), (2, 0))} == {"0"}
    assert int(shown["cell_1_2"]) + int(shown["cell_2_1"]) > 0


def test_temperature_evens_out_the_probabilities():
    visit = after("Hot and cold")
    assert visit.number("probability", temperature=0.1) > 0.95
    assert visit.number("probability", temperature=100) == pytest.approx(1 / 4, abs=0.01)


def test_two_class_softmax_differs_from_logistic_regression_by_rounding():
    assert after("Soft-max with two classes").number("gap", step=200) < 1e-12


def test_the_point_goes_where_it_is_dragged_within_reach():
    visit = Visit("softmax", scene="point")
    before = visit.readouts()["formula"]
    visit.gesture("point", [(-1.234, 80)])
    assert visit.link["point"] == "-1.23,50" and visit.readouts()["formula"] != before
