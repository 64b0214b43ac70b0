"""A small perceptron: the forward pass, back-propagation and training."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice, pairwise

import numpy as np
from scipy.special import expit

from mlviz.errors import InputError
from mlviz.maths import checks, optimizers, softmax
from mlviz.maths.clouds import Cloud

__all__ = ["Training", "forward", "train"]

Layers = Sequence[tuple[np.ndarray, np.ndarray]]
"""Each layer's weights W (inputs, units) and biases b."""

# Each activation beside its slope, written in terms of the activation's own value a.
ACTIVATIONS: dict[str, tuple[Callable[..., np.ndarray], Callable[..., np.ndarray]]] = {
    "tanh": (np.tanh, lambda a: 1 - a * a),
    "relu": (lambda z: np.maximum(z, 0), lambda a: a > 0),
    "sigmoid": (expit, lambda a: a * (1 - a)),
    "linear": (lambda z: z, np.ones_like),
}
PATIENCE = 100
_FRAMES = 49
_BLOW_UP = 1e4  # the largest weight of a run that has not diverged


@dataclass(frozen=True)
class Training:
    steps: np.ndarray
    """The steps that were kept, more of them early on."""
    networks: tuple[Layers, ...]
    activation: str
    fitted: np.ndarray
    validation: np.ndarray
    """Masks over the cloud. Validation points are training points that were held out."""
    ending: str | None
    """"diverged", or "stopped" if it went back to the best validation loss."""
    discarded: Mapping[int, Layers] = field(default_factory=dict)
    """By step, some of the networks that it went through before it went back."""


def times(A: np.ndarray, B: np.ndarray) -> np.ndarray:
    """A @ B, stored by columns: NumPy is far quicker along a few long runs than many short ones."""
    return (B.T @ A.T).T


def forward(layers: Layers, activation: str, X: np.ndarray) -> list[np.ndarray]:
    """The inputs, each hidden layer's values, and last the classes' scores."""
    bend, _ = ACTIVATIONS[activation]
    values = [X]
    for W, b in layers[:-1]:
        values.append(bend(times(values[-1], W) + b))
    W, b = layers[-1]
    return [*values, times(values[-1], W) + b]


def backward(
    layers: Layers,
    activation: str,
    X: np.ndarray,
    y: np.ndarray,
    loss_and_slope: Callable[..., tuple[float, np.ndarray]] = softmax.cross_entropy,
) -> Layers:
    """The loss's gradient for every W and b: the chain rule, from the last layer back."""
    _, slope = ACTIVATIONS[activation]
    *inputs, scores = forward(layers, activation, X)
    _, error = loss_and_slope(scores, y)
    gradients = []
    for (W, _), a in zip(reversed(layers), reversed(inputs), strict=True):
        gradients.append((a.T @ error, error.sum(axis=0)))
        if a is not X:
            error = times(error, W.T) * slope(a)
    return gradients[::-1]


def loss(layers: Layers, activation: str, X: np.ndarray, y: np.ndarray) -> float:
    """The cross-entropy; nan for no points."""
    return softmax.cross_entropy(forward(layers, activation, X)[-1], y)[0] if len(y) else np.nan


def train(
    cloud: Cloud,
    hidden: Sequence[int] = (4, 4),
    activation: str = "tanh",
    optimizer: str = "adam",
    rate: float = 0.03,
    steps: int = 300,
    *,
    stop_early: bool = False,
    seed: int = 0,
) -> Training:
    """Fits layers of the widths in `hidden`, on all training points at each step.

    With `stop_early` it holds out a fifth of them, and ends where their loss is lowest.
    """
    if activation not in ACTIVATIONS or optimizer not in optimizers.BY_GRADIENT:
        raise InputError(
            f"The activations are {', '.join(ACTIVATIONS)}; "
            f"the optimizers are {', '.join(optimizers.BY_GRADIENT)}."
        )
    checks.both_classes(cloud.training[1])
    validation = _hold_out(cloud) if stop_early else np.zeros_like(cloud.train)
    fitted = cloud.train & ~validation
    X, y, held = cloud.X[fitted], cloud.y[fitted], (cloud.X[validation], cloud.y[validation])
    sizes = (X.shape[1], *hidden, len(cloud.class_names))

    def gradient(theta: np.ndarray) -> np.ndarray:
        return flatten(backward(unflatten(theta, sizes), activation, X, y))

    first = flatten(initial(sizes, seed))
    descent = optimizers.BY_GRADIENT[optimizer](gradient, first, rate)
    path, ending, best, lowest = [], None, 0, np.inf
    for step, theta in enumerate(chain([first], islice(descent, steps))):
        if not np.abs(theta).max() < _BLOW_UP:
            ending = "diverged"
            break
        path.append(theta)
        if stop_early and (now := loss(unflatten(theta, sizes), activation, *held)) < lowest:
            best, lowest = step, now
        if stop_early and step - best >= PATIENCE:
            break
    discarded = {}
    if stop_early and ending is None and best < steps:
        later = np.linspace(best + 1, len(path) - 1, _FRAMES).astype(int).tolist()
        discarded = {step: unflatten(path[step], sizes) for step in later}
        path, ending = path[: best + 1], "stopped"
    kept = np.unique(np.ceil((len(path) - 1) * np.linspace(0, 1, _FRAMES) ** 2).astype(int))
    networks = tuple(unflatten(path[step], sizes) for step in kept)
    return Training(kept, networks, activation, fitted, validation, ending, discarded)


def flatten(layers: Layers) -> np.ndarray:
    return np.concatenate([part.ravel() for layer in layers for part in layer])


def unflatten(theta: np.ndarray, sizes: Sequence[int]) -> Layers:
    layers = []
    for inputs, units in pairwise(sizes):
        block, theta = (
            theta[: (inputs + 1) * units].reshape(-1, units),
            theta[(inputs + 1) * units :],
        )
        layers.append((block[:-1], block[-1]))
    return layers


def initial(sizes: Sequence[int], seed: int) -> Layers:
    """Random, so that units differ, and scaled so that signals neither fade nor grow (Glorot)."""
    rng = np.random.default_rng(seed)
    return [
        (rng.normal(0, np.sqrt(2 / (inputs + units)), (inputs, units)), rng.normal(0, 0.3, units))
        for inputs, units in pairwise(sizes)
    ]


def _hold_out(cloud: Cloud) -> np.ndarray:
    """Every fifth training point of each class."""
    held = np.zeros_like(cloud.train)
    for label in np.unique(cloud.y):
        held[np.flatnonzero(cloud.train & (cloud.y == label))[4::5]] = True
    if not held.any():
        raise InputError("Automatic stopping needs a class with at least 5 training points.")
    return held
