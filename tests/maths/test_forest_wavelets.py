import numpy as np
import pytest
from sklearn.datasets import load_iris, make_gaussian_quantiles

from mlviz.errors import InputError
from mlviz.maths import clouds
from mlviz.maths.forest_wavelets import decompose, smoothness, sparsity

MOONS = clouds.generate(clouds.Recipe("moons", noise=0.05))


def alpha(X, y):
    return smoothness(decompose(X, y), X, y).alpha


@pytest.mark.parametrize(("X", "y"), [MOONS.training, load_iris(return_X_y=True)])
@pytest.mark.parametrize(("trees", "depth"), [(1, 1), (5, 15), (8, 4)])
def test_all_terms_together_are_the_forest(X, y, trees, depth):
    wavelets = decompose(X, y, trees, depth)
    anywhere = np.random.default_rng(0).uniform(-8, 8, (300, X.shape[1]))
    for points in (X, anywhere):
        expected = wavelets.forest.predict(wavelets.scaler.transform(points))
        np.testing.assert_allclose(wavelets.predict(points), expected, atol=1e-12)


def test_boxes_counts_and_norms_describe_the_same_sum():
    X, y = MOONS.training
    wavelets = decompose(X, y)
    boxes = wavelets.boxes()
    inside = np.all((X[:, None] > boxes[:, 0]) & (X[:, None] <= boxes[:, 1]), axis=2)
    np.testing.assert_array_equal(inside.sum(axis=0), wavelets.counts)
    squares = inside.mean(axis=0) * (wavelets.differences**2).sum(axis=1)
    np.testing.assert_allclose(wavelets.norms**2, squares)
    assert np.all(np.diff(wavelets.norms) <= 0)
    by_hand = inside[:, :40] @ wavelets.differences[:40] / 5
    np.testing.assert_allclose(wavelets.predict(X, 40), by_hand, atol=1e-12)
    error = np.sqrt(np.mean(np.sum((by_hand - np.eye(2)[y]) ** 2, axis=1)))
    assert wavelets.errors(X, y, [0, 40]) == pytest.approx([1, error])


def test_alpha_matches_the_trial_values_at_ten_thousand_points():
    X, y = make_gaussian_quantiles(n_samples=10_000, n_classes=2, random_state=0)
    assert alpha(X, y) == pytest.approx(0.58, abs=0.06)
    assert alpha(X, np.random.default_rng(0).permutation(y)) == pytest.approx(0.02, abs=0.01)


def test_alpha_is_fitted_over_two_twelve_and_so_on():
    X, y = MOONS.training
    shuffled = np.random.default_rng(0).permutation(y)
    assert smoothness(decompose(X, shuffled), X, shuffled).terms.tolist() == [*range(2, 1000, 10)]
    small = decompose(X, y, depth=3)
    assert len(small) <= smoothness(small, X, y).terms[-1] < len(small) + 10


def test_alpha_ignores_units_and_the_names_of_classes():
    X, y = MOONS.training
    assert alpha(X * [1024, 1 / 64], np.array(["no", "yes"])[y]) == pytest.approx(alpha(X, y))


def test_a_forest_that_is_exact_has_infinite_alpha():
    y = np.repeat([0, 1], 20)
    assert alpha(y[:, None], y) == np.inf


def test_sparsity_follows_its_formula_and_falls_with_tau():
    wavelets = decompose(*MOONS.training)
    assert sparsity(wavelets, 1) == pytest.approx(wavelets.norms.sum() / 5)
    assert sparsity(wavelets, 2) == pytest.approx(np.linalg.norm(wavelets.norms) / 5)
    assert np.all(np.diff(sparsity(wavelets, np.linspace(0.3, 2, 9))) < 0)


@pytest.mark.parametrize(
    "call",
    [
        lambda: decompose(np.eye(3), [1, 1, 1]),
        lambda: decompose(np.eye(3), [0, 1]),
        lambda: decompose([[np.nan], [1]], [0, 1]),
        lambda: decompose(np.empty((0, 2)), []),
        lambda: sparsity(decompose(np.eye(2), [0, 1]), 0),
        lambda: decompose(np.eye(2), [0, 1]).predict(np.eye(2), -1),
    ],
)
def test_bad_input_is_refused(call):
    with pytest.raises(InputError):
        call()
