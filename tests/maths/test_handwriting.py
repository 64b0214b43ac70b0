import numpy as np
import pytest
from scipy import ndimage

from mlviz.data import image_sets
from mlviz.errors import InputError
from mlviz.maths import convnet
from mlviz.maths.handwriting import as_mnist
from tests.handwriting import DIGITS, written


def measures(images):
    """For each image: the longer side of its ink, its centre of mass, and its amount of ink."""
    sides = [max(np.ptp(axis) + 1 for axis in np.nonzero(image)) for image in images]
    centres = [ndimage.center_of_mass(image) for image in images]
    return np.array(sides), np.array(centres), np.sum(images, axis=(1, 2))


def test_drawings_are_sized_centred_and_inked_as_real_mnist_digits():
    real_sides, real_centres, real_ink = measures(image_sets.load().images[:500])
    sides, centres, ink = measures([as_mnist(written(digit)) for digit in DIGITS])
    assert set(sides) == {np.median(real_sides)} == {20}
    assert np.abs(centres - real_centres.mean(axis=0)).max() < 0.55
    assert ink.mean() == pytest.approx(real_ink.mean(), rel=0.2)


def test_size_and_place_on_the_pad_make_no_difference():
    for digit in DIGITS:
        large, *others = (as_mnist(written(digit, p)) for p in ("large", "small", "off-centre"))
        assert np.abs(np.array(others, int) - large).mean() < 1


def test_slanted_stretched_and_shaky_digits_are_read():
    rng, images = np.random.default_rng(0), []
    labels = np.repeat(list(DIGITS), 20)
    for digit in labels:
        warp = np.eye(2) + rng.uniform(-0.15, 0.15, (2, 2))
        lines = [line @ warp + rng.normal(0, 0.015, line.shape) for line in written(digit)]
        images.append(as_mnist(lines))
    logits = convnet.features(image_sets.network(), np.array(images), "logits")
    assert np.mean(logits.argmax(axis=1) == labels) > 0.97


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        ([], "empty"),
        ([[]], "empty"),
        ([[(0.5, 0.5)], [(0.51, 0.5)]], "only a dot"),
        ([[(0, 0), (np.nan, 1)]], "finite"),
        ([(0, 0), (1, 1)], "pairs"),
    ],
)
def test_what_is_not_a_drawing_gets_a_hint(lines, words):
    with pytest.raises(InputError, match=words):
        as_mnist(lines)
