"""scikit-learn's Newton solver for two classes, without the checks that it makes at every step.

It takes the same steps and stops by the same rule. That matters where the classes can be
separated, since the weights then depend on when the solver stops.
"""

import numpy as np
from scipy.linalg.lapack import dposv
from scipy.special import expit
from sklearn.linear_model import LogisticRegression

from mlviz.maths._newton import point_losses

_ARMIJO, _SHARES = 2.0**-11, 0.5 ** np.arange(21)


def fit_logistic(X: np.ndarray, y: np.ndarray, C: float) -> LogisticRegression:
    model = LogisticRegression(C=C, solver="newton-cholesky")
    theta = _solve(X, y.astype(float), C, model.tol, model.max_iter)
    if theta is None:
        return model.fit(X, y)  # which has another solver to turn to
    model.coef_, model.intercept_ = theta[None, :-1], theta[-1:]
    model.classes_, model.n_features_in_ = np.arange(2), X.shape[1]
    return model


def _solve(X: np.ndarray, y: np.ndarray, C: float, tol: float, steps: int) -> np.ndarray | None:
    """The weights and then the bias. The objective is the sum, not the mean, over the points."""
    columns = np.vstack([X.T, np.ones(len(y))])
    penalty = np.append(np.full(X.shape[1], 1 / C), 0)
    ridge, theta, p = np.diag(penalty), np.zeros(len(penalty)), np.full(len(y), 0.5)
    loss, gradient = len(y) * np.log(2), columns @ (p - y)
    for _ in range(steps):
        weighted = columns * np.sqrt(p * (1 - p))
        _, step, failed = dposv(weighted @ weighted.T + ridge, gradient)
        if failed:
            return None
        promised = gradient @ step
        for share in _SHARES:
            tried = theta - share * step
            z = tried @ columns
            lower = point_losses(y, z).sum() + penalty @ tried**2 / 2
            if lower <= loss - _ARMIJO * share * promised:
                break
        else:
            return None
        theta, loss, p = tried, lower, expit(z)
        gradient = columns @ (p - y) + penalty * theta
        if max(np.abs(gradient).max(), promised / 2) <= tol * len(y):
            return theta
    return None
