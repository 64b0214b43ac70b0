"""What the lesson on least squares claims."""

import numpy as np
import pytest

from mlviz.maths import least_squares
from tests.visit import Visit


def after(title):
    visit = Visit("least_squares")
    visit.experiment(title)
    return visit


def test_no_line_that_the_student_can_set_beats_the_least_squares():
    visit = Visit("least_squares", points="diabetes")
    assert visit.number("least_loss") == pytest.approx(3890.5, abs=0.1)
    first, second = visit.animation.axes
    losses = [
        visit.number("loss", **{first.key: a, second.key: b})
        for a in np.asarray(first.values)[::4]
        for b in np.asarray(second.values)[::4]
    ]
    assert visit.number("least_loss") <= min(losses) < 1.05 * visit.number("least_loss")


def test_one_wild_point_flattens_the_line():
    lines = [least_squares.fit_line(*least_squares.noisy_line(outlier=w)) for w in (False, True)]
    assert lines[1].weights[0] < 0.8 * lines[0].weights[0]
    assert f"to {lines[1].weights[0]:.2f}" in Visit("least_squares").experiment("One wild point")


def test_the_wild_points_square_outweighs_the_rest_on_the_line_that_is_shown():
    visit = Visit("least_squares")
    visit.experiment("One wild point")
    assert visit.number("loss") < 1.01 * visit.number("least_loss")
    x, y = least_squares.noisy_line(outlier=True)
    squares = (y - np.polyval(np.polyfit(x, y, 1), x)) ** 2
    assert squares.max() > squares.sum() / 2


def test_far_points_mislead_least_squares_but_not_logistic_regression():
    visit = after("Far out on the right side")
    near, far = (
        {m: visit.number(f"{m}_accuracy", distance=d) for m in ("squares", "logistic")}
        for d in (0, 12)
    )
    assert far["squares"] < near["squares"] - 0.05
    assert far["logistic"] == pytest.approx(near["logistic"], abs=0.005)


def test_the_inverse_errs_far_more_than_qr_and_singular_designs_are_explained():
    visit = after("How many digits survive?")
    assert visit.number("inverse") > 1e3 * visit.number("qr")
    assert "singular" in visit.readouts(digits=16)["remark"]
    assert "singular" in Visit("least_squares", count=1).warnings


def test_qr_keeps_about_ten_digits_and_the_inverse_about_four():
    visit = Visit("least_squares")
    visit.experiment("How many digits survive?")
    digits = [-np.log10(visit.number(method)) for method in ("qr", "inverse")]
    np.testing.assert_allclose(digits, [10, 4], atol=1)
