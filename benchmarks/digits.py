"""Diffusion: how long a new digit takes, and how 1,000 new digits compare with real ones."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from benchmarks.harness import Bench, Result, median
from mlviz.data import denoiser, image_sets
from mlviz.maths import convnet, digit_denoiser

_EACH = 100


def measure(bench: Bench) -> Iterator[Result]:
    with bench.page("diffusion?scene=digits") as page:
        next_seed = page.get_by_test_id("stNumberInputStepUp").first.click
        took = median(partial(bench.to_picture, page, next_seed))
        yield Result("Diffusion: new seed to new digits", took, "ms", at_most=2000)
    yield from quality("new digits", new_digits(), read_at_least=90)
    yield from quality("test digits", real_digits())


def new_digits(guidance: float = digit_denoiser.GUIDANCE) -> np.ndarray:
    """(10, 100, 28, 28), from the seeds 0 to 999."""
    net, seeds = denoiser.load_parameters(), np.arange(10 * _EACH).reshape(10, _EACH)
    walks = (digit_denoiser.generate(net, digit, seeds[digit], guidance) for digit in range(10))
    return np.array([digit_denoiser.as_images(walk.places[-1]) for walk in walks])


def real_digits() -> np.ndarray:
    """The same shape: the first test images of each digit."""
    test = image_sets.load()
    return np.array([test.images[test.labels == digit][:_EACH] for digit in range(10)])


def quality(name: str, digits: np.ndarray, read_at_least: float | None = None) -> list[Result]:
    images = np.concatenate(digits)
    read = convnet.features(image_sets.network(), images, "logits").argmax(axis=1)
    agreed = 100 * float(np.mean(read == np.repeat(range(10), _EACH)))
    variety = float(np.mean([digit_denoiser.variety(group) for group in digits]))
    distances = digit_denoiser.nearest(images, denoiser.load_training().batches()).distances
    return [
        Result(f"Diffusion, {name}: read as their class", agreed, "%", at_least=read_at_least),
        Result(f"Diffusion, {name}: variety within a class", variety, ""),
        Result(f"Diffusion, {name}: nearest image, median", float(np.median(distances)), ""),
        Result(f"Diffusion, {name}: nearest image, least", float(distances.min()), ""),
    ]
