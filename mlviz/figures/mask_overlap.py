"""A round mask that grows over a garment, and how well the two overlap."""

from collections.abc import Sequence

import numpy as np

from mlviz.drawing import numerals
from mlviz.drawing.handles import Scrub
from mlviz.drawing.marks import Field, Image, Moving, Paths
from mlviz.drawing.palette import BLUE, GREEN, GRID, PURPLE, RED
from mlviz.drawing.pieces.pictures import picture
from mlviz.drawing.views import Caption, Column, Key, Readout, Row, Stats
from mlviz.figures.animation import Animation, Axis
from mlviz.maths.metrics import Confusion
from mlviz.maths.segmentation import Discs, iou

_TURN = np.linspace(0, 2 * np.pi, 73)


def overlap_scene(image: np.ndarray, truth: np.ndarray, discs: Discs) -> Animation:
    rims = discs.centre + discs.radii[:, None, None] * np.column_stack(
        [np.cos(_TURN), np.sin(_TURN)]
    )
    rim = Paths(Moving(rims), PURPLE, name="disc")
    # Towards the far side, so that the knob stays in the picture.
    side = 1 if discs.centre[0] < truth.shape[1] / 2 else -1
    knob = Scrub(discs.centre + discs.radii[:, None] * (side, 0), name="disc")
    outcomes = Moving((2 * discs.masks + truth).astype(np.uint8))
    judged = Field(outcomes, colors=(GRID, BLUE, RED, GREEN), domain=None, smooth=False)
    legend = [
        Key("found", GREEN, "square"),
        Key("missed", BLUE, "square"),
        Key("false alarm", RED, "square"),
    ]
    panels = [
        picture("The image", truth.shape, [Image(image), rim], handles=[knob], name="image"),
        picture(
            "Each pixel", truth.shape, [judged, rim], handles=[knob], legend=legend, name="judged"
        ),
    ]
    overlaps = numerals.numbers([iou(counts) for counts in discs.counts])
    accuracies = numerals.percents(counts.accuracy for counts in discs.counts)
    readouts = [
        Readout("iou", "IoU", Moving(overlaps), color=GREEN, lead=True),
        Readout("accuracy", "Accuracy", Moving(accuracies)),
    ]
    formula = Caption("formula", Moving(_formulas(discs.counts, overlaps)), "formula")
    return Animation(
        "A round mask grows over a garment, whose pixels are coloured as found, missed or falsely "
        "included",
        Column([Stats(readouts), Row(panels), formula]),
        [Axis("radius", "Radius", discs.radii, start=6, seconds=6, smooth=False)],
    )


def _formulas(counts: Sequence[Confusion], overlaps: Sequence[str]) -> list[str]:
    return [
        f"IoU = {c.tp:,} found ÷ ({c.tp:,} found + {c.fn:,} missed + {c.fp:,} false alarms) "
        f"= {overlap}"
        for c, overlap in zip(counts, overlaps, strict=True)
    ]
