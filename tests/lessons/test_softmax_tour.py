"""What each step and question of the soft-max tour claims."""

import numpy as np
import pytest
from scipy.special import softmax

from mlviz.data import samples
from mlviz.drawing.marks import Paths
from mlviz.figures.three_scores import scores_scene
from mlviz.lessons import softmax as lesson
from mlviz.lessons.softmax import flower
from tests.tours import is_met, solutions, visit_step


def step(title):
    return visit_step("softmax", title)


def bar_heights(name):
    """(scores, drops, classes), as they are drawn."""
    row = scores_scene(flower.scores(), list("abc"), "").view.views[1]
    (panel,) = [panel for panel in row.views if panel.name == name]
    corners = [mark for mark in panel.marks if isinstance(mark, Paths)][-1].xy.values
    return corners[..., 2, 1] - corners[..., 0, 1]


def test_the_model_changes_its_mind_once_virginica_scores_highest():
    visit = step("One flower, three scores")
    assert visit.readouts()["prediction"] == "versicolor" and flower.scores().min() < 0
    assert all(found["score"] > flower.scores()[1] for found in solutions(visit))
    assert visit.readouts(score=flower.scores()[1])["prediction"] == "a tie"


def test_the_exponentials_are_positive_and_in_the_order_of_the_scores():
    assert flower.scores().tolist() == [-1.3, 1.0, 0.3]
    assert "(0.27 + 2.72 + 1.35)" in step("Make every score positive").readouts()["formula"]
    np.testing.assert_allclose(bar_heights("exponentials"), np.exp(bar_heights("scores")))


def test_the_pile_is_scipys_soft_max_and_one_share_grows_at_the_cost_of_the_others():
    shares = bar_heights("probabilities")
    np.testing.assert_allclose(shares, softmax(bar_heights("scores"), axis=-1))
    assert (np.diff(shares[..., :2], axis=0) < 0).all()
    assert is_met(step("Share out 100%"), score=1.7)


def test_lowering_or_raising_all_scores_changes_no_probability():
    for title in ("Lower all the scores", "Add 100 to every score"):
        before, after = (step(title).readouts(drop=drop) for drop in (0, 1))
        assert before["probability"] == after["probability"]
        assert before["formula"] != after["formula"]
    assert softmax(flower.scores() + 100) == pytest.approx(softmax(flower.scores()))


def test_the_purple_point_is_the_same_flower_and_can_be_dragged_to_setosa():
    visit, cloud = step("Where the scores come from"), samples.iris_petals()
    assert visit.view.now.settings.point == pytest.approx(cloud.X[flower.ROW], abs=0.005)
    assert visit.number("probability") == pytest.approx(softmax(flower.scores()).max(), abs=0.02)
    assert is_met(visit.gesture("point", [cloud.X[cloud.y == 0].mean(axis=0)]))


@pytest.mark.parametrize("title", ["Turn up the temperature", "A higher temperature"])
def test_heat_evens_out_the_probabilities_and_keeps_the_winner(title):
    visit = step(title)
    cold, usual, warm, hot = (visit.number("probability", temperature=t) for t in (0.1, 1, 10, 100))
    assert cold > 0.99 > usual > warm > hot == pytest.approx(1 / 3, abs=0.01)
    assert visit.readouts(temperature=10)["prediction"] == "versicolor"


def test_training_starts_from_a_third_each_and_ends_on_a_good_model():
    visit = step("Learn the weights")
    assert visit.number("loss") == pytest.approx(np.log(3), abs=0.001)
    assert visit.number("cell_0_1") == visit.number("cell_0_2") == 25
    assert visit.number("accuracy", **next(solutions(visit))) > 0.9


def test_each_arrow_turns_towards_its_own_class():
    visit = step("Any number of classes")
    cloud, descent = lesson.train(visit.view.now.settings)
    for label, (*arrow, _) in enumerate(descent.thetas[-1]):
        centre = cloud.X[cloud.y == label].mean(axis=0)
        assert centre @ arrow > 0.95 * np.linalg.norm(centre) * np.linalg.norm(arrow)
    assert label == 3 and visit.number("accuracy", step=200) > 0.95


def test_with_two_classes_the_boundaries_coincide():
    shown = step("Back to two classes").readouts()
    assert all(shown[f"difference_{n}"] == shown[f"beta_{n}"] != "0.0000" for n in range(3))


def test_the_model_is_least_sure_where_three_regions_meet():
    visit = step("Make the model unsure")
    cloud, descent = lesson.train(visit.view.now.settings)
    leads = descent.thetas[-1, 1:] - descent.thetas[-1, 0]
    visit.gesture("point", [np.linalg.solve(leads[:, :2], -leads[:, 2])])
    assert visit.number("probability") == pytest.approx(1 / 3, abs=0.01)
    between = cloud.X[cloud.y < 2].mean(axis=0)
    between -= (leads[0] @ [*between, 1]) * leads[0, :2] / (leads[0, :2] @ leads[0, :2])
    visit.gesture("point", [between])
    assert visit.number("probability") == pytest.approx(0.5, abs=0.04) and not is_met(visit)
