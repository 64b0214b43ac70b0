"""IoU and accuracy, for a mask that is simply a disc."""

from dataclasses import dataclass

import numpy as np

from mlviz.course.cache import cached
from mlviz.course.lesson import Moment, Scene
from mlviz.course.settings import integer
from mlviz.data.segmenter import load_recording
from mlviz.figures.animation import Animation
from mlviz.figures.mask_overlap import overlap_scene
from mlviz.maths import segmentation

RADII = np.arange(63) / 2


@dataclass(frozen=True)
class Settings:
    garment: int = integer("Test image", 1, 12, 8)


@cached
def draw(s: Settings) -> Animation:
    recording = load_recording(slice(s.garment - 1, s.garment))
    image, truth = recording.images[0], recording.masks[0]
    return overlap_scene(image, truth, segmentation.grow_disc(truth, RADII))


def snippet(now: Moment[Settings]) -> str:
    return f"""
        import numpy as np

        from mlviz.data.segmenter import load_recording
        from mlviz.maths import segmentation

        truth = load_recording().masks[{now.settings.garment - 1}]
        (counts,) = segmentation.grow_disc(truth, np.array([{now.position["radius"]}])).counts
        print(f"iou: {{segmentation.iou(counts):.2f}}")
        print(f"accuracy: {{counts.accuracy:.1%}}")
    """


SCENE = Scene(
    "overlap",
    "Judge a mask",
    "Drag the purple knob until the circle fits the garment as well as it can.",
    Settings,
    draw,
    snippet,
)
