"""A real digit sinks into noise, and the network guesses what it was."""

import numpy as np

from mlviz.drawing import numerals
from mlviz.drawing.handles import Scrub
from mlviz.drawing.marks import Image, Mark, Moving, Paths
from mlviz.drawing.palette import MUTED, PURPLE
from mlviz.drawing.pieces.pictures import picture
from mlviz.drawing.views import Column, Key, Panel, Readout, Row, Stats
from mlviz.figures.animation import Animation
from mlviz.figures.diffusion._plane import time_axis
from mlviz.figures.diffusion.digits import moving_picture
from mlviz.maths import digit_denoiser
from mlviz.maths.digit_denoiser import Practice

TIMES = np.arange(51) / 50


def practice_scene(practice: Practice, readings: np.ndarray) -> Animation:
    """`readings` are the classes that the ConvNet reads in the guesses."""
    before, after = (
        digit_denoiser.distances(images, practice.clean[None])
        for images in (practice.noisy, practice.guesses)
    )
    readouts = [
        Readout("damage", "Error of the noisy image", Moving(numerals.numbers(before, 1))),
        Readout("error", "Error of the guess", Moving(numerals.numbers(after, 1)), color=PURPLE),
        Readout("reading", "The ConvNet reads", Moving(readings.astype(str))),
    ]
    pictures = [
        picture("A real digit", practice.clean.shape, [Image(practice.clean)], name="real"),
        moving_picture("With noise added", practice.noisy, "noisy"),
        moving_picture("The network's guess", practice.guesses, "guess"),
    ]
    return Animation(
        "A real digit with more and more noise, beside the network's guess of the clean digit",
        Column(
            [Stats(readouts), Row(pictures, phone_columns=3), _errors(before, after)],
            sizes=(0, 3, 2),
        ),
        [time_axis("moment", TIMES, start=0.5)],
    )


def _errors(before: np.ndarray, after: np.ndarray) -> Panel:
    marks: list[Mark] = [
        Paths(np.column_stack([TIMES, before]), MUTED, dashed=True),
        Paths(np.column_stack([TIMES, after]), PURPLE),
    ]
    return Panel(
        "The error: distance from the real digit",
        (-0.01, 1.01),
        (0, 1.1 * float(before.max())),
        marks,
        handles=[Scrub(TIMES)],
        legend=[Key("noisy image", MUTED, "dashes"), Key("guess", PURPLE)],
        x_label="Time",
        name="errors",
    )
