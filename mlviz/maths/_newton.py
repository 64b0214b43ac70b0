"""Minimises the log loss for a whole stack of data sets at once, so that a live axis is cheap."""

import numpy as np
from scipy.special import expit

_MOST_STEPS = 100
_MOST_HALVINGS = 30
_CLOSE_ENOUGH = 1e-11  # the loss that a further step would still gain


def point_losses(y: np.ndarray, z: np.ndarray) -> np.ndarray:
    """log(1 + e^−margin), in a form that neither overflows nor rounds small losses to zero."""
    margin = (2.0 * y - 1) * z
    return np.log1p(np.exp(-np.abs(margin))) - np.minimum(margin, 0)


def minimise(stack: np.ndarray, y: np.ndarray, l2: float) -> np.ndarray:
    """One θ for each (rows, features) table of `stack`."""
    # Standard units keep the Hessian well conditioned; the penalty is rescaled to match.
    centre = stack.mean(axis=1, keepdims=True)
    varies = np.ptp(stack, axis=1, keepdims=True) > 0
    scale = np.where(varies, np.sqrt(stack.var(axis=1, keepdims=True) + l2), 1.0)
    ones = np.ones((*stack.shape[:2], 1))
    design = np.concatenate([(stack - centre) / scale * varies, ones], axis=2)
    penalty = np.concatenate([l2 / scale[:, 0] ** 2, np.zeros((len(stack), 1))], axis=1)

    columns = np.ascontiguousarray(design.mT)
    theta = np.zeros_like(penalty)
    active = np.arange(len(stack))
    for _ in range(_MOST_STEPS):
        theta[active], gain = _step(columns[active], y, penalty[active], theta[active])
        active = active[gain > _CLOSE_ENOUGH]
        if len(active) == 0:
            break
    weights = theta[:, :-1] / scale[:, 0]
    return np.column_stack([weights, theta[:, -1] - (weights * centre[:, 0]).sum(axis=1)])


def _step(
    columns: np.ndarray, y: np.ndarray, penalty: np.ndarray, theta: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    def logits(theta: np.ndarray) -> np.ndarray:
        return (theta[:, None] @ columns)[:, 0]

    def objective(theta: np.ndarray, z: np.ndarray) -> np.ndarray:
        return point_losses(y, z).mean(axis=1) + (penalty * theta**2).sum(axis=1) / 2

    z = logits(theta)
    p = expit(z)
    gradient = np.matvec(columns, (p - y) / len(y)) + penalty * theta
    hessian = (columns * (p * (1 - p) / len(y))[:, None]) @ columns.mT
    hessian += penalty[:, None] * np.eye(theta.shape[1])
    # The pseudo-inverse lets collinear columns share their weight.
    curvatures, axes = np.linalg.eigh(hessian)
    curvatures[np.abs(curvatures) <= 1e-13 * curvatures[:, -1:]] = np.inf
    step = np.matvec(axes, np.vecmat(gradient, axes) / curvatures)
    gain = (step * gradient).sum(axis=1) / 2

    before = objective(theta, z)
    for _ in range(_MOST_HALVINGS):
        overshot = objective(theta - step, logits(theta - step)) > before + _CLOSE_ENOUGH
        if not overshot.any():
            break
        step[overshot] /= 2
    return theta - step, gain
