"""What the tour and the questions on classifiers claim."""

import numpy as np
import pytest
from sklearn.neighbors import NearestNeighbors
from sklearn.svm import SVC

from mlviz.maths import classifiers, insides
from mlviz.maths.model_kinds import KINDS
from tests.tours import is_met, solutions, visit_step


def step(title):
    return visit_step("classifiers", title)


def cloud_of(visit):
    return visit.view.now.settings.data.cloud


def solving(visit, key):
    return [found[key] for found in solutions(visit)]


def test_five_neighbours_vote_and_a_drag_changes_the_winner():
    visit = step("Ask the neighbours")
    assert visit.readouts()["votes"] == "5 ● to 0 ▲"
    assert is_met(visit.gesture("point", [[2, -2]])) and visit.readouts()["votes"] == "0 ● to 5 ▲"


@pytest.mark.parametrize("title", ["How many neighbours?", "Islands"])
def test_one_neighbour_overfits_and_a_few_more_do_better(title):
    visit = step(title)
    assert visit.view.now.settings.data.recipe.noise == 0.1
    assert visit.number("training_accuracy") == 1 and visit.number("accuracy") < 0.8
    assert visit.number("accuracy", k=5) > visit.number("accuracy") + 0.05


def test_too_many_neighbours_do_harm():
    visit = step("How many neighbours?")
    assert solving(visit, "k") == [3, 5, 7, 9] and visit.number("accuracy", k=101) < 0.8


def test_four_questions_box_in_the_inner_ring():
    visit = step("Ask yes-or-no questions")
    nodes = insides.tree_nodes(classifiers.study(cloud_of(visit), "tree"))
    assert min(solving(visit, "depth")) == 4
    assert sorted(node.question[0] for node in nodes if node.question) == [0, 0, 1, 1]
    assert sum(node.share == 1 for node in nodes) == 1


def test_fifty_trees_beat_one_that_overfits():
    visit = step("Let many trees vote")
    assert visit.animation.axes[0].value(-1) == 50
    assert visit.number("training_accuracy") > visit.number("accuracy") + 0.1
    assert visit.number("accuracy", trees=50) > visit.number("accuracy") + 0.03


def test_boosting_dwells_on_the_strays_and_overfits_in_the_end():
    visit = step("Let each tree correct the last")
    X, y = cloud_of(visit).training
    errors = insides.newest_weights(classifiers.study(cloud_of(visit), "boosting", [20]))[0]
    around = y[NearestNeighbors(n_neighbors=5).fit(X).kneighbors()[1]].mean(axis=1)
    assert (np.abs(around - y) > 0.5)[errors.argsort()[-10:]].mean() >= 0.8
    assert visit.number("training_accuracy", trees=150) == 1
    assert visit.number("accuracy", trees=150) < visit.number("accuracy") - 0.03


def test_the_support_vectors_are_the_nearest_points_and_a_lower_cost_widens_the_margin():
    visit = step("Leave the widest gap")
    study = classifiers.study(cloud_of(visit), "linear_svm", [20])
    train = study.cloud.train
    support, doubt = insides.support_vectors(study)[0, train], np.abs(study.scores[0, train] - 0.5)
    assert visit.number("training_accuracy") == 1 and doubt[support].max() < doubt[~support].min()
    assert visit.number("margin", c=0.1) > 1.5 * visit.number("margin")


def test_the_outer_ring_rises_higher_and_a_plane_separates_the_two():
    visit = step("Add a feature")
    cloud = cloud_of(visit)
    heights = classifiers.lift(cloud).heights
    assert np.quantile(heights[cloud.y == 0], 0.01) > np.quantile(heights[cloud.y == 1], 0.99)
    assert visit.number("flat_accuracy") < 0.6 and visit.number("lifted_accuracy") > 0.99


def test_narrow_bumps_follow_the_spirals_and_the_narrowest_overfit():
    visit = step("Build a boundary from bumps")
    assert visit.number("accuracy") < 0.7 and solving(visit, "gamma") == [2, 5, 10, 30]
    assert visit.number("training_accuracy", gamma=300) == 1
    assert visit.number("accuracy", gamma=300) < 0.9


def test_on_plain_clouds_no_bending_model_beats_the_straight_ones():
    visit = step("No model always wins")
    found = {model: visit.number(model, level=5) for model in KINDS}
    assert min(found.pop("logistic"), found.pop("linear_svm")) > max(found.values())


def test_deleting_a_distant_point_leaves_the_boundary():
    X, y = cloud_of(step("A distant point")).training
    before = SVC(kernel="linear", C=20).fit(X, y)
    kept = np.arange(len(y)) != np.abs(before.decision_function(X)).argmax()
    after = SVC(kernel="linear", C=20).fit(X[kept], y[kept])
    assert after.decision_function(X) == pytest.approx(before.decision_function(X), abs=0.01)


def test_only_a_low_cost_gives_ten_support_vectors():
    visit = step("A wider margin")
    cost = max(solving(visit, "c"))
    assert visit.number("support") <= 3 and cost < 1
    assert visit.number("margin", c=cost) > visit.number("margin")
