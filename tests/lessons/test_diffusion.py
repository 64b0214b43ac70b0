"""The lab on diffusion, and what its tour, questions and experiments claim."""

import numpy as np
import pytest
from sklearn.metrics import pairwise_distances_argmin_min

from mlviz.lessons.diffusion import bundled, digits, plane
from mlviz.maths import clouds, diffusion, digit_denoiser, plane_denoiser
from tests.own_data import OWN_DATA, assert_snippet_reproduces
from tests.tours import is_met, solutions, visit_step
from tests.visit import Visit, scenes

END = 1000
IN_THE_PLANE = ["noise", "arrows", "sampling", "learning"]


def step(title):
    return visit_step("diffusion", title)


def points_of(visit, most=plane.MOST_POINTS):
    settings = visit.view.now.settings
    cloud = plane_denoiser.centred(settings.data.cloud)
    return plane_denoiser.examples(cloud, getattr(settings, "known", most))


def ends(denoiser, steps, rng=None):
    start = diffusion.pure_noise((plane.PARTICLES, 2), seed=1)
    return diffusion.walk_back(denoiser, start, diffusion.countdown(steps), rng).places[-1]


def threes(guidance):
    return digit_denoiser.generate(bundled.parameters(), 3, range(digits.SEEDS), guidance)


def average_ink(digit=None):
    training = bundled.training()
    images = np.concatenate(list(training.batches()))
    return images[slice(None) if digit is None else training.labels == digit].mean(axis=0)


def test_every_scene_is_light_enough_to_send():
    for visit in scenes("diffusion"):
        assert sum(len(parcel.content) for parcel in visit.animation.parcels) < 300_000


@pytest.mark.slow
@pytest.mark.parametrize("scene", IN_THE_PLANE)
@pytest.mark.parametrize("data", OWN_DATA)
def test_the_students_own_data(scene, data):
    assert_snippet_reproduces(Visit("diffusion", scene=scene, **OWN_DATA[data]))


@pytest.mark.parametrize("scene", IN_THE_PLANE)
def test_an_empty_cloud_gets_a_message_and_a_lone_point_a_picture(scene):
    assert "no training points" in Visit("diffusion", scene=scene, size=0).warnings
    assert Visit("diffusion", scene=scene, size=2, balance=0).animation


def test_a_shape_drawn_on_the_empty_plane_comes_back_and_is_kept():
    visit = Visit("diffusion").follow("Draw your own shape")
    visit.gesture("add_0", [(-3, 0), (0, 2), (3, 0)]).go("diffusion")
    drawn = visit.view.now.settings.data.cloud.X
    assert np.abs(drawn[:, 1] + np.abs(drawn[:, 0]) * 2 / 3 - 2).max() < 0.02
    visit.follow("Draw your own shape").go("diffusion")
    assert np.array_equal(visit.view.now.settings.data.cloud.X, drawn)


def test_a_noisy_point_dragged_onto_a_training_point_gives_it_the_vote():
    visit = Visit("diffusion", scene="arrows", known=3, level=0.02)
    visit.gesture("place", [points_of(visit)[0]])
    assert visit.view.now.settings.place == pytest.approx(points_of(visit)[0], abs=0.006)
    assert visit.number("largest") == 1 and visit.readouts(level=1)["largest"] == "33.3%"


def test_the_first_digit_is_a_three_that_is_in_no_training_image():
    visit = step("A picture out of noise")
    assert visit.readouts(stage=END)["reading"] == "3"
    assert visit.number("distance", stage=END) > 3
    assert step("Guess, step, and guess again").animation.parcels == visit.animation.parcels


def test_the_cloud_dissolves_until_its_colours_are_mixed():
    visit = step("First, destroy the data")
    assert visit.number("alike") > 0.98
    assert visit.number("alike", time=1) == pytest.approx(0.5, abs=0.05)
    assert visit.readouts(time=1)["formula"] == "noisy point = 0.00 × point + 1.00 × noise"


def test_one_of_ten_points_wins_the_vote_only_with_less_noise():
    visit = step("Where did this point come from?")
    assert len(points_of(visit)) == 10 and visit.number("largest") < 0.6
    assert max(position["level"] for position in solutions(visit)) < 0.6


def test_in_pure_noise_every_arrow_ends_at_the_centre():
    points, feet = points_of(step("An arrow at every place")), diffusion.pure_noise((50, 2), 0)
    assert len(points) == 200
    assert diffusion.votes(points, feet, 1) == pytest.approx(1 / 200)
    assert diffusion.arrows(diffusion.exact_denoiser(points), feet, 1) == pytest.approx(-feet)


def test_the_particles_land_only_in_the_last_steps():
    assert min(position["progress"] for position in solutions(step("Follow the arrows"))) >= 90


def test_the_network_makes_new_points_that_fit_the_shape():
    visit = step("Copies, or something new?")
    assert visit.number("exact_landed", way=END) > 0.99
    assert visit.number("learned_landed", way=END) < 0.1
    points, cloud = points_of(visit), visit.view.now.settings.data.cloud
    made = ends(plane_denoiser.learn(points, 1000), plane.USUAL_STEPS, np.random.default_rng(2))
    unseen = clouds.generate(clouds.Recipe("moons", spread=0.5, seed=9)).X
    unseen = (unseen - cloud.X.mean(axis=0)) / (cloud.X - cloud.X.mean(axis=0)).std()
    near = pairwise_distances_argmin_min(made, unseen)[1] < 0.1
    by_chance = pairwise_distances_argmin_min(diffusion.pure_noise((2000, 2), 1), unseen)[1] < 0.1
    assert len(points) == 50 and near.mean() > 0.9 and by_chance.mean() < 0.6


def test_with_only_noise_left_the_guess_is_the_average_digit():
    visit = step("A digit is a point too")
    assert visit.readouts()["reading"] == "3"
    assert visit.number("error") < visit.number("damage") / 3
    image = bundled.examples()[3, visit.view.now.settings.example - 1]
    guess = digit_denoiser.practise(bundled.parameters(), image, np.ones(1), seed=2).guesses[0]
    assert np.linalg.norm(guess - average_ink()) / 255 < 1 < visit.number("error", moment=1) / 5


def test_the_first_guess_is_a_bolder_average_three_and_then_sharpens():
    guesses = digit_denoiser.as_images(threes(digit_denoiser.GUIDANCE).guesses[:, 0])
    assert np.corrcoef(guesses[0].ravel(), average_ink(3).ravel())[0, 1] > 0.9
    grey = ((guesses > 50) & (guesses < 205)).mean(axis=(1, 2))
    assert grey[-1] < grey[0] / 2


def test_without_guidance_the_label_does_nothing():
    visit = step("Ask more firmly")
    assert int(visit.readouts()["agreed"].split()[0]) < digits.SEEDS / 3
    other = Visit("diffusion", scene="digits", guidance=0, digit=8, stage=20)
    assert other.readouts()["variety"] == visit.readouts()["variety"]
    assert is_met(visit.set(guidance=2.0)) and visit.number("variety") < other.number("variety")


def test_one_step_lands_every_particle_on_the_average():
    points = points_of(step("One giant step"))
    assert np.abs(ends(diffusion.exact_denoiser(points), 1) - points.mean(axis=0)).max() < 1e-4


def test_with_enough_steps_both_ways_land():
    visit = step("Enough steps").set(steps=20)
    assert min(visit.number("steady_landed"), visit.number("shaken_landed")) > 0.9


def test_the_perfect_denoiser_copies():
    assert step("A perfect denoiser").number("exact_landed", way=END) > 0.99


def test_three_steps_fall_short_of_the_outer_ring():
    visit = Visit("diffusion")
    visit.experiment("Too few steps")
    points = points_of(visit)
    radii = np.linalg.norm(points, axis=1)
    ring = np.percentile(radii[radii > np.median(radii)], 10)
    reached = np.linalg.norm(ends(diffusion.exact_denoiser(points), 3), axis=1) > ring
    assert reached.mean() < 0.15 and visit.number("steady_landed", progress=END) < 0.1


def test_a_network_copies_three_points():
    visit = Visit("diffusion")
    visit.experiment("A network can copy too")
    assert visit.number("learned_landed", way=END) > 0.5


def test_too_much_guidance_gives_thick_digits_unlike_real_ones():
    usual, forced = (digit_denoiser.as_images(threes(g).places[-1]) for g in (2, 8))
    gaps = [
        digit_denoiser.nearest(i, bundled.training().batches()).distances for i in (usual, forced)
    ]
    assert forced.mean() > 1.1 * usual.mean() and gaps[1].mean() > 1.1 * gaps[0].mean()
