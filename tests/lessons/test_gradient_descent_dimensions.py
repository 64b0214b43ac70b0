"""What the scene "Any dimension" claims."""

import contextlib
import io

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import accuracy_score, log_loss

from mlviz.data import image_sets
from mlviz.figures.animation import leaves
from mlviz.figures.dimensions import dimension_scene
from mlviz.maths import dimensions
from mlviz.maths.dimensions import STEPS
from mlviz.maths.logistic import sigmoid
from tests.visit import Visit


def visit(**query):
    return Visit("gradient_descent", scene="dimensions", **query)


@pytest.fixture(scope="module")
def mnist():
    return image_sets.load("mnist")


@pytest.fixture(scope="module")
def three_and_eight(mnist):
    return dimensions.train(dimensions.two_digits(mnist.images, mnist.labels, 3, 8))


def marks(training, panel, name):
    views = {getattr(view, "name", ""): view for view in leaves(dimension_scene(training).view)}
    return [mark for mark in views[panel].marks if mark.name == name]


@pytest.mark.parametrize("dimension", [1, 2, 3, 784])
def test_each_dimension_learns_and_has_its_maths_and_snippet(dimension):
    here = visit(dimension=dimension, step=STEPS)
    assert here.number("loss") < 0.7 * here.number("loss", step=0)
    assert here.number("accuracy") > here.number("accuracy", step=0)
    assert here.number("unknowns") == dimension + 1
    assert ({"first", "second"} <= here.controls.keys()) == (dimension == 784)
    assert sum(len(parcel.content) for parcel in here.animation.parcels) < 500_000
    assert "\\now" not in here.view.maths()
    with contextlib.redirect_stdout(io.StringIO()) as output:
        exec(here.view.snippet(), {})
    assert output.getvalue() == "loss: {loss}\naccuracy: {accuracy}\n".format(**here.readouts())


@pytest.mark.parametrize("dimension", [1, 2, 3])
def test_the_boundary_ends_near_that_of_scikit_learn(dimension):
    training = dimensions.train(dimensions.two_clouds(dimension))
    X, y = training.cloud.training
    best = LogisticRegression(C=1e9).fit(X, y)
    ours = X @ training.descent.weights + training.descent.bias >= 0
    assert (ours == best.predict(X)).mean() >= 0.95
    assert np.diff(training.descent.losses).max() < 0


def test_the_boundaries_are_drawn_where_the_score_is_zero():
    for dimension in (1, 3):
        training = dimensions.train(dimensions.two_clouds(dimension))
        thetas = training.descent.thetas
        for mark in marks(training, "space", "boundary"):
            places = mark.xy.values[..., :dimension]
            scores = np.einsum("n...d,nd->...n", places, thetas[:, :-1]) + thetas[:, -1]
            assert np.abs(scores).max() < 1e-9 and np.abs(places).max() < 5


def test_the_digits_numbers_agree_with_scikit_learn(three_and_eight):
    cloud, descent = three_and_eight.cloud, three_and_eight.descent
    chances = sigmoid(cloud.X @ descent.weights + descent.bias)
    assert descent.losses[-1] == pytest.approx(log_loss(cloud.training[1], chances[cloud.train]))
    accuracy = three_and_eight.test_accuracies[-1]
    assert accuracy == accuracy_score(cloud.test[1], chances[~cloud.train] >= 0.5)
    best = LogisticRegression(max_iter=500).fit(*cloud.training)
    assert accuracy == pytest.approx(best.score(*cloud.test), abs=0.02)


def test_no_test_image_is_trained_on(mnist, three_and_eight):
    cloud = three_and_eight.cloud
    seen, unseen = ({row.tobytes() for row in X} for X, _ in (cloud.training, cloud.test))
    assert not seen & unseen
    assert len(seen) + len(unseen) == np.isin(mnist.labels, (3, 8)).sum()
    assert cloud.train.mean() == pytest.approx(0.5, abs=0.03)


def test_ink_in_the_middle_suggests_a_one_and_not_a_zero(mnist):
    training = dimensions.train(dimensions.two_digits(mnist.images, mnist.labels, 0, 1))
    [beta] = marks(training, "weights", "beta")
    assert not beta.values.values[0].any()
    assert beta.values.values[-1, 14, 14] > 0 > beta.values.values[-1, 14, 7]
    [points] = marks(training, "space", "points")
    scores = points.sprites.reshape(-1, 784) / 255 @ training.descent.weights
    assert points.xy.values[-1, :, 0] == pytest.approx(scores + training.descent.bias)


def test_the_same_digit_twice_is_refused_and_can_be_changed():
    here = visit(dimension=784, first=8)
    assert "two different digits" in here.warnings
    assert here.set(first=3).animation
