"""What the outcomes of the least squares experiments say of their pictures."""

import numpy as np

from mlviz.maths import least_squares
from tests.visit import Visit


def test_the_wild_points_square_outweighs_the_rest_on_the_line_that_is_shown():
    visit = Visit("least_squares")
    visit.experiment("One wild point")
    assert visit.number("loss") < 1.01 * visit.number("least_loss")
    x, y = least_squares.noisy_line(outlier=True)
    squares = (y - np.polyval(np.polyfit(x, y, 1), x)) ** 2
    assert squares.max() > squares.sum() / 2


def test_qr_keeps_about_ten_digits_and_the_inverse_about_four():
    visit = Visit("least_squares")
    visit.experiment("Half the digits")
    digits = [-np.log10(visit.number(method)) for method in ("qr", "inverse")]
    np.testing.assert_allclose(digits, [10, 4], atol=1)
