import numpy as np
import pytest

from mlviz.course.links import OWN
from mlviz.data.images import png_bytes
from mlviz.figures import wavelets as figures
from mlviz.maths import compression, wavelets
from tests.visit import Visit


def with_upload(pixels, **query):
    visit = Visit("wavelets", photo="noise").upload("photo", "mine.png", png_bytes(pixels))
    return visit.go("wavelets", **query)


def test_details_are_mostly_small_and_sit_on_edges_except_in_noise():
    photo, noise = Visit("wavelets"), Visit("wavelets", photo="noise")
    assert photo.number("small") > 0.7 and photo.number("edges") > 0.8
    assert noise.number("small") < 0.15 and noise.number("edges") < 0.3


def test_smooth_wavelets_beat_haar_and_noise_has_no_large_few():
    visit = Visit("wavelets")
    outcome = visit.experiment("One term in twenty")
    assert visit.number("terms") == round(256 * 256 / 20)
    assert visit.readouts()["psnr"] in outcome
    photo = visit.number("rmse")
    assert photo < visit.set(wavelet="haar").number("rmse")
    visit.experiment("Compress pure noise")
    assert visit.number("rmse") > 5 * photo


def test_brick_is_smoother_than_grass_which_is_near_noise():
    visit = Visit("wavelets")
    visit.experiment("Grass or brick?")
    grass = visit.number("alpha")
    brick, noise = (visit.set(photo=name).number("alpha") for name in ("brick", "noise"))
    assert 0 < grass - noise < (brick - grass) / 2


def test_a_photo_that_is_too_small_is_refused_and_hides_no_other():
    tiny = np.zeros((8, 16, 3), np.uint8)
    assert "16 × 8 pixels" in with_upload(tiny, photo=OWN).warnings
    visit = with_upload(tiny, scene="smoothness")
    assert "16 × 8 pixels" in visit.warnings and visit.number("alpha") > 0


@pytest.mark.parametrize("level", [0, 255])
@pytest.mark.parametrize("wavelet", wavelets.WAVELETS)
def test_a_blank_picture_is_exact_at_once(level, wavelet):
    image = np.full((32, 32), level, np.uint8)
    scenes = [
        figures.scales(image, wavelet),
        figures.largest_terms(compression.by_terms(image, wavelet)),
        figures.bit_planes(compression.by_planes(image, wavelet)),
        figures.smoothness({"Blank": wavelets.smoothness(image, wavelet)}),
    ]
    assert all(scene.parcels for scene in scenes)
    assert scenes[0].readouts()["edges"] == "undefined"
    assert scenes[2].readouts({"planes": 99})["psnr"] == "∞ dB"
    assert scenes[3].readouts()["alpha"] == "∞"
