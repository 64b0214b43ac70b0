"""The task that the digit network was trained on, with a digit that it has never seen."""

from dataclasses import dataclass

from mlviz.course.cache import cached
from mlviz.course.items import Text
from mlviz.course.lesson import Moment, Scene
from mlviz.course.settings import choice, number
from mlviz.course.text import join
from mlviz.figures.animation import Animation
from mlviz.figures.diffusion.practice import TIMES, practice_scene
from mlviz.lessons.diffusion import bundled
from mlviz.maths import convnet, digit_denoiser

_REMARK = Text(
    "These are test digits, which the network has never seen, and it is not told their labels. "
    "Noise that goes beyond black or white is cut off in the picture."
)


@dataclass(frozen=True)
class Settings:
    digit: int = choice("Digit", bundled.DIGITS, 3)
    example: int = number("Example", 1, bundled.EXAMPLES, 2, 1)


@cached
def draw(s: Settings) -> Animation:
    image = bundled.examples()[s.digit, s.example - 1]
    practice = digit_denoiser.practise(bundled.parameters(), image, TIMES, seed=s.example)
    logits = convnet.features(bundled.reader(), practice.guesses, "logits")
    return practice_scene(practice, logits.argmax(axis=1))


def snippet(now: Moment[Settings]) -> str:
    s = now.settings
    return join(
        f"""
        import numpy as np

        from mlviz.data import denoiser, image_sets
        from mlviz.maths import digit_denoiser

        net, test = denoiser.load_parameters(), image_sets.load()
        image = test.images[test.labels == {s.digit}][{s.example - 1}]
        times = np.array([{now.position["moment"]}])
        guess = digit_denoiser.practise(net, image, times, seed={s.example}).guesses[0]
        print(f"error: {{np.linalg.norm(guess / 255 - image / 255):.1f}}")
        """
    )


SCENE = Scene(
    "denoising",
    "Denoising",
    "Drag the time, and watch the network's guess.",
    Settings,
    draw,
    snippet,
    sidebar=lambda now: [*now.controls(), _REMARK],
)
