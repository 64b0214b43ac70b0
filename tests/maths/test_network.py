import json
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest
from scipy.optimize import approx_fprime
from sklearn.linear_model import LogisticRegression

from mlviz.data import network_export
from mlviz.maths import clouds, hidden_view, multiclass, network, softmax

THREE = multiclass.pinwheel(3, each=20)
NOISY = clouds.generate(clouds.Recipe("moons", size=200, noise=0.2))


@pytest.mark.parametrize("activation", network.ACTIVATIONS)
@pytest.mark.parametrize("sizes", [(2, 3), (2, 1, 3), (2, 5, 4, 3)])
def test_back_propagation_matches_finite_differences(activation, sizes):
    count = sum((a + 1) * b for a, b in pairwise(sizes))
    theta = np.random.default_rng(0).normal(size=count)
    given = (activation, THREE.X, THREE.y)
    slopes = approx_fprime(theta, lambda t: network.loss(network.unflatten(t, sizes), *given))
    gradient = network.backward(network.unflatten(theta, sizes), *given)
    assert network.flatten(gradient) == pytest.approx(slopes, abs=1e-5)


def test_no_hidden_layer_is_logistic_regression():
    ((W, b),) = network.train(NOISY, (), optimizer="momentum", rate=0.1, steps=500).networks[-1]
    oracle = LogisticRegression(C=1e12, tol=1e-10).fit(*NOISY.training)
    assert W[:, 1] - W[:, 0] == pytest.approx(oracle.coef_[0], abs=1e-4)
    assert b[1] - b[0] == pytest.approx(oracle.intercept_[0], abs=1e-4)


@pytest.mark.parametrize("seed", range(3))
def test_the_spirals_are_solved_from_any_of_the_first_seeds(seed):
    cloud = clouds.generate(clouds.Recipe("spirals", seed=seed))
    trained = network.train(cloud, (8, 8, 8), steps=1000, seed=seed).networks[-1]
    X, y = cloud.test
    assert (network.forward(trained, "tanh", X)[-1].argmax(axis=1) == y).mean() >= 0.95


def test_stopping_ends_at_the_lowest_validation_loss_and_never_sees_test_points():
    training = network.train(NOISY, (8, 8), steps=2000, stop_early=True)
    held = NOISY.X[training.validation], NOISY.y[training.validation]
    losses = [network.loss(layers, "tanh", *held) for layers in training.networks]
    assert training.ending == "stopped" and losses[-1] == min(losses)
    assert not (training.validation & (training.fitted | ~NOISY.train)).any()
    other = replace(NOISY, X=np.where(NOISY.train[:, None], NOISY.X, 99))
    again = network.train(other, (8, 8), steps=2000, stop_early=True)
    assert np.array_equal(*(network.flatten(t.networks[-1]) for t in (training, again)))


def test_a_diverging_run_ends_on_finite_weights():
    training = network.train(THREE, (8,) * 4, "linear", "momentum", rate=10)
    assert training.ending == "diverged"
    assert np.isfinite(network.loss(training.networks[-1], "linear", THREE.X, THREE.y))


@pytest.mark.parametrize("cloud", [NOISY, THREE])
@pytest.mark.parametrize("width", [1, 2, 6])
def test_the_flat_view_of_the_hidden_space_keeps_every_prediction(cloud, width):
    networks = network.train(cloud, (width,), steps=30).networks
    hidden = np.array([network.forward(layers, "tanh", cloud.X)[-2] for layers in networks])
    W = np.array([layers[-1][0] for layers in networks])
    view = hidden_view.directions(W, hidden[-1])
    seen = softmax.probabilities(hidden @ view @ view.mT @ W)
    assert seen == pytest.approx(softmax.probabilities(hidden @ W))


@pytest.mark.parametrize("activation", network.ACTIVATIONS)
def test_the_exported_program_predicts_as_the_network_does(activation):
    layers = network.train(THREE, activation=activation, steps=30).networks[-1]
    names = ['"""\nraise SystemExit', "{x}", "ü'"]
    program = {}
    exec(network_export.to_python(layers, activation, ("a", "b"), names), program)
    expected = softmax.probabilities(network.forward(layers, activation, THREE.X)[-1])
    assert program["probabilities"](THREE.X) == pytest.approx(expected)
    assert program["predict"](THREE.X).tolist() == [names[i] for i in expected.argmax(axis=1)]
    saved = json.loads(network_export.to_json(layers, activation, ("a", "b"), names))
    assert saved["layers"] == program["LAYERS"] and saved["classes"] == names
