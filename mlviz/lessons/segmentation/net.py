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
    "These images are **synthetic**. We coloured garments from Fashion-MNIST (Zalando Research) "
    "and pasted them over photos, so we know every pixel's true label. The training was recorded "
    "beforehand, and the picture fades from one recorded step to the next."
)


@dataclass(frozen=True)
class Settings:
    images: int = choice("Set of test images", SETS, style="buttons")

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
    "Train a ConvNet",
    "Press play to watch a ConvNet learn to find garments, pixel by pixel.",
    Settings,
    draw,
    snippet,
    sidebar=lambda now: [*now.controls(), PROVENANCE],
)
