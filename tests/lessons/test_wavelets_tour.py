"""What each step and question of the wavelets tour claims."""

import numpy as np
import pytest
from PIL import Image, ImageDraw

from mlviz.lessons.wavelets.eight_pixels import ROWS
from mlviz.maths import haar, scales, wavelets
from tests.tours import is_met, solutions, visit_step


def step(title):
    return visit_step("wavelets", title)


def image_of(visit):
    return wavelets.working_copy(visit.view.now.settings.photo.pixels)


def pixels_of(visit):
    return ROWS[visit.view.now.settings.pixels]


def test_neighbouring_pixels_are_usually_nearly_the_same():
    image = image_of(step("A photo is many numbers")).astype(int)
    assert image.shape == (256, 256)
    assert np.median(np.abs(np.diff(image))) <= 4 < np.median(np.abs(image - image.T)) / 10


def test_the_row_across_the_helmet_is_dark_and_jumps_at_the_white():
    visit = step("One row is a graph")
    helmet = image_of(visit)[int(next(solutions(visit))["row"]), 150:]
    assert np.median(helmet) < 40 and helmet.max() > 220
    assert np.abs(np.diff(helmet.astype(int))).max() > 80


def test_the_pair_on_the_edge_has_the_largest_detail():
    visit = step("An average and a detail")
    assert pixels_of(visit) == (202, 198, 196, 196, 184, 56, 42, 38)
    assert haar.splits(pixels_of(visit))[0].details.tolist() == [2, 0, 64, 2]
    assert visit.readouts()["rule"] == "202 = 200 + 2 and 198 = 200 − 2"


def test_three_splits_leave_one_average_and_seven_details_of_which_four_are_tiny():
    splits = haar.splits(pixels_of(step("Split the averages again")))
    details = np.concatenate([split.details for split in splits])
    assert len(splits) == 3 and splits[-1].averages.tolist() == [139]
    assert len(details) == 7 and (np.abs(details) <= 2).sum() == 4


@pytest.mark.parametrize("pixels", ROWS.values())
def test_the_made_up_rows_need_no_rounding(pixels):
    assert not (haar.terms(pixels) % 1).any()


def test_four_terms_rebuild_the_row():
    assert next(solutions(step("Each detail is a wavelet"))) == {"terms": 4}


def test_the_large_details_lie_on_the_edges():
    visit = step("Split the whole photo")
    assert visit.number("small") > 0.7 and visit.number("edges") > 0.8


def test_one_term_in_twenty_is_enough_and_the_wall_keeps_large_blocks():
    visit = step("Keep only the largest terms")
    terms = int(next(solutions(visit))["terms"])
    assert terms == round(65_536 / 20)
    rebuilt = wavelets.approximate(wavelets.transform(image_of(visit)), terms)
    changes = np.abs(np.diff(rebuilt)) > 0.01
    wall, collar = changes[:64, 156:184], changes[96:144, 64:144]
    assert wall.mean() < collar.mean() / 2


def test_a_rounder_wavelet_has_a_smaller_error_with_as_many_terms():
    visit = step("Rounder wavelets")
    assert not list(solutions(visit))
    assert is_met(visit.set(wavelet="cdf97")) and visit.number("terms") == 3277


def test_noise_keeps_a_much_larger_error():
    photo = step("Rounder wavelets").number("rmse")
    assert round(photo) == 14 and step("Does it work for every picture?").number("rmse") > 4 * photo


def test_an_average_and_a_detail_give_the_pixels_back():
    (right,) = [a for a in step("Back to the pixels").view.step.answers if a.is_right]
    (split,) = haar.splits([int(text) for text in right.text.split(" and ")])
    assert (split.averages[0], split.details[0]) == (100, 10)


def test_a_smaller_file_has_a_larger_error_and_the_sky_needs_few_terms():
    visit = step("A small file and a good photo")
    terms = visit.animation.axes[0].values
    assert (np.diff([visit.number("rmse", terms=count) for count in terms]) < 0).all()
    assert list(solutions(visit))
    strength = scales.pyramid(image_of(visit), "haar").scales[0].strength
    assert (strength[:14] < scales.SMALL).mean() > 0.99


def test_a_ball_needs_fewer_terms_than_grass_or_speckles():
    visit, ball = step("Which picture needs the fewest terms?"), Image.new("L", (256, 256), 200)
    ImageDraw.Draw(ball).ellipse((60, 60, 190, 190), 30)
    busy = [image_of(visit.go("wavelets", photo=name)) for name in ("grass", "noise")]
    plain, *others = (
        wavelets.rmse(image, wavelets.approximate(wavelets.transform(image), 1000))
        for image in [np.asarray(ball), *busy]
    )
    assert plain < min(others) / 5
