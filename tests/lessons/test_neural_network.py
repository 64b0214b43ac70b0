import json

import pytest

from mlviz.figures.animation import leaves
from mlviz.maths import clouds, network
from tests.visit import Visit


@pytest.mark.parametrize(
    ("query", "message"), [({"balance": 0}, "one class"), ({"size": 2, "stop": True}, "at least 5")]
)
def test_too_little_data_is_explained(query, message):
    assert message in Visit("neural_network", **query).warnings


def test_the_network_needs_its_bend_and_solves_the_spirals():
    visit = Visit("neural_network")
    assert visit.number("accuracy", step=200) > 0.95
    visit.experiment("No bend")
    assert visit.number("accuracy", step=200) < 0.65
    assert visit.click("Solve the spirals").number("accuracy", step=1000) >= 0.95


def test_stopping_beats_training_on():
    visit = Visit("neural_network")
    visit.experiment("Knowing when to stop")
    stop = visit.animation.axes[0].value(-1)
    assert 30 < stop < 500 and f"back to step {stop:.0f}" in visit.readouts(step=stop)["remark"]
    assert "back to step" not in visit.readouts()["remark"]
    stopped = visit.number("accuracy", step=2000)
    assert visit.set(stop=False).number("accuracy", step=2000) < stopped - 0.03
    straight_line = visit.set(layers=0).number("accuracy", step=2000)
    assert straight_line < stopped - 0.03


def test_the_loss_curves_go_on_past_the_stop_to_show_why_it_came():
    visit = Visit("neural_network")
    visit.experiment("Knowing when to stop")
    stop = visit.animation.axes[0].value(-1)
    (losses,) = (v for v in leaves(visit.animation.view) if getattr(v, "title", "") == "Loss")
    assert losses.x[1] == stop + network.PATIENCE

    cloud = clouds.generate(clouds.Recipe("moons", size=300, noise=0.05))
    training = network.train(cloud, (8, 8, 8), steps=2000, stop_early=True)
    assert training.steps[-1] == stop
    kept, last = training.networks[-1], training.discarded[stop + network.PATIENCE]

    def growth(rows):
        before, after = (
            network.loss(n, "tanh", cloud.X[rows], cloud.y[rows]) for n in (kept, last)
        )
        return after / before

    assert growth(training.validation) > 1.5 and growth(training.fitted) < 0.9


def test_a_diverging_network_says_so():
    visit = Visit("neural_network", activation="linear", optimizer="momentum", rate=10)
    assert "blew up" in visit.readouts()["remark"]


def test_the_spirals_button_works_while_there_is_no_picture():
    visit = Visit("neural_network", balance=0).click("Solve the spirals")
    assert visit.link["shape"] == "spirals" and visit.animation


def test_the_exports_hold_the_network_in_view():
    visit = Visit("neural_network", layers=1, width=3, activation="relu", steps=1)
    exported = json.loads(visit.download("Weights, as JSON"))
    assert exported["activation"] == "relu"
    assert [len(layer["biases"]) for layer in exported["layers"]] == [3, 2]
    assert "def predict" in visit.download("Code, in NumPy")
