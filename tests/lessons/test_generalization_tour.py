"""What the tour and the questions on generalization claim."""

import numpy as np

from mlviz.maths import data_quality
from tests.tours import is_met, parts, solutions, visit_step
from tests.visit import Visit

DEGREES = range(1, 13)


def step(title):
    return visit_step("generalization", title)


def along_degrees(visit, name):
    return np.array([visit.number(name, complexity=degree) for degree in DEGREES])


def degrees_that_solve(visit):
    return [found["complexity"] for found in solutions(visit)]


def test_the_straight_line_errs_on_the_moons_and_its_mistakes_are_ringed():
    visit = step("A model that is too stiff")
    assert np.bincount(visit.view.now.settings.splitting.split.parts).tolist() == [80, 80, 40]
    assert visit.animation.axes[0].texts[0] == "degree 1" and visit.number("training_error") > 0.1
    assert any(part.get("ringed") for part, _ in parts(visit.animation))
    assert not any(part.get("ringed") for part, _ in parts(Visit("generalization").animation))


def test_only_high_degrees_make_no_mistakes():
    assert degrees_that_solve(step("Let the boundary bend")) == list(range(5, 13))


def test_a_perfect_fit_does_worse_on_new_points_than_the_line():
    visit = step("Try it on new points")
    assert visit.view.now.position == {"complexity": 8} and visit.number("training_error") == 0
    assert visit.number("validation_error") > visit.number("validation_error", complexity=1)


def test_the_training_error_only_falls_and_the_validation_error_is_high_at_both_ends():
    visit = step("Find the best complexity")
    validation = along_degrees(visit, "validation_error")
    assert degrees_that_solve(visit) == [3]
    assert (np.diff(along_degrees(visit, "training_error")) <= 0).all()
    assert min(*validation[:2], *validation[4:]) > 0.1


def test_the_winner_does_worse_on_the_test_set():
    visit = step("Test it once")
    assert len(visit.animation.axes[0].values) == 12 and visit.readouts()["test_error"] == "hidden"
    assert is_met(visit.gesture("commit", []))
    assert visit.number("test_error") > visit.number("validation_error")


def test_a_larger_test_set_takes_points_from_the_training_set():
    visit = step("Three sets, three jobs")
    sizes = [visit.number(f"{part}_points") for part in ("training", "validation", "test")]
    assert sizes == [80, 80, 40]
    assert is_met(visit, test=40) and visit.number("training_points", test=40) == 40


def test_five_rounds_give_different_accuracies():
    visit = step("Let the points take turns")
    scores = [visit.number("accuracy", round=r) for r in visit.animation.axes[0].values]
    assert len(scores) == 5 and np.ptp(scores) > 0.05
    assert min(scores) < visit.number("mean") < max(scores)


def test_the_validation_loss_falls_and_rises_while_the_training_loss_falls():
    visit = step("Stop in time")
    trees = visit.animation.axes[0].values
    training, validation = (
        [visit.number(name, trees=count) for count in trees]
        for name in ("training_loss", "validation_loss")
    )
    assert len(trees) == 150 and (np.diff(training) <= 0).all()
    assert visit.number("best_loss") == min(validation) < min(validation[0], validation[-1]) - 0.2


def test_with_more_points_the_two_accuracies_come_close():
    visit = step("Get more data")
    split = visit.view.now.settings.splitting.split
    contest = data_quality.contest(split, "scarce")
    gaps = dict(zip(contest.amounts, contest.training_accuracy - contest.accuracy, strict=True))
    assert (~split.cloud.train).sum() == 300 and is_met(visit, rows=700)
    assert gaps[16] > 0.1 and abs(gaps[700]) < 0.03


def test_only_an_oval_rescues_the_model_of_the_rings():
    visit = step("Rescue this model")
    assert visit.number("training_error") == 0 and visit.number("validation_error") > 0.15
    assert degrees_that_solve(visit) == [2]
    assert 0 < visit.number("training_error", complexity=2) < 0.05


def test_a_more_flexible_model_cures_two_high_errors():
    visit = step("Two errors")
    for name in ("training_error", "validation_error"):
        assert 0.4 < visit.number(name) < 0.5 and visit.number(name, complexity=2) < 0.1
