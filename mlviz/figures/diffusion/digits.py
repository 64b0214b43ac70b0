"""Noise that becomes a digit, beside the network's guess and the nearest training image."""

from dataclasses import dataclass

import numpy as np

from mlviz.drawing import numerals
from mlviz.drawing.marks import Image, Mark, Moving, Paths
from mlviz.drawing.palette import INK, PURPLE
from mlviz.drawing.pieces.image_map import cluster_names, dots, image_map
from mlviz.drawing.pieces.pictures import mosaic, picture
from mlviz.drawing.views import Column, Key, Panel, Readout, Row, Stats
from mlviz.figures.animation import Animation, Axis
from mlviz.maths import digit_denoiser
from mlviz.maths.digit_denoiser import Nearest

_COLUMNS = 6
_NAMES = tuple("0123456789")


@dataclass(frozen=True)
class Making:
    """Each array has an entry for each step. The first of the digits is followed closely."""

    digit: int
    noisy: np.ndarray
    """(steps, 28, 28)."""
    guesses: np.ndarray
    """(steps, digits, 28, 28)."""
    readings: np.ndarray
    """(steps, digits), the class that the ConvNet reads in each guess."""
    nearest: Nearest
    noisy_spots: np.ndarray
    guess_spots: np.ndarray
    """Both (steps, 2), on the atlas."""


def digits_scene(making: Making, layout: np.ndarray, labels: np.ndarray) -> Animation:
    """`layout` and `labels` are dots of the atlas."""
    sheets = np.array([mosaic(guesses, _COLUMNS, blank=70) for guesses in making.guesses])
    three = [
        moving_picture("Noisy image", making.noisy, "noisy"),
        moving_picture("The network's guess", making.guesses[:, 0], "guess"),
        moving_picture("Nearest training image", making.nearest.images, "nearest"),
    ]
    many = moving_picture(f"The guesses from {making.guesses.shape[1]} seeds", sheets, "many")
    pictures = Column([Row(three, phone_columns=3), many], sizes=(3, 4))
    return Animation(
        "Noise turns into a digit, beside the network's guess, the nearest training image, more "
        "digits from other seeds, and the digit's path on a map of real digits",
        Column(
            [
                Stats(_readouts(making)),
                Row([pictures, _atlas(making, layout, labels)], sizes=(3, 2)),
            ]
        ),
        [Axis("stage", "Step", np.arange(len(sheets)), seconds=7)],
    )


def moving_picture(title: str, frames: np.ndarray, name: str) -> Panel:
    fading = Moving(frames.astype(np.float32), bits=8)  # whole numbers would jump between frames
    return picture(title, frames.shape[1:], [Image(fading)], name=name)


def _readouts(making: Making) -> list[Readout]:
    count = making.readings.shape[1]
    agreed = [f"{n} of {count}" for n in (making.readings == making.digit).sum(axis=1)]
    distances = numerals.numbers(making.nearest.distances, 1)
    variety = numerals.numbers(map(digit_denoiser.variety, making.guesses), 1)
    return [
        Readout("reading", "The ConvNet reads", Moving(making.readings[:, 0].astype(str))),
        Readout("distance", "Distance to nearest image", Moving(distances)),
        Readout("agreed", f"Guesses read as {making.digit}", Moving(agreed), color=PURPLE),
        Readout("variety", "Variety", Moving(variety)),
    ]


def _atlas(making: Making, layout: np.ndarray, labels: np.ndarray) -> Panel:
    so_far = Moving(np.arange(len(making.noisy), dtype=float))
    marks: list[Mark] = [
        dots(layout, labels, _NAMES, None, opacity=0.4),
        Paths(making.noisy_spots, INK, width=2, upto=so_far),
        Paths(making.guess_spots, PURPLE, width=3.5, upto=so_far),
        cluster_names(layout, labels, _NAMES),
    ]
    keys = [Key("noisy image", INK), Key("guess", PURPLE)]
    return image_map("On the atlas", marks, legend=keys, name="atlas")
