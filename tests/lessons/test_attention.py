import numpy as np
import pytest

from mlviz.data.transformer import load_reference
from tests.handwriting import DIGITS, in_a_link, written
from tests.readouts import as_number
from tests.visit import Visit


def reading(text):
    digit, share = text.split()
    return int(digit), as_number(share.strip("(>)"))


@pytest.mark.parametrize(
    ("scene", "mask"), [("gaze", "full"), ("steps", "full"), ("mask", "causal")]
)
@pytest.mark.parametrize(("digit", "layer", "head"), [(0, 2, 1), (5, 1, 3)])
def test_every_patch_shows_the_weight_that_torch_found(scene, mask, digit, layer, head):
    visit = Visit("attention", scene=scene, digit=digit, layer=layer, head=head)
    weights = load_reference()[f"{mask}_attention"][digit, layer - 1, head - 1]
    for patch, row in enumerate(weights, start=1):
        assert visit.number("favourite", patch=patch) == row.argmax() + 1
        assert visit.number("weight", patch=patch) == pytest.approx(row.max(), abs=0.0051)


def test_a_cold_soft_max_is_a_maximum():
    visit = Visit("attention")
    usual = visit.number("spread")
    visit.experiment("A very low temperature")
    assert visit.number("spread") < 1.1 < 2 < usual
    assert visit.number("weight") > 0.99


def test_a_hot_soft_max_is_a_mean_and_the_reading_suffers():
    visit = Visit("attention")
    digit, sureness = reading(visit.readouts()["prediction"])
    assert digit == 7 and sureness > 0.99
    visit.experiment("A very high temperature")
    assert visit.number("spread") > 15.5
    assert reading(visit.readouts()["prediction"])[1] < 0.95


def test_under_the_mask_nothing_looks_ahead():
    visit = Visit("attention")
    visit.experiment("The first token")
    assert (visit.number("favourite"), visit.number("weight")) == (1, 1)
    assert {visit.readouts(patch=patch)["future"] for patch in np.arange(1, 17)} == {"0%"}
    assert visit.readouts(patch=2)["story"].endswith("“the cat” and learns to predict “sat”.")


def test_each_stage_tells_its_part_with_the_numbers_on_show():
    visit = Visit("attention", scene="steps", patch=11)
    stories = [visit.readouts(stage=stage)["story"] for stage in range(1, 9)]
    shown = visit.readouts()
    assert "patch 11" in stories[0]
    assert f"Patch {shown['favourite']} gets {shown['weight']}" in stories[4]
    assert shown["prediction"] in stories[7]


@pytest.mark.parametrize("digit", DIGITS)
def test_a_drawn_digit_is_read(digit):
    visit = Visit("attention", scene="steps", ink=in_a_link(written(digit, "off-centre")))
    assert reading(visit.readouts()["prediction"])[0] == digit


@pytest.mark.parametrize("scene", ["gaze", "steps", "mask"])
def test_an_empty_pad_gives_a_hint(scene):
    assert "empty" in Visit("attention", scene=scene, ink=in_a_link([])).readouts()["pad"]


def test_a_click_chooses_a_head_unless_it_misses_them_all():
    visit = Visit("attention").gesture("head", [(11, 2)])
    assert visit.link == {"head": "3", "layer": "1"}
    assert visit.gesture("head", [(11, 20)]).link == {"head": "3", "layer": "1"}


def test_the_pad_takes_strokes():
    visit = Visit("attention").gesture("ink", *written(3, "off-centre"))
    assert reading(visit.readouts()["prediction"])[0] == 3
