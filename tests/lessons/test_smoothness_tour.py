"""What each step and question of the smoothness tour claims."""

import numpy as np
import pytest

from mlviz.data import probes
from mlviz.maths.decay import fit_decay
from tests.tours import solutions, visit_step


def step(title):
    return visit_step("smoothness", title)


def fewest(visit, axis="pieces"):
    return next(solutions(visit))[axis]


def test_the_wave_needs_18_pieces():
    assert fewest(step("Copy a curve with flat pieces")) == 18


def test_the_rough_curve_needs_about_twice_as_many():
    visit = step("A rougher curve")
    assert visit.number("error-rough") > visit.number("error-wave")
    assert fewest(visit) / 18 == pytest.approx(2, abs=0.3)


def test_noise_keeps_most_of_its_error():
    visit = step("Pure noise")
    assert visit.number("error-noise") == visit.number("error-wave") == 1
    assert visit.number("error-noise", pieces=64) > 0.75
    assert visit.number("error-wave", pieces=64) < 0.05


@pytest.mark.parametrize(("name", "left"), [("wave", 0.5), ("rough", 0.75), ("noise", 0.95)])
def test_what_doubling_the_pieces_leaves_of_each_error(name, left):
    visit, error = step("How fast does the error fall?"), f"error-{name}"
    assert visit.number(error, pieces=32) / visit.number(error) == pytest.approx(left, abs=0.04)


def test_the_rough_curve_is_about_half_as_smooth_as_the_wave():
    visit = step("One number for smoothness")
    alphas = [visit.number(f"alpha-{name}") for name in ("wave", "rough", "noise")]
    assert alphas == pytest.approx([1, 0.5, 0], abs=0.12)


def test_grouped_labels_need_3_pieces_and_shuffled_ones_20():
    visit = step("Labels are a function too")
    assert visit.number("error-grouped") == 0 < visit.number("error-grouped", pieces=2)
    assert fewest(visit) == 20


def test_a_quarter_of_the_terms_reach_90_percent_and_a_few_large_boxes_do_most():
    visit = step("In the plane, pieces are boxes")
    assert fewest(visit, "terms") < visit.animation.axes[0].value(-1) / 4
    assert visit.number("accuracy", terms=10) > 0.8 and visit.number("points", terms=10) > 200


def test_real_labels_have_the_higher_alpha_but_shuffled_ones_get_some():
    visit = step("The smoothness of a data set")
    assert visit.view.now.position["terms"] == 94
    assert visit.number("alpha") > 1.8 * visit.number("alpha-shuffled") > 0.1


def test_alpha_rises_through_the_trained_network():
    visit = step("A network makes labels smooth")
    assert (np.diff([visit.number("alpha", layer=layer) for layer in range(6)]) > 0).all()
    assert visit.number("alpha", layer=0) > 3 * probes.convnet_probe().shuffled.mean()


def test_the_error_that_halves_has_the_higher_alpha():
    first, second = (fit_decay([16, 32], errors).alpha for errors in ([0.8, 0.4], [0.2, 0.19]))
    assert first == pytest.approx(1) and second < 0.1
    assert step("Two functions").view.step.answers[0].is_right


def test_a_jump_costs_the_wave_hardly_any_pieces():
    visit = step("A wave with a jump")
    assert fewest(visit) <= 20 and visit.number("alpha-wave") > 0.85


def test_the_last_layer_is_smoother_than_the_pixels():
    visit = step("What did the network change?")
    assert visit.number("alpha") > 3 * visit.number("alpha", layer=0)
