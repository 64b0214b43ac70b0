import pytest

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
    ("query", "message"),
    [
        ({"size": 2, "k": 3}, "not 3"),
        ({"size": 0, "scene": "choose"}, "no points"),
        ({"size": 2, "scene": "shapes"}, "neighbours"),
    ],
)
def test_too_little_data_is_explained(query, message):
    assert message in Visit("clustering", **query).warnings


def test_clicks_add_centres_until_they_are_cleared():
    visit = Visit("clustering", start="clicked")
    assert "your first centre" in visit.texts("caption")
    visit.gesture("centre", [[1.234, -2]]).move(step=1).gesture("centre", [[3, 4]])
    assert visit.link == {"start": "clicked", "centres": "1.23,-2,3,4"}
    assert visit.click("Clear my centres").link == {"start": "clicked"}


def test_the_rings_outcome_stays_true_when_the_radius_moves():
    visit = Visit("clustering")
    outcome, opening = visit.experiment("A ring in a ring"), visit.number("dbscan")
    assert visit.move(radius=visit.animation.axes[0].value(0)).number("dbscan") < opening
    assert visit.view.outcome("A ring in a ring") == outcome
