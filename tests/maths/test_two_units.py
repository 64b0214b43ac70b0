import numpy as np
import pytest
from scipy.special import expit
from sklearn.neural_network import MLPClassifier

from mlviz.maths import two_units


def oracle(threshold):
    model = MLPClassifier((2,), activation="tanh").partial_fit(np.eye(2), [0, 1], classes=[0, 1])
    model.coefs_ = [two_units.WEIGHTS, np.ones((2, 1))]
    model.intercepts_ = [two_units.BIASES, np.array([-threshold])]
    return model


@pytest.mark.parametrize("threshold", [0.05, 0.7, 1.9])
def test_the_network_and_its_boundary_are_scikit_learns(threshold):
    X, model, thresholds = two_units.wedge().X, oracle(threshold), np.array([threshold])
    chances = expit(two_units.outputs(X).sum(axis=1) - threshold)
    assert model.predict_proba(X)[:, 1] == pytest.approx(chances)
    assert (two_units.predict(X, thresholds)[0] == model.predict(X)).all()
    assert model.predict_proba(two_units.boundaries(thresholds)[0]) == pytest.approx(0.5)
