"""Gaussian bumps exp(−γ‖x − y‖²), for many points and many γ."""

from collections.abc import Sequence
from typing import Any

import numpy as np

_BLOCK = 400  # queries at a time, so that their bumps stay in the processor's cache
_LEAST_POWER = -50  # keeps clear of slow subnormal numbers
_LEAST_IN_A_LINE = 16


def squared_distances(X: np.ndarray, others: np.ndarray) -> np.ndarray:
    """‖x‖² − 2x·y + ‖y‖² as one matrix product."""
    left = np.column_stack([(X**2).sum(axis=1), -2 * X, np.ones(len(X))])
    right = np.column_stack([np.ones(len(others)), others, (others**2).sum(axis=1)])
    with np.errstate(over="ignore"):
        squares = (left @ right.T).astype(np.float32)
    return squares.clip(0, 1e30, out=squares)


def fill_kernel(kernel: np.ndarray, squares: np.ndarray, gamma: float) -> np.ndarray:
    for start in range(0, len(squares), _BLOCK // 4):
        block = slice(start, start + _BLOCK // 4)
        kernel[block] = _bumps(squares[block], gamma)
    return kernel


def sum_bumps(
    X: np.ndarray, gammas: Sequence[float], models: Sequence[Any], queries: np.ndarray
) -> np.ndarray:
    """(models, queries): the decision function of each SVC, which was fitted to X's kernel."""
    sums, on_grid = np.empty((len(gammas), len(queries))), _on_grid(queries)
    scattered = np.flatnonzero(~on_grid)
    for start in range(0, len(scattered), _BLOCK):
        block = scattered[start : start + _BLOCK]
        squares = squared_distances(X, queries[block])
        for row, gamma, model in zip(sums, gammas, models, strict=True):
            weights = model.dual_coef_[0].astype(np.float32)
            row[block] = weights @ _bumps(squares[model.support_], gamma)
    if on_grid.any():
        # A bump is one bump across times one upwards, so a grid needs only its lines' bumps.
        (xs, i), (ys, j) = (np.unique(line, return_inverse=True) for line in queries[on_grid].T)
        across, up = (X[:, :1] - xs) ** 2, (X[:, 1:] - ys) ** 2
        for row, gamma, model in zip(sums, gammas, models, strict=True):
            weighted = model.dual_coef_.T * _bumps(across[model.support_], gamma)
            row[on_grid] = (weighted.T @ _bumps(up[model.support_], gamma))[i, j]
    return sums + [model.intercept_ for model in models]


def _on_grid(queries: np.ndarray) -> np.ndarray:
    """In the plane, the queries that share each coordinate with many others."""
    found = np.full(len(queries), queries.shape[1] == 2)
    for line in queries.T[:2]:
        _, which, counts = np.unique(line, return_inverse=True, return_counts=True)
        found &= counts[which] >= _LEAST_IN_A_LINE
    return found


def _bumps(squares: np.ndarray, gamma: float) -> np.ndarray:
    powers = squares * -float(gamma)
    return np.exp(powers.clip(_LEAST_POWER, 0, out=powers), out=powers)
