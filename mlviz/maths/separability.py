"""Decides by a linear program whether a hyperplane can separate two classes."""

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse
from scipy.optimize import linprog

from mlviz.maths import checks
from mlviz.maths.labels import binary

__all__ = ["separable"]

_POINTS_PER_ROUND = 12
_NEARLY_FLAT = np.pi - 1e-3  # closer calls are left to the linear program


def separable(X: ArrayLike, y: ArrayLike) -> bool:
    """Whether some θ has z > 0 at every point of class 1 and z < 0 at every point of class 0."""
    labels = binary(y)
    return len(labels) == 0 or bool(_separable_each(checks.features(X, labels)[None], labels)[0])


def _separable_each(stack: np.ndarray, y: np.ndarray) -> np.ndarray:
    """`separable` for each table of a stack.

    The program starts on a few points and takes in the ones its answer gets wrong. It ends on
    a proof either way: a θ that separates all points, or a subset that no θ separates.
    """
    centred = stack - stack.mean(axis=1, keepdims=True)
    extent = np.ptp(stack, axis=1, keepdims=True)
    scaled = centred / np.where(extent > 0, extent, np.inf)
    signed = np.concatenate([scaled, np.ones((*stack.shape[:2], 1))], axis=2) * (2 * y - 1)[:, None]

    answers = np.zeros(len(stack), dtype=bool)
    chosen = np.zeros(stack.shape[:2], dtype=bool)
    pending = np.flatnonzero(~_interlocked(scaled, y))
    margins = np.matvec(signed, signed.mean(axis=1))[pending]
    while len(pending):
        worst = np.argsort(np.where(chosen[pending], np.inf, margins))[:, :_POINTS_PER_ROUND]
        chosen[pending[:, None], worst] = True
        thetas, feasible = solve(signed[pending], chosen[pending])
        margins = np.matvec(signed[pending], thetas)
        answers[pending] = feasible & ((margins > 0.5) | chosen[pending]).all(axis=1)
        undecided = feasible & ~answers[pending]
        pending, margins = pending[undecided], margins[undecided]
    return answers


def _interlocked(stack: np.ndarray, y: np.ndarray) -> np.ndarray:
    """A quick proof of "no" in the plane: a point that the other class surrounds."""
    found = np.zeros(len(stack), dtype=bool)
    if stack.shape[2] != 2 or y.all() or not y.any():
        return found
    for label in (0, 1):
        own, others = stack[:, y == label], stack[:, y != label]
        nearest = np.square(own - others.mean(axis=1, keepdims=True)).sum(axis=2).argmin(axis=1)
        rays = others - own[np.arange(len(stack)), nearest, None]
        angles = np.sort(np.arctan2(rays[..., 1], rays[..., 0]))
        widest = np.diff(angles, append=angles[:, :1] + 2 * np.pi).max(axis=1)
        found |= widest < _NEARLY_FLAT
    return found


def solve(signed: np.ndarray, chosen: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Minimises t ≥ 0 subject to margin + t ≥ 1. Since θ may be scaled, t ends at 0 or at 1."""
    tables, _, width = signed.shape
    table, point = np.nonzero(chosen)
    entries = np.column_stack([signed[table, point], np.ones(len(table))])
    columns = table[:, None] * (width + 1) + np.arange(width + 1)
    rows = np.repeat(np.arange(len(table)), width + 1)
    is_slack = np.tile(np.arange(width + 1) == width, tables)
    solution = linprog(
        is_slack.astype(float),
        A_ub=sparse.coo_array((-entries.ravel(), (rows, columns.ravel()))),
        b_ub=-np.ones(len(table)),
        bounds=np.column_stack([np.where(is_slack, 0, -np.inf), np.full(len(is_slack), np.inf)]),
    ).x.reshape(tables, width + 1)
    return solution[:, :-1], solution[:, -1] < 0.5
