import math

import numpy as np
import pytest
import pywt
from PIL import Image

from mlviz.data.photos import PHOTOS, load_photo
from mlviz.errors import InputError
from mlviz.maths import wavelets
from mlviz.maths.decay import fit_decay


def noise(*shape):
    return np.random.default_rng(0).integers(0, 256, shape, dtype=np.uint8)


@pytest.mark.parametrize(
    ("name", "decibels"), [("brick", 33.5), ("camera", 31.0), ("astronaut", 29.6), ("grass", 20.9)]
)
def test_five_per_cent_of_haar_terms_give_the_reference_psnr(name, decibels):
    image = np.asarray(Image.fromarray(load_photo(name)).convert("L"))
    kept = wavelets.approximate(wavelets.transform(image, "haar"), image.size // 20)
    assert wavelets.psnr(wavelets.rmse(image, kept)) == pytest.approx(decibels, abs=0.05)


@pytest.mark.filterwarnings("ignore:Level value")
@pytest.mark.parametrize(("name", "theirs"), wavelets.WAVELETS.items())
def test_the_mosaic_is_pywavelets_own(name, theirs):
    image = noise(64, 96)
    expected, _ = pywt.coeffs_to_array(pywt.wavedec2(image, theirs, "periodization", level=5))
    np.testing.assert_allclose(wavelets.transform(image, name).coefficients, expected, atol=1e-9)


@pytest.mark.parametrize("name", wavelets.WAVELETS)
@pytest.mark.parametrize("shape", [(1, 1), (1, 50), (33, 71), (64, 64)])
def test_all_terms_give_back_an_image_of_any_shape(name, shape):
    image = noise(*shape)
    np.testing.assert_allclose(wavelets.inverse(wavelets.transform(image, name)), image, atol=1e-6)


@pytest.mark.parametrize("name", ["haar", "daubechies"])
@pytest.mark.parametrize("terms", [0, 1, 300])
def test_the_error_is_the_energy_of_the_dropped_terms(name, terms):
    image = noise(32, 64)
    transformed = wavelets.transform(image, name)
    dropped = np.sort(transformed.coefficients.ravel() ** 2)[::-1][terms:]
    error = wavelets.rmse(image, wavelets.approximate(transformed, terms))
    assert error == pytest.approx(math.sqrt(dropped.sum() / image.size))


def test_fine_coefficients_sit_on_the_edge():
    image = np.zeros((64, 64))
    image[:, 21:] = 200
    upright = wavelets.transform(image).coefficients[:32, 32:]
    assert np.flatnonzero(np.abs(upright).sum(axis=0)).tolist() == [10]


def test_psnr_and_rmse():
    assert wavelets.psnr(4.18) == pytest.approx(35.70, abs=0.01)
    assert wavelets.psnr(0) == math.inf
    assert wavelets.rmse(np.uint8([0, 0]), np.uint8([255, 255])) == 255


@pytest.mark.parametrize("name", wavelets.WAVELETS)
def test_noise_is_rougher_than_grass_and_grass_than_every_other_photo(name):
    images = {key: wavelets.working_copy(load_photo(key)) for key in PHOTOS}
    alpha = {key: wavelets.smoothness(image, name).alpha for key, image in images.items()}
    assert 0 < wavelets.smoothness(noise(256, 256), name).alpha < alpha["grass"] / 2
    assert 2 * alpha.pop("grass") < min(alpha.values())


@pytest.mark.parametrize("level", [0, 90])
def test_a_flat_image_is_infinitely_smooth(level):
    for name in wavelets.WAVELETS:
        assert wavelets.smoothness(np.full((32, 32), level), name).alpha == math.inf


def test_a_power_law_gives_its_exponent():
    terms = np.array([2, 10, 500])
    decay = fit_decay(terms, 3 * terms**-0.7)
    assert (decay.alpha, decay.scale) == pytest.approx((0.7, 3))
    np.testing.assert_allclose(decay.line, decay.errors)


@pytest.mark.parametrize(
    ("shape", "expected"),
    [
        ((512, 512), (256, 256)),
        ((400, 600), (224, 288)),
        ((600, 400), (288, 224)),
        ((40, 70), (32, 64)),
        ((32, 4000), (32, 2048)),
    ],
)
def test_a_working_copy_is_never_enlarged_nor_over_its_size(shape, expected):
    assert wavelets.working_copy(noise(*shape, 3)).shape == expected


@pytest.mark.parametrize(
    "call",
    [
        lambda: wavelets.working_copy(noise(8, 160, 3)),
        lambda: wavelets.transform(noise(8, 8, 3)),
        lambda: wavelets.transform(np.full((8, 8), np.nan)),
        lambda: wavelets.transform(noise(8, 8), "morlet"),
        lambda: wavelets.approximate(wavelets.transform(noise(8, 8)), -1),
        lambda: fit_decay([5], [1.0]),
    ],
)
def test_bad_input_is_refused(call):
    with pytest.raises(InputError):
        call()


def test_equal_coefficients_rank_in_order_of_position():
    image = np.random.default_rng(0).integers(0, 3, (64, 32))
    transformed = wavelets.transform(image)
    sizes = np.abs(transformed.coefficients).ravel().tolist()
    assert transformed.ranking.tolist() == sorted(range(len(sizes)), key=lambda i: -sizes[i])
