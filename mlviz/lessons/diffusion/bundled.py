"""What the scenes on digits read from the assets. The server keeps one copy, of about 20 MB."""

from dataclasses import dataclass

import numpy as np

from mlviz.course.cache import resident
from mlviz.data import atlas, denoiser, image_sets
from mlviz.maths import convnet, digit_denoiser

DIGITS = {digit: str(digit) for digit in range(10)}
EXAMPLES = 10
_DOTS = 3000


@dataclass(frozen=True)
class Dots:
    """The first test digits, with their ConvNet features and their places on the atlas."""

    features: np.ndarray
    layout: np.ndarray
    labels: np.ndarray


@resident
def parameters() -> digit_denoiser.Parameters:
    return denoiser.load_parameters()


@resident
def training() -> denoiser.TrainingImages:
    return denoiser.load_training()


@resident
def reader() -> convnet.Network:
    return image_sets.network()


@resident
def dots() -> Dots:
    features, layout = atlas.spaces().hidden[:_DOTS], atlas.map_pair().layouts[1, :_DOTS]
    return Dots(features.astype(np.float32), layout.copy(), image_sets.load().labels[:_DOTS])


@resident
def examples() -> np.ndarray:
    """(10, EXAMPLES, 28, 28): the first test images of each digit."""
    test = image_sets.load()
    return np.array([test.images[test.labels == digit][:EXAMPLES] for digit in DIGITS])
