"""What the steps and questions of the network's tour claim."""

import numpy as np
import pytest
from scipy.optimize import linprog

from mlviz.maths import clouds, network, two_units
from tests.tours import is_met, solutions, visit_step

WEDGE = two_units.wedge()


def step(title):
    return visit_step("neural_network", title)


def is_separable(X, y):
    signed = (1 - 2.0 * y)[:, None] * np.column_stack([X, np.ones(len(X))])
    return linprog(np.zeros(3), signed, -np.ones(len(X)), bounds=(None, None)).success


def trained(visit):
    settings = visit.view.now.settings
    return settings.data.cloud, network.train(settings.data.cloud, **settings.training_options)


def is_straight(visit):
    cloud, training = trained(visit)
    scores = network.forward(training.networks[-1], training.activation, cloud.X)[-1]
    design = np.column_stack([cloud.X, np.ones(len(cloud.X))])
    return np.allclose(design @ np.linalg.lstsq(design, scores)[0], scores)


def test_one_line_cannot_fence_off_the_triangles_but_two_can():
    assert not is_separable(WEDGE.X, WEDGE.y)
    assert ((two_units.sums(WEDGE.X) > 0).all(axis=1) == WEDGE.y).all()


def test_a_units_output_tells_the_side_of_its_line():
    visit = step("A unit watches one line")
    assert visit.readouts(place=-1)["first_sum"].endswith("2 × −1.00 + 1 × 0.50 + 1.5 = 0.00")
    assert visit.number("first", place=-1) == 0 and visit.number("first") > 0.95
    places = [found["place"] for found in solutions(visit)]
    assert len(places) >= 5 and max(places) < -1


def test_both_outputs_are_high_only_inside_the_v():
    places = [found["place"] for found in solutions(step("Two units make a layer"))]
    assert len(places) >= 5 and max(map(abs, places)) < 1


def test_the_triangles_end_in_the_top_right_corner():
    triangles = two_units.outputs(WEDGE.X[WEDGE.y == 1])
    assert triangles.min() > 0.4 and np.median(triangles) > 0.9


def test_one_line_is_enough_in_the_hidden_space():
    assert is_separable(two_units.outputs(WEDGE.X), WEDGE.y)
    assert len(list(solutions(step("Now one line is enough")))) >= 5


def test_training_fences_in_the_ring():
    visit = step("Training finds the weights")
    assert visit.number("accuracy") < 0.7 and is_met(visit, step=200)


def test_without_an_activation_the_boundary_is_straight():
    visit = step("Take away the bend")
    assert is_straight(visit) and abs(visit.number("accuracy", step=200) - 0.5) < 0.15
    assert is_straight(step("Ten layers without a bend"))


@pytest.mark.parametrize("seed", range(3))
def test_the_spirals_need_more_than_one_layer_of_six_units(seed):
    visit = step("More layers, more bends").set(weights_seed=seed)
    assert visit.view.now.settings.training_options["hidden"] == (6,)
    assert visit.number("accuracy") < 0.9 and is_met(visit.set(layers=2))


def test_the_test_loss_falls_and_then_rises():
    visit = step("Know when to stop")
    cloud, training = trained(visit)
    assert visit.view.now.settings.data.recipe.noise == 1 / 20
    losses = [network.loss(layers, "tanh", *cloud.test) for layers in training.networks]
    assert min(losses) < 0.7 * losses[0] and losses[-1] > 2 * min(losses)
    fitted = [network.loss(layers, "tanh", *cloud.training) for layers in training.networks]
    assert np.diff(fitted).max() < 0.005 and fitted[-1] < fitted[np.argmin(losses)] / 2


def test_the_ring_is_straight_in_the_last_hidden_space():
    cloud, training = trained(step("The shape of the boundary"))
    *_, hidden, scores = network.forward(training.networks[-1], "tanh", cloud.X)
    W, b = training.networks[-1][-1]
    assert scores == pytest.approx(hidden @ W + b)
    assert (cloud.X == clouds.generate(clouds.Recipe("circles")).X).all()
    assert (scores.argmax(axis=1) == cloud.y).mean() > 0.95


def test_it_takes_three_units_to_close_the_fence():
    visit = step("Fence in the ring")
    assert [is_met(visit.set(width=width)) for width in (1, 2, 3)] == [False, False, True]
