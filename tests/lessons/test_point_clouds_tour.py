"""What the tour and the questions on point clouds claim."""

import numpy as np
import pytest
from sklearn.neighbors import KNeighborsClassifier

from mlviz.figures.own_line import LINE, NEW_POINT
from mlviz.lessons.point_clouds import own_line
from mlviz.maths import clouds, line_trial, logistic, separability
from tests.tours import is_met, solutions, visit_step
from tests.visit import Visit


def step(title):
    return visit_step("point_clouds", title)


def cloud_of(visit):
    return visit.view.now.settings.cloud()


def wrong_shares(X, y):
    return line_trial.mistakes(LINE.thetas, X, y).mean(axis=-1)


def test_the_new_fruit_lies_among_the_apricots():
    neighbours = KNeighborsClassifier(7).fit(*cloud_of(step("Two clouds of points")).training)
    assert neighbours.predict_proba([NEW_POINT]).tolist() == [[0, 1]]


def test_sliding_alone_leaves_three_mistakes():
    visit = step("Draw a boundary")
    assert min(visit.number("mistakes", offset=offset) for offset in LINE.offsets) == 3


def test_turning_alone_finds_many_lines_without_mistakes():
    visit = step("Turn the line")
    assert visit.number("mistakes") == 3
    assert sum(is_met(visit, angle=angle) for angle in LINE.angles) >= 10
    assert separability.separable(*cloud_of(visit).training)


def test_the_sum_changes_its_sign_as_the_line_crosses_the_new_fruit():
    visit = step("The line is a sum")
    assert NEW_POINT == (2, 1) and "0.87 x₁ + 0.50 x₂" in visit.readouts()["formula"]
    angle = np.radians(visit.view.now.position["angle"])
    crossing = np.dot(NEW_POINT, [np.cos(angle), np.sin(angle)])
    for offset in LINE.offsets:
        assert visit.number("sum", offset=offset) == pytest.approx(crossing - offset, abs=0.015)
        assert is_met(visit, offset=offset) == (offset > crossing)


def test_many_lines_meet_the_goal_on_the_overlap_but_none_is_perfect():
    visit = step("When the clouds overlap")
    X, y = cloud_of(visit).training
    assert len(y) == 40 and not separability.separable(X, y)
    assert (wrong_shares(X, y) <= 0.25).sum() >= 30


def test_the_best_line_on_the_training_points_does_worse_on_new_ones():
    visit = step("Try it on new points")
    cloud = cloud_of(visit)
    assert len(cloud.test[1]) == 200
    best = 1 - wrong_shares(*cloud.training).min()
    assert visit.number("accuracy") < visit.number("training_accuracy") == pytest.approx(best)


def test_that_is_what_to_expect_of_other_samples_too():
    worse = []
    for sample in range(30):
        cloud = own_line.Settings("overlap", False, False, sample).cloud()
        training = wrong_shares(*cloud.training)
        chosen = LINE.thetas.reshape(-1, 3)[training.argmin()]
        worse.append(line_trial.mistakes(chosen, *cloud.test).mean() > training.min())
    assert np.mean(worse) > 0.75


def test_the_fitted_line_does_better_as_the_centres_move_apart():
    visit = step("Let the computer place the line")
    gap = next(solutions(visit))["gap"]
    cloud = visit.view.now.settings.data.at(gap).cloud()
    centres = [cloud.X[cloud.y == label].mean(axis=0) for label in (0, 1)]
    assert len(cloud.y) == 1000 and is_met(visit, gap=6)
    assert np.linalg.norm(centres[1] - centres[0]) == pytest.approx(gap, abs=0.15)


def test_a_curved_boundary_is_hardly_better_on_the_overlap():
    visit = step("The best that any model can do")
    assert 0 < visit.number("bayes") - visit.number("accuracy") < 0.03
    cloud = visit.view.now.settings.data.at(visit.view.now.position["gap"]).cloud()
    curved = KNeighborsClassifier(25).fit(*cloud.training)
    assert curved.score(*cloud.test) < visit.number("accuracy") + 0.03


def test_a_line_only_guesses_on_the_rings_and_a_circle_does_not():
    visit = step("When a line is not enough")
    assert visit.number("accuracy") == pytest.approx(0.5, abs=0.05)
    cloud = clouds.generate(visit.view.now.settings.data.recipe)
    assert abs(logistic.fit(*cloud.training).logits(cloud.X)).max() < 0.5
    by_a_circle = np.mean((np.linalg.norm(cloud.X, axis=1) < 2.6) == cloud.y)
    assert by_a_circle == pytest.approx(visit.number("bayes"), abs=0.005) and by_a_circle > 0.99


def test_the_first_question_quotes_its_picture():
    visit = step("What would help most?")
    assert (round(visit.number("accuracy"), 2), round(visit.number("bayes"), 2)) == (0.74, 0.76)
    assert visit.number("accuracy", gap=4) > 0.95


def test_the_line_that_is_always_wrong_only_needs_turning_round():
    visit = step("Every point is wrong")
    assert visit.number("training_accuracy") == 0
    assert is_met(visit, angle=visit.view.now.position["angle"] + 180)


def test_a_perfect_line_still_errs_on_new_points():
    visit = step("A perfect score")
    assert len(cloud_of(visit).training[1]) == 20
    assert visit.number("accuracy") < visit.number("training_accuracy") == 1


def test_your_own_line_can_beat_the_fitted_one_on_the_training_points():
    visit = Visit("point_clouds", scene="own", pattern="overlap", fitted=1)
    X, y = cloud_of(visit).training
    assert round(len(y) * wrong_shares(X, y).min()) < visit.number("fitted_mistakes")
