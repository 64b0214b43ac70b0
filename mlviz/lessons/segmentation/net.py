"""The recorded training of a ConvNet that labels every pixel."""

from dataclasses import dataclass

from mlviz.course.cache import cached
from mlviz.course.items import Text
from mlviz.course.lesson import Moment, Scene
from mlviz.course.settings import choice
from mlviz.data.segmenter import load_recording
from mlviz.figures.animation import Animation
from mlviz.figures.segmentation import training_scene

IMAGES_A_SET = 3
SETS = {number: str(number) for number in range(1, 5)}
PROVENANCE = Text(
    "These images are **synthetic**: dyed Fashion-MNIST garments (Zalando Research) pasted over "
    "the bundled photos, so every pixel's truth is known. The training was recorded beforehand, "
    "and frames between two recorded steps are interpolation."
)


@dataclass(frozen=True)
class Settings:
    images: int = choice("Held-out images", SETS, style="buttons")

    @property
    def rows(self) -> slice:
        return slice(IMAGES_A_SET * (self.images - 1), IMAGES_A_SET * self.images)


@cached
def draw(s: Settings) -> Animation:
    return training_scene(load_recording(s.rows))


def snippet(now: Moment[Settings]) -> str:
    rows = now.settings.rows
    return f"""
        from mlviz.data.segmenter import load_recording
        from mlviz.figures.segmentation import training_scene
        from mlviz.maths.segmentation import iou

        recording = load_recording(slice({rows.start}, {rows.stop}))
        frame = recording.steps.tolist().index({now.position["trained"]:.0f})
        print(f"iou: {{iou(recording.counts[frame]):.2f}}")
        print(f"loss: {{recording.losses[frame]:.3f}}")
        training_scene(recording)
    """


SCENE = Scene(
    "net",
    "Train a net",
    "Press Play to watch a ConvNet learn to find garments, pixel by pixel.",
    Settings,
    draw,
    snippet,
    sidebar=lambda now: [*now.controls(), PROVENANCE],
)
