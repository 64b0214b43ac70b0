import numpy as np
import pytest
from scipy.optimize import approx_fprime
from scipy.special import logsumexp, softmax
from scipy.stats import multivariate_normal
from sklearn.neighbors import NearestNeighbors

from mlviz.errors import InputError
from mlviz.maths import clouds, diffusion, network, plane_denoiser

POINTS = np.random.default_rng(0).normal(size=(12, 2))
PLACES = np.random.default_rng(1).normal(size=(6, 2))
TIMES = [0.02, 0.2, 0.6, 1.0]


def log_bells(place, time):
    kept, added = diffusion.mixture(time)
    return multivariate_normal(place, added**2).logpdf(kept * POINTS)


def test_noise_replaces_the_data_and_keeps_its_spread():
    data, noise = np.random.default_rng(0).normal(size=(2, 20_000))
    assert diffusion.add_noise(data, noise, 0) == pytest.approx(data)
    assert diffusion.add_noise(data, noise, 1) == pytest.approx(noise)
    assert diffusion.add_noise(data, noise, 0.4).std() == pytest.approx(1, abs=0.02)


@pytest.mark.parametrize("time", TIMES)
def test_the_votes_are_bayes_rule(time):
    expected = [softmax(log_bells(place, time)) for place in PLACES]
    assert diffusion.votes(POINTS, PLACES, time) == pytest.approx(np.array(expected), abs=1e-9)


@pytest.mark.parametrize("time", TIMES)
def test_the_arrows_are_the_numerical_gradient_of_the_log_density(time):
    slopes = [approx_fprime(x, lambda x: logsumexp(log_bells(x, time)), 1e-7) for x in PLACES]
    arrows = diffusion.arrows(diffusion.exact_denoiser(POINTS), PLACES, time)
    assert arrows == pytest.approx(diffusion.mixture(time)[1] ** 2 * np.array(slopes), abs=1e-4)


def test_the_shade_is_the_density_with_rows_going_up():
    across = np.linspace(-2, 2, 5)
    expected = [[np.exp(log_bells([x, y], 0.3)).mean() for x in across] for y in across]
    assert diffusion.density(POINTS, across, 0.3) == pytest.approx(np.array(expected))


def test_a_far_place_with_almost_no_noise_still_gets_its_nearest_point():
    guess = diffusion.exact_denoiser(POINTS)(np.array([[50.0, 0.0]], np.float32), 1e-4)
    assert guess[0] == pytest.approx(POINTS[np.linalg.norm(POINTS - [50, 0], axis=1).argmin()])


def test_a_step_goes_along_the_arrow_and_then_undoes_some_shrinking():
    exact = diffusion.exact_denoiser(POINTS)
    (a, s), (a_then, s_then) = diffusion.mixture(0.5), diffusion.mixture(0.4)
    moved = PLACES + (1 - a * s_then / (a_then * s)) * diffusion.arrows(exact, PLACES, 0.5)
    walk = diffusion.walk_back(exact, PLACES, [0.5, 0.4])
    assert walk.places[1] == pytest.approx(a_then / a * moved)


@pytest.mark.parametrize("rng", [None, np.random.default_rng(0)], ids=["deterministic", "random"])
def test_both_samplers_give_a_bell_curve_back(rng):
    """For Gaussian data the best denoiser is a linear regression, known in closed form."""
    mean, spread = 2.0, 0.5

    def best(places, time):
        kept, added = diffusion.mixture(time)
        return mean + kept * spread**2 / ((kept * spread) ** 2 + added**2) * (places - kept * mean)

    start = diffusion.pure_noise((5000, 1), seed=3)
    ends = diffusion.walk_back(best, start, diffusion.countdown(300), rng).places[-1]
    assert (ends.mean(), ends.std()) == pytest.approx((mean, spread), abs=0.025)


@pytest.mark.parametrize("rng", [None, np.random.default_rng(0)], ids=["deterministic", "random"])
def test_the_exact_arrows_give_each_point_back_about_equally_often(rng):
    exact, start = diffusion.exact_denoiser(POINTS), diffusion.pure_noise((3000, 2), seed=3)
    ends = diffusion.walk_back(exact, start, diffusion.countdown(60), rng).places[-1]
    assert diffusion.copies(ends, POINTS).all()
    assert not diffusion.copies(ends + 0.01, POINTS).any()
    nearest = NearestNeighbors(n_neighbors=1).fit(POINTS).kneighbors(ends)[1].ravel()
    assert np.bincount(nearest) / len(ends) == pytest.approx(1 / len(POINTS), abs=0.025)


def test_like_neighbours():
    labels = np.arange(len(POINTS)) % 3
    nearest = NearestNeighbors(n_neighbors=1).fit(POINTS).kneighbors()[1].ravel()
    assert diffusion.like_neighbours(POINTS, labels) == np.mean(labels[nearest] == labels)
    assert diffusion.like_neighbours(np.zeros((2, 2)), np.array([0, 1])) == 0
    assert np.isnan(diffusion.like_neighbours(POINTS[:1], labels[:1]))


def test_a_centred_cloud_keeps_its_shape_in_any_units():
    cloud = clouds.generate(clouds.Recipe("moons"))
    usual = plane_denoiser.centred(cloud).X
    huge = plane_denoiser.centred(clouds.Cloud(1e6 * cloud.X + 1e12, cloud.y, cloud.train)).X
    assert huge == pytest.approx(usual, abs=1e-4)
    assert (*usual.mean(axis=0), usual.std()) == pytest.approx((0, 0, 1), abs=1e-5)
    assert np.ptp(usual, axis=0) / np.ptp(cloud.X, axis=0) == pytest.approx(
        np.ptp(usual[:, 0]) / np.ptp(cloud.X[:, 0])
    )
    with pytest.raises(InputError, match="no training points"):
        plane_denoiser.centred(clouds.generate(clouds.Recipe(size=0)))


def test_the_squared_errors_gradient_through_a_network():
    sizes, loss = (2, 5, 2), plane_denoiser.squared_error
    theta = network.flatten(network.initial(sizes, seed=0))

    def value(theta):
        outputs = network.forward(network.unflatten(theta, sizes), "tanh", PLACES)[-1]
        return loss(outputs, POINTS[:6])[0]

    slopes = network.backward(network.unflatten(theta, sizes), "tanh", PLACES, POINTS[:6], loss)
    assert network.flatten(slopes) == pytest.approx(approx_fprime(theta, value), abs=1e-5)


def test_a_network_learns_nearly_the_exact_guesses():
    points = plane_denoiser.examples(
        plane_denoiser.centred(clouds.generate(clouds.Recipe("moons", spread=0.5))), 200
    )
    noisy = diffusion.add_noise(points, diffusion.pure_noise(points.shape, seed=5), 0.3)
    exact = diffusion.exact_denoiser(points)(noisy, 0.3)
    before, after = (
        np.linalg.norm(plane_denoiser.learn(points, steps)(noisy, 0.3) - exact, axis=1).mean()
        for steps in (1, 1000)
    )
    assert after < 0.1 and after < before / 3
