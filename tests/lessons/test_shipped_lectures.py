"""What the two lectures that ship with the course tell the room."""

import re
from itertools import pairwise

import numpy as np
import pytest

from mlviz import lessons
from mlviz.course import lecture_check
from mlviz.maths import optimizers, surfaces
from mlviz.maths.model_kinds import KINDS
from tests.tours import is_met, solutions, visit_step
from tests.visit import Visit

LECTURES = lessons.shipped_lectures()
STEPS = {step.title: (each, step) for each in LECTURES.values() for step in each.steps.values()}
each_lecture = pytest.mark.parametrize("name", ["50-minutes", "90-minutes"])


class Shown(Visit):
    """A step as it opens, to be read but not driven."""

    def __init__(self, lecture, step, **changes):
        self.view = lecture.view(step.id, changes)


def step(title, **changes):
    return Shown(*STEPS[title], **changes)


def along(shown, name, axis):
    (values,) = [each.values for each in shown.animation.axes if each.key == axis]
    return np.array([shown.number(name, **{axis: value}) for value in values])


@each_lecture
def test_it_has_no_fault_and_each_goal_is_unmet_at_first_and_can_be_met(name):
    lecture = LECTURES[name]
    for stretch in lecture_check.stretches(lecture):
        lecture_check.check(lecture, stretch)
    for each in lecture.steps.values():
        if each.goal:
            assert not is_met(Shown(lecture, each)), each.title
            assert next(solutions(Shown(lecture, each, **each.solution)), None) is not None


@each_lecture
def test_the_notes_share_out_all_of_its_minutes(name):
    steps = LECTURES[name].steps.values()
    spans = [re.match(r"Minutes (\d+) to (\d+)\. \w", each.notes).groups() for each in steps]
    assert (spans[0][0], f"{spans[-1][1]}-minutes") == ("0", name)
    assert all(before[1] == after[0] for before, after in pairwise(spans))


@pytest.mark.parametrize(
    ("title", "in_the_tour"),
    [
        ("Where will the others land?", "All 150 flowers"),
        ("Move the dots", "Add a feature"),
        ("A network moves the dots", "New features, new neighbours"),
        ("Where do the features come from?", "Slide the filter everywhere"),
        ("A line predicts a number", "Measure each error"),
        ("One wild point", "One wild point"),
        ("A real row becomes numbers", "Entries become numbers"),
        ("The numbers become a prediction", "The numbers become a sum"),
        ("Ask yes-or-no questions", "Ask yes-or-no questions"),
        ("A layer moves the points", "Now one line is enough"),
    ],
)
def test_a_step_that_repeats_a_tours_claim_has_the_picture_that_is_tested_there(title, in_the_tour):
    shown = step(title)
    original = visit_step(shown.view.lesson.slug, in_the_tour)
    assert shown.animation.parcels[0].digest == original.animation.parcels[0].digest


def test_sliding_the_line_without_turning_it_leaves_mistakes():
    assert along(step("Draw a boundary"), "mistakes", "offset").min() > 0


def test_no_curve_beats_the_line_by_much_in_the_overlap():
    shown = step("Could a curve do better?")
    assert 0 < shown.number("bayes") - shown.number("accuracy") < 0.03


def test_huge_steps_make_the_loss_leap_up_and_down_to_the_end():
    losses = along(step("Why not take huge steps?"), "loss", "step")
    late_leaps = np.diff(losses[len(losses) // 2 :]) / np.ptp(losses)
    assert late_leaps.max() > 0.1 and late_leaps.min() < -0.1


def test_missing_no_cancer_costs_false_alarms():
    shown = step("Miss no cancer")
    assert shown.number("false_alarms") == 0
    assert all(shown.number("false_alarms", **place) > 0 for place in solutions(shown))


def test_a_rising_threshold_trades_false_alarms_for_misses():
    shown = step("One mistake or the other")
    misses, alarms = (along(shown, name, "threshold") for name in ("misses", "false_alarms"))
    assert shown.number("tp") + shown.number("fp") == 285 and (misses + alarms).min() > 0
    assert np.diff(misses).min() >= 0 >= np.diff(alarms).max()


def test_never_raising_the_alarm_is_97_percent_accurate():
    shown = step("A useless test that looks good")
    assert [shown.number(cell) for cell in ("tp", "fp", "fn", "tn")] == [0, 0, 5, 184 - 5]
    assert round(shown.number("accuracy"), 2) == 0.97


def test_a_line_gets_half_of_the_rings_though_they_hardly_overlap():
    shown = step("No line will do")
    assert abs(shown.number("accuracy") - 0.5) < 0.05 and shown.number("bayes") > 0.99


def test_features_beat_pixels_and_training_starts_from_guessing():
    shown = step("Now a linear model is enough")
    assert shown.number("linear_features") > shown.number("linear_pixels") + 0.05
    first, *_, last = along(step("Nobody designs the filters"), "accuracy", "training")
    assert first < 0.11 and last > 0.99


def test_only_least_squares_follows_the_far_triangles():
    shown = step("Points that are too right")
    squares, logistic = (along(shown, f"{m}_accuracy", "distance") for m in ("squares", "logistic"))
    assert squares[-1] < squares[0] - 0.05 and np.ptp(logistic) < 0.005


def test_descent_crosses_the_valley_at_every_step():
    settings, valley = step("A narrow valley").view.now.settings, surfaces.named("valley")
    run = optimizers.run("descent", valley, valley.start, settings.steps, settings.rates["descent"])
    across = run.path @ np.linalg.eigh(valley.hessian(np.zeros(2))).eigenvectors[:, -1]
    assert np.all(across[1:] * across[:-1] < 0)


def test_momentum_ends_lower_and_newton_needs_one_step():
    race = step("Keep your speed")
    assert race.number("momentum", step=100) < race.number("descent", step=100) / 10
    assert step("Newton's method jumps").number("newton", step=1) < 1e-6


def test_the_passenger_is_expected_to_die_and_the_model_beats_the_baseline():
    assert step("The numbers become a prediction").number("probability", added=14) < 0.5
    shown = step("Is the model any good?")
    assert shown.number("tp", threshold=1) == shown.number("fp", threshold=1) == 0
    assert 0.5 < shown.number("accuracy", threshold=1) < shown.number("accuracy")


@pytest.mark.parametrize(
    ("title", "name", "sign"),
    [("Two kinds of mistake", "fp", 1), ("Can we trust an alarm?", "recall", -1)],
)
def test_meeting_the_goal_worsens_the_other_mistake(title, name, sign):
    shown = step(title)
    changes = [shown.number(name, **place) - shown.number(name) for place in solutions(shown)]
    assert set(np.sign(changes)) == {sign}


def test_the_perfect_model_does_worse_on_new_points_than_the_line():
    shown = step("Try it on new points")
    errors = along(shown, "validation_error", "complexity")
    assert shown.number("training_error") == 0 and shown.number("validation_error") > errors[0]
    assert min(errors[0], errors[-1]) > 2 * errors.min()


def test_the_test_error_is_higher_than_the_winners_validation_error():
    shown = step("Test it once", **STEPS["Test it once"][1].solution)
    assert shown.number("validation_error") == along(shown, "validation_error", "complexity").min()
    assert shown.number("test_error") > shown.number("validation_error")


def test_the_five_rounds_differ():
    scores = along(step("Let the points take turns"), "accuracy", "round")
    assert len(scores) == 5 and np.ptp(scores) > 0.05


def test_bending_wins_on_the_spirals_but_not_on_plain_clouds():
    def at_the_end(title):
        scores = {model: step(title).number(model, level=5) for model in KINDS}
        return [scores.pop("logistic"), scores.pop("linear_svm")], list(scores.values())

    straight, bent = at_the_end("Eight models meet the spirals")
    assert max(straight) < 0.7 and min(bent) > 0.9 and len(bent) == 6
    straight, bent = at_the_end("No model always wins")
    assert max(bent) <= min(straight)


def test_a_linear_model_is_enough_for_the_last_layer_and_for_the_wines():
    first, *_, last = along(step("The same idea reads handwriting"), "linear", "depth")
    assert first < 0.95 and last > 0.99
    wines = step("Now try your own table")
    assert wines.number("linear") >= max(wines.number("neighbours"), wines.number("forest"))
