"""What the tour and the questions on clustering claim."""

import numpy as np
import pytest
from sklearn.metrics import pairwise_distances_argmin

from mlviz.lessons.clustering import steps
from mlviz.maths import clustering, kmeans, separability
from tests.tours import is_met, solutions, visit_step

END = 1000


def step(title):
    return visit_step("clustering", title)


def cloud_and_run(visit):
    settings = visit.view.now.settings
    cloud = settings.data.cloud
    return cloud, kmeans.run(cloud.X, steps.first_centres(settings)[0])


def middles(cloud, labels):
    return np.array([cloud.X[labels == label].mean(axis=0) for label in np.unique(labels)])


def test_the_first_picture_has_three_clear_groups():
    cloud, _ = cloud_and_run(step("Points without labels"))
    assert np.nanargmax(clustering.choose_k(cloud.X).silhouettes) + 1 == 3
    assert np.abs(cloud.X.mean(axis=0)).max() < 0.5


def test_three_of_the_dots_start_as_centres_and_cut_one_cloud_in_two():
    visit = step("Join the nearest centre")
    cloud, run = cloud_and_run(visit)
    assert [centre in cloud.X.tolist() for centre in run.centres[0].tolist()] == [True] * 3
    assert np.array_equal(run.labels[0], pairwise_distances_argmin(cloud.X, run.centres[0]))
    largest_parts = [np.bincount(run.labels[0][cloud.y == c]).max() for c in range(3)]
    assert (largest_parts / np.bincount(cloud.y) < 0.9).sum() == 1
    assert visit.readouts(step=1)["story"].startswith("Assign")


def test_the_centres_move_to_their_means_and_leave_some_dots_behind():
    visit = step("Move each centre")
    cloud, run = cloud_and_run(visit)
    assert run.centres[1] == pytest.approx(middles(cloud, run.labels[0]))
    assert (run.labels[1] != run.labels[0]).any()
    assert visit.readouts(step=2)["story"].startswith("Update")


def test_the_inertia_falls_and_settles_above_zero():
    visit = step("Repeat the two moves")
    _, run = cloud_and_run(visit)
    assert run.settled and (np.diff(run.inertias) <= 0).all()
    assert 0 < visit.number("inertia", step=END) < visit.number("inertia") / 2


def test_two_centres_split_the_left_cloud_and_one_serves_two():
    visit = step("A bad start")
    cloud, run = cloud_and_run(visit)
    clouds = middles(cloud, cloud.y)
    for centres in run.centres[[0, -1]]:
        assert (pairwise_distances_argmin(centres, clouds) == clouds[:, 0].argmin()).sum() == 2
    assert np.bincount(pairwise_distances_argmin(clouds, run.centres[-1])).max() == 2
    assert run.settled and visit.number("inertia", step=END) > 2 * visit.number("best")


def test_the_elbow_is_at_five_and_further_centres_only_cut_clouds():
    visit = step("How many clusters?")
    falls = -np.diff([visit.number("inertia", clusters=k) for k in range(1, 11)])
    assert falls.min() > 0 and falls[:4].min() > 10 * falls[4:].max()
    cloud = visit.view.now.settings.data.cloud
    for run in clustering.choose_k(cloud.X).runs[4:]:
        labels = run.labels[-1]
        in_the_main_cloud = [np.bincount(cloud.y[labels == c]).max() for c in np.unique(labels)]
        assert sum(in_the_main_cloud) > 0.98 * len(labels)


def test_only_five_clusters_reach_the_silhouette():
    visit = step("Do the clusters stand apart?")
    assert list(solutions(visit)) == [{"clusters": 5}]
    assert clustering.choose_k(visit.view.now.settings.data.cloud.X).sampled == 400


def test_k_means_cuts_across_both_moons():
    cloud, run = cloud_and_run(step("Clusters that are not round"))
    assert run.centres.shape[1] == 2 and not separability.separable(cloud.X, cloud.y)
    assert all(0.1 < run.labels[-1][cloud.y == moon].mean() < 0.9 for moon in (0, 1))


def test_dbscan_meets_the_goal_with_the_moons_and_then_jumps_the_gap():
    visit = step("Follow the neighbours")
    radii = [found["radius"] for found in solutions(visit)]
    assert len(radii) >= 5 and visit.number("found", radius=END) == 1
    visit.set(reveal=True)
    assert min(visit.number("dbscan", radius=radius) for radius in radii) > 0.95


def test_a_finished_run_has_each_centre_at_the_mean_of_its_nearest_points():
    visit = step("When k-means stops")
    cloud, run = cloud_and_run(visit)
    nearest = pairwise_distances_argmin(cloud.X, run.centres[-1])
    assert run.centres[-1] == pytest.approx(middles(cloud, nearest))
    assert "finished" in visit.readouts()["story"]


@pytest.mark.parametrize(
    ("click", "helps"), [((3, 1.5), True), ((0, 3.5), True), ((-2.5, -3), False)]
)
def test_the_fifth_centre_helps_most_in_a_cloud_that_has_none(click, helps):
    visit = step("Place the last centre")
    assert not is_met(visit, step=END)
    assert is_met(visit.gesture("centre", [click]), step=END) == helps


def test_ten_clusters_have_less_inertia_than_five():
    visit = step("Ten clusters or five?")
    assert visit.number("inertia") < visit.number("inertia", clusters=5)
