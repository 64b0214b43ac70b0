"""Noise becomes a digit."""

from dataclasses import dataclass

import numpy as np

from mlviz.course.cache import cached
from mlviz.course.items import Text
from mlviz.course.lesson import Moment, Scene
from mlviz.course.settings import choice, ladder, random_seed
from mlviz.course.text import join
from mlviz.figures.animation import Animation
from mlviz.figures.diffusion.digits import Making, digits_scene
from mlviz.lessons.diffusion import bundled
from mlviz.maths import convnet, digit_denoiser, maps

SEEDS = 18
_GUIDANCE = "At 0 the network ignores your digit, and at 1 it heeds it. More than 1 exaggerates it."
_REMARK = Text(
    "The network was trained beforehand, and makes these digits live. The nearest training image "
    "is sought among all the 20,000 that it was trained on. Variety is the average distance "
    f"between two of the {SEEDS} guesses."
)


@dataclass(frozen=True)
class Settings:
    digit: int = choice("Digit", bundled.DIGITS, 3)
    guidance: float = ladder(
        "Guidance", (0.0, 0.5, 1.0, 2.0, 4.0, 8.0), digit_denoiser.GUIDANCE, help=_GUIDANCE
    )
    noise_seed: int = random_seed("Seed of the noise")


def _spots(images: np.ndarray) -> np.ndarray:
    features, dots = convnet.features(bundled.reader(), images), bundled.dots()
    return np.array([maps.place(point, dots.features, dots.layout) for point in features])


@cached
def draw(s: Settings) -> Animation:
    dots, seeds = bundled.dots(), range(s.noise_seed, s.noise_seed + SEEDS)
    walk = digit_denoiser.generate(bundled.parameters(), s.digit, seeds, s.guidance)
    noisy, guesses = map(digit_denoiser.as_images, (walk.places[:, 0], walk.guesses))
    logits = convnet.features(bundled.reader(), np.concatenate(guesses), "logits")
    making = Making(
        s.digit,
        noisy,
        guesses,
        logits.argmax(axis=1).reshape(-1, SEEDS),
        digit_denoiser.nearest(guesses[:, 0], bundled.training().batches()),
        _spots(noisy),
        _spots(guesses[:, 0]),
    )
    return digits_scene(making, dots.layout, dots.labels)


def snippet(now: Moment[Settings]) -> str:
    s = now.settings
    return join(
        f"""
        from mlviz.data import denoiser, image_sets
        from mlviz.maths import convnet, digit_denoiser

        net, seeds = denoiser.load_parameters(), range({s.noise_seed}, {s.noise_seed + SEEDS})
        walk = digit_denoiser.generate(net, {s.digit}, seeds, guidance={s.guidance})
        images = digit_denoiser.as_images(walk.guesses[{now.position["stage"]:.0f}])
        nearest = digit_denoiser.nearest(images[:1], denoiser.load_training().batches())
        print("reading:", convnet.features(image_sets.network(), images[:1], "logits").argmax())
        print(f"distance: {{nearest.distances[0]:.1f}}")
        print(f"variety: {{digit_denoiser.variety(images):.1f}}")
        """
    )


SCENE = Scene(
    "digits",
    "New digits",
    "Choose a digit, and press play.",
    Settings,
    draw,
    snippet,
    sidebar=lambda now: [*now.controls(), _REMARK],
)
