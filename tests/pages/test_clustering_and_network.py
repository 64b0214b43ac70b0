import pytest

from mlviz.figures.animation import _leaves
from mlviz.maths import clouds, network
from tests.visit import Visit


def test_a_bad_start_ends_in_a_local_minimum():
    visit = Visit("clustering")
    visit.experiment("A bad start")
    assert visit.number("inertia", step=1000) > 2 * visit.number("best")
    assert "local minimum" in visit.readouts(step=1000)["story"]


def test_inertia_keeps_falling_while_the_silhouette_peaks():
    visit = Visit("clustering")
    visit.experiment("More is always better?")
    assert min(range(1, 11), key=lambda k: visit.number("inertia", clusters=k)) == 10
    assert max(range(2, 11), key=lambda k: visit.number("silhouette", clusters=k)) == 5


@pytest.mark.parametrize("shape", ["moons", "circles"])
def test_only_methods_that_follow_links_find_curved_clusters(shape):
    visit = Visit("clustering", scene="shapes", shape=shape, spread=0.5)
    assert "kmeans" not in visit.readouts()
    visit.set(reveal=True)
    assert max(visit.number("kmeans"), visit.number("mixture")) < 0.75
    assert min(visit.number("dbscan"), visit.number("spectral")) > 0.95


def test_the_students_cloud_follows_them_to_clustering_and_into_its_link():
    assert "points" not in Visit("clustering").link
    visit = Visit("point_clouds", shape="xor").go("clustering")
    assert visit.link == {"points": "current", "shape": "xor"}
    assert Visit("clustering", **visit.link).readouts() == visit.readouts()


@pytest.mark.parametrize(
    ("slug", "query", "message"),
    [
        ("clustering", {"size": 2, "k": 3}, "not 3"),
        ("clustering", {"size": 0, "scene": "choose"}, "no points"),
        ("clustering", {"size": 2, "scene": "shapes"}, "neighbours"),
        ("neural_network", {"balance": 0}, "one class"),
        ("neural_network", {"size": 2, "stop": True}, "at least 5"),
    ],
)
def test_too_little_data_is_explained(slug, query, message):
    assert message in Visit(slug, **query).warnings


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
    assert 30 < stop < 500 and f"back to step {stop:.0f}" in visit.readouts()["remark"]
    stopped = visit.number("accuracy", step=2000)
    assert visit.set(stop=False).number("accuracy", step=2000) < stopped - 0.03
    straight_line = visit.set(layers=0).number("accuracy", step=2000)
    assert straight_line < stopped - 0.03


def test_the_loss_curves_go_on_past_the_stop_to_show_why_it_came():
    visit = Visit("neural_network")
    visit.experiment("Knowing when to stop")
    stop = visit.animation.axes[0].value(-1)
    (losses,) = (v for v in _leaves(visit.animation.view) if getattr(v, "title", "") == "Loss")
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
