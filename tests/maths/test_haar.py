import numpy as np
import pytest
import pywt

from mlviz.errors import InputError
from mlviz.maths import haar

PIXELS = np.random.default_rng(0).uniform(0, 255, 16)


def test_the_splits_are_pywavelets_in_grey_levels():
    row = PIXELS
    for level, split in enumerate(haar.splits(PIXELS), start=1):
        row, details = pywt.dwt(row, "haar")
        assert split.averages == pytest.approx(row / 2 ** (level / 2))
        assert split.details == pytest.approx(details / 2 ** (level / 2))
    assert len(row) == 1


def test_the_terms_add_up_to_the_pixels_in_the_order_of_pywavelets_coefficients():
    terms, (_, *details) = haar.terms(PIXELS), pywt.wavedec(PIXELS, "haar")
    assert terms.sum(axis=0) == pytest.approx(PIXELS)
    assert terms[0] == pytest.approx(PIXELS.mean())
    sizes = np.sort(np.abs(np.concatenate(details)))[::-1]
    assert np.linalg.norm(terms[1:], axis=1) == pytest.approx(sizes)


@pytest.mark.parametrize("pixels", [[], [1], [1, 2, 3], [[1, 2], [3, 4]]])
def test_a_row_that_cannot_be_halved_to_one_is_refused(pixels):
    with pytest.raises(InputError):
        haar.terms(pixels)
