"""Counting the mistakes of many lines at once."""

import numpy as np
from sklearn.linear_model import LogisticRegression

from mlviz.maths import clouds, line_trial


def test_each_line_of_a_stack_errs_where_scikit_learn_does():
    X, y = clouds.generate(clouds.Recipe(gap=1, size=60)).training
    thetas = np.random.default_rng(0).normal(size=(4, 5, 3))
    wrong = line_trial.mistakes(thetas, X, y)
    model = LogisticRegression().fit(X, y)
    for place in np.ndindex(4, 5):
        model.coef_, model.intercept_ = thetas[place][None, :2], thetas[place][2:]
        assert np.array_equal(wrong[place], model.predict(X) != y)


def test_each_class_gives_the_same_few_points_for_training():
    cloud = clouds.generate(clouds.Recipe(size=100, balance=0.3))
    few = line_trial.with_few_for_training(cloud, 10)
    assert np.bincount(few.training[1]).tolist() == [10, 10]
    assert np.bincount(few.test[1]).tolist() == [60, 20]
