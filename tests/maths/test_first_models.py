import itertools

import numpy as np
import pytest
from sklearn.metrics import mean_absolute_error
from sklearn.neighbors import NearestCentroid

from mlviz.lessons.learning import iris
from mlviz.maths import first_models


def test_training_on_more_flowers_agrees_with_scikit_learn():
    flowers = iris.flowers("sepal")
    (X, y), (new, truth) = flowers.training, flowers.test
    trials = first_models.train_on_more(flowers, np.array([10, 75]))
    for count, centres, wrong in zip((10, 75), trials.centres, trials.wrong, strict=True):
        oracle = NearestCentroid().fit(X[:count], y[:count])
        assert centres == pytest.approx(oracle.centroids_)
        assert wrong.tolist() == (oracle.predict(new) != truth).tolist()


def test_training_in_each_space_agrees_with_scikit_learn():
    flowers = iris.flowers("petal")
    spaces = np.array([flowers.X, iris.flowers("sepal").X])
    for X, wrong in zip(spaces, first_models.train_in_each(spaces, flowers).wrong, strict=True):
        oracle = NearestCentroid().fit(X[flowers.train], flowers.training[1])
        assert wrong.tolist() == (oracle.predict(X[~flowers.train]) != flowers.test[1]).tolist()


def test_a_tilt_with_the_best_slope_is_the_least_squares_line():
    x, y = iris.flowers("petal").X.T
    slope, intercept = np.polyfit(x, y, 1)
    tilts = first_models.tilt(x, y, np.array([slope]))
    assert tilts.intercepts[0] == pytest.approx(intercept)
    assert tilts.errors[0] == pytest.approx(mean_absolute_error(y, slope * x + intercept))


def test_groups_are_paired_with_classes_in_the_best_of_all_ways():
    groups, y = np.random.default_rng(0).integers(3, size=(2, 40))
    pairings = map(np.array, itertools.permutations(range(3)))
    assert first_models.matched(groups, y) == max((each[groups] == y).sum() for each in pairings)
