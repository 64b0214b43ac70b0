"""Segmentation: logistic regression at every pixel, and how to judge its masks."""

from dataclasses import dataclass
from math import nan

import numpy as np
from PIL import Image

from mlviz.errors import InputError
from mlviz.maths import _newton, logistic
from mlviz.maths.metrics import Confusion, confusion
from mlviz.maths.strokes import describe

__all__ = ["MODEL_SIZE", "Learning", "Recording", "cut_out", "iou", "learn", "pixel_losses"]

MODEL_SIZE = 192
"""The longer side, in pixels, at which `learn` keeps up with a brush."""

_STEPS, _FRAMES = 500, 25
_PIXELS_A_CLASS, _LANDMARKS_A_CLASS = 500, 24


@dataclass(frozen=True)
class Learning:
    """Gradient descent on painted pixels, seen at some of its steps."""

    steps: np.ndarray
    losses: np.ndarray
    """The log loss on the training pixels."""
    logits: np.ndarray
    """(step, height, width): the score of every pixel, painted or not."""
    pixels: int
    features: int


@dataclass(frozen=True)
class Recording:
    """A net's results on held-out images, at some of its training steps."""

    steps: np.ndarray
    losses: np.ndarray
    """The log loss, averaged over all held-out images and their pixels."""
    counts: tuple[Confusion, ...]
    """The pixels of all held-out images, at threshold ½."""
    images: np.ndarray
    masks: np.ndarray
    logits: np.ndarray
    """(step, image, height, width), for `images` only."""
    parameters: int


@dataclass(frozen=True)
class Discs:
    """Round masks about the middle of a true mask."""

    centre: np.ndarray
    """Across and down."""
    radii: np.ndarray
    masks: np.ndarray
    counts: tuple[Confusion, ...]


def learn(
    photo: np.ndarray,
    labels: np.ndarray,
    features: str = "edges",
    seed: int = 0,
    sides: np.ndarray | None = None,
) -> Learning:
    """Fits the painted pixels (`labels`, from `strokes.paint`), then scores every pixel."""
    rows = _training_pixels(photo, labels, seed)
    landmarks = rows[:: _PIXELS_A_CLASS // _LANDMARKS_A_CLASS + 1]
    X = describe(photo, labels, landmarks, features, sides)
    X -= X[rows].mean(axis=0)
    y = labels.ravel()[rows]
    # The loss curves by at most this much, so at a rate under its inverse every step goes down.
    curvature = max(np.linalg.norm(X[rows], 2) ** 2 / len(rows), 1) / 4
    descent = logistic.descend(X[rows], y, rate=0.4 / float(curvature), steps=_STEPS)
    steps = np.unique(np.rint([0, *np.geomspace(1, _STEPS, _FRAMES)]).astype(int))
    thetas = descent.thetas[steps].astype(np.float32)
    logits = (thetas[:, :-1] @ X.T + thetas[:, -1:]).reshape(-1, *labels.shape)
    return Learning(steps, descent.losses[steps], logits, len(rows), X.shape[1])


def cut_out(photo: np.ndarray, logits: np.ndarray, threshold: float = 0.5) -> np.ndarray:
    """The photo as RGBA, clear where the probability is under the threshold.

    The logits may be of a smaller copy of the photo.
    """
    height, width = photo.shape[:2]
    scores = Image.fromarray(logits.astype(np.float32))
    enlarged = np.asarray(scores.resize((width, height), Image.Resampling.BILINEAR), float)
    kept = logistic.sigmoid(enlarged) >= threshold
    # The colours go too: a clear pixel would otherwise still hold the background.
    return (np.dstack([photo, np.full_like(photo[..., 0], 255)]) * kept[..., None]).astype(np.uint8)


def iou(counts: Confusion) -> float:
    """Intersection over union of the predicted and true foregrounds; nan if both are empty."""
    union = counts.tp + counts.fp + counts.fn
    return counts.tp / union if union else nan


def grow_disc(truth: np.ndarray, radii: np.ndarray) -> Discs:
    """Judges a disc of each radius as a prediction of the mask `truth`."""
    places = np.moveaxis(np.indices(truth.shape)[::-1], 0, -1) + 0.5
    centre = places[truth > 0].mean(axis=0)
    masks = np.linalg.norm(places - centre, axis=-1) < radii[:, None, None]
    counts = tuple(confusion(truth.ravel(), mask.ravel().astype(float), 0.5) for mask in masks)
    return Discs(centre, radii, masks, counts)


def pixel_losses(masks: np.ndarray, logits: np.ndarray) -> np.ndarray:
    """Each pixel's share of the log loss: their mean is `logistic.log_loss`."""
    return _newton.point_losses(masks.astype(np.int8), logits)


def _training_pixels(photo: np.ndarray, labels: np.ndarray, seed: int) -> np.ndarray:
    """Equally many of each class, so that the longer stroke does not win by its length."""
    if photo.shape != (*labels.shape, 3) or labels.ndim != 2:
        raise InputError("The photo must be height x width x 3, with one label for each pixel.")
    background, foreground = (np.flatnonzero(labels == label) for label in (0, 1))
    if len(background) == len(foreground) == 0:
        raise InputError("Paint a stroke on what to keep, and another on the background.")
    if len(background) == 0:
        raise InputError("Now paint some background too: the model needs examples of both.")
    if len(foreground) == 0:
        raise InputError("Now paint some foreground too: the model needs examples of both.")
    random = np.random.default_rng(seed)
    return np.concatenate(
        [
            np.resize(random.permutation(pixels), _PIXELS_A_CLASS)
            for pixels in (background, foreground)
        ]
    )
