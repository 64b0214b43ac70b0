"""Update rules. Each yields one point after another, from the gradient at the point before."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import count, islice

import numpy as np
from numpy.typing import ArrayLike

from mlviz.errors import InputError
from mlviz.maths.surfaces import Surface

__all__ = ["Run", "run"]

Gradient = Callable[[np.ndarray], np.ndarray]
Steps = Iterator[np.ndarray]

_TINY = 1e-8
_FAR = 3  # widths of the surface's box


def descent(gradient: Gradient, theta: np.ndarray, rate: float) -> Steps:
    while True:
        theta = theta - rate * gradient(theta)
        yield theta


def momentum(gradient: Gradient, theta: np.ndarray, rate: float) -> Steps:
    velocity = np.zeros_like(theta)
    while True:
        velocity = 0.9 * velocity + gradient(theta)
        theta = theta - rate * velocity
        yield theta


def adagrad(gradient: Gradient, theta: np.ndarray, rate: float) -> Steps:
    squares = np.zeros_like(theta)
    while True:
        g = gradient(theta)
        squares = squares + g**2
        theta = theta - rate * g / (np.sqrt(squares) + _TINY)
        yield theta


def rmsprop(gradient: Gradient, theta: np.ndarray, rate: float) -> Steps:
    squares = np.zeros_like(theta)
    while True:
        g = gradient(theta)
        squares = 0.9 * squares + 0.1 * g**2
        theta = theta - rate * g / (np.sqrt(squares) + _TINY)
        yield theta


def adam(gradient: Gradient, theta: np.ndarray, rate: float) -> Steps:
    mean, squares = np.zeros_like(theta), np.zeros_like(theta)
    for t in count(1):
        g = gradient(theta)
        mean = 0.9 * mean + 0.1 * g
        squares = 0.999 * squares + 0.001 * g**2
        # Both averages start at zero; the divisions make up for that.
        theta = theta - rate * (mean / (1 - 0.9**t)) / (np.sqrt(squares / (1 - 0.999**t)) + _TINY)
        yield theta


def line_search(surface: Surface, theta: np.ndarray) -> Steps:
    """Halves the rate, from 1, until f falls by a good part of what the slope promises."""
    while True:
        g, before, rate = surface.gradient(theta), surface.value(theta), 1.0
        if g @ g > 1e-14:  # a smaller gain would be lost in rounding
            while surface.value(theta - rate * g) > before - 0.3 * rate * (g @ g):
                rate /= 2
            theta = theta - rate * g
        yield theta


def newton(surface: Surface, theta: np.ndarray) -> Steps:
    """Jumps to the stationary point of the quadratic that fits f here, if it has just one."""
    while np.linalg.cond(hessian := surface.hessian(theta)) < 1e12:
        theta = theta - np.linalg.solve(hessian, surface.gradient(theta))
        yield theta


BY_GRADIENT = {
    "descent": descent,
    "momentum": momentum,
    "adagrad": adagrad,
    "rmsprop": rmsprop,
    "adam": adam,
}
ADAPTIVE = ("adagrad", "rmsprop", "adam")
_WITHOUT_RATE = {"line_search": line_search, "newton": newton}


@dataclass(frozen=True)
class Run:
    path: np.ndarray
    """The start, and the point after each step taken."""
    losses: np.ndarray
    ending: str | None
    """Why it stopped early: "diverged", "unbounded" (f falls for ever) or "singular"."""


def run(method: str, surface: Surface, start: ArrayLike, steps: int, rate: float = 0.1) -> Run:
    """descent, line_search, momentum, adagrad, rmsprop, adam or newton."""
    theta = np.array(start, dtype=float)
    if method in BY_GRADIENT:
        points = BY_GRADIENT[method](surface.gradient, theta, rate)
    elif method in _WITHOUT_RATE:
        points = _WITHOUT_RATE[method](surface, theta)
    else:
        raise InputError(f"The method must be one of: {', '.join(BY_GRADIENT | _WITHOUT_RATE)}.")
    corners = np.reshape(surface.box, (2, 2))
    centre, reach = corners.mean(axis=1), _FAR * np.ptp(corners, axis=1).max()
    path, ending = [theta], None
    for point in islice(points, steps):
        path.append(point)
        if np.abs(point - centre).max() > reach:
            ending = "unbounded" if surface.value(point) < surface.value(theta) else "diverged"
            break
    if ending is None and len(path) <= steps:
        ending = "singular"
    return Run(np.array(path), surface.value(np.array(path)), ending)
