import numpy as np
import pytest

from mlviz.data.photos import load_photo
from mlviz.errors import InputError
from mlviz.maths import codec, compression, scales, wavelets

CAT = wavelets.working_copy(load_photo("chelsea"), pixels=128 * 128)


@pytest.mark.parametrize("climb", [compression.by_terms, compression.by_planes])
def test_every_picture_and_number_comes_from_its_file(climb):
    ladder = climb(CAT, "cdf97")
    for index, file in enumerate(ladder.files):
        picture = codec.decode(file).picture
        np.testing.assert_array_equal(ladder.pictures[index], picture)
        assert ladder.ratios[index] == CAT.size / len(file)
        assert ladder.rmse[index] == pytest.approx(np.sqrt(np.mean((1.0 * picture - CAT) ** 2)))
    assert np.all(np.diff(ladder.sizes) > 0)
    assert ladder.rmse[-1] < 2


def test_each_plane_extends_the_file_and_halves_the_step():
    ladder = compression.by_planes(CAT)
    assert all(ladder.files[-1].startswith(file) for file in ladder.files)
    np.testing.assert_array_equal(ladder.steps[::-1], 2.0 ** np.arange(len(ladder.steps)))


@pytest.mark.parametrize("wavelet", wavelets.WAVELETS)
def test_rounding_the_kept_terms_costs_under_half_a_decibel(wavelet):
    transformed, terms = wavelets.transform(CAT, wavelet), CAT.size // 20
    decoded = codec.decode(compression.file_of(transformed, terms))
    assert np.count_nonzero(decoded.transform.coefficients) == terms
    exact = wavelets.rmse(CAT, wavelets.approximate(transformed, terms))
    assert wavelets.psnr(exact) - wavelets.psnr(wavelets.rmse(CAT, decoded.picture)) < 0.5


def test_haar_averages_are_the_means_of_blocks():
    for split, scale in enumerate(scales.pyramid(CAT, "haar").scales, start=1):
        side = 2**split
        blocks = CAT.reshape(len(CAT) // side, side, -1, side)
        np.testing.assert_allclose(scale.averages, blocks.mean(axis=(1, 3)))


def test_a_pyramid_needs_a_working_copy():
    with pytest.raises(InputError, match="working_copy"):
        scales.pyramid(CAT[1:], "haar")
