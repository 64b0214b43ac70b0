import io

import numpy as np
import pytest
from PIL import Image
from scipy import ndimage
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import jaccard_score

from mlviz.course import links
from mlviz.course.inputs import strokes as in_link
from mlviz.data.images import shrink
from mlviz.data.photos import load_photo
from mlviz.data.segmenter import load_recording
from mlviz.data.starter_strokes import STARTER_STROKES
from mlviz.errors import InputError
from mlviz.figures.pixel_colours import stops
from mlviz.maths import logistic, segmentation, strokes
from mlviz.maths.strokes import Stroke
from tests.tours import is_met, solutions, visit_step
from tests.visit import Visit

# Shares of the astronaut's width and height, away from the starter strokes.
FACE, BADGE, SLEEVE, VISOR = (0.44, 0.24), (0.33, 0.75), (0.22, 0.65), (0.72, 0.84)
FLAG, WALL, STAND = (0.04, 0.3), (0.9, 0.08), (0.88, 0.55)
COLLAR, DARK_STAND = (0.4, 0.4), (0.88, 0.6)
HELMET = [(122, 138), (155, 142), (177, 165), (138, 179)]  # in pixels of the model's copy
KEEP = Stroke(1, ((0.4, 0.5), (0.5, 0.8)))


def astronaut(features):
    small = shrink(load_photo("astronaut"), segmentation.MODEL_SIZE)
    labels = strokes.paint(STARTER_STROKES["astronaut"], small.shape)
    return small, labels, segmentation.learn(small, labels, features)


def test_the_starter_strokes_cut_the_astronaut_out():
    _, labels, learning = astronaut("edges")
    across, down = (192 * np.array([FACE, BADGE, SLEEVE, VISOR, FLAG, WALL, STAND])).astype(int).T
    assert np.all(labels[down, across] == strokes.UNPAINTED)
    assert (learning.logits[-1, down, across] >= 0).tolist() == [True] * 4 + [False] * 3


@pytest.mark.parametrize("photo", STARTER_STROKES)
def test_the_map_sharpens_as_the_loss_falls(photo):
    visit = Visit("segmentation", photo=photo)

    def undecided(step):
        low, high = (visit.number("kept", step=step, threshold=t) for t in (0.1, 0.9))
        return low - high

    assert visit.number("loss", step=0) == 0.693
    assert visit.number("loss") < 0.03
    assert undecided(0) == 1 > undecided(30) > undecided(500)


def test_colour_alone_stalls_because_no_line_through_colours_does_better():
    visit = Visit("segmentation")
    assert visit.readouts()["loss"] not in (outcome := visit.experiment("Colour alone"))
    assert visit.readouts()["loss"] in outcome
    small, labels, _ = astronaut("colour")
    rows = segmentation._training_pixels(small, labels, seed=0)
    X, y = strokes.describe(small, labels, rows, "colour")[rows], labels.ravel()[rows]
    least = logistic.log_loss(y, logistic.fit(X, y).logits(X))
    assert 0.5 < least <= visit.number("loss") < least + 0.03


def test_early_steps_find_the_outline_and_later_ones_grow_sure():
    visit = Visit("segmentation")
    visit.experiment("Sure, or only leaning?")
    assert visit.link["step"] == "4"
    assert visit.number("kept") < 0.1 < 0.4 < visit.number("kept", step=500)
    learning = astronaut("edges")[2]
    early, last = learning.logits[[learning.steps.tolist().index(4), -1]]
    assert np.mean((early >= 0) == (last >= 0)) > 0.85


def test_accuracy_flatters_the_young_net():
    visit = Visit("segmentation")
    visit.experiment("Accuracy flatters")
    tp, fp, fn, tn = (visit.number(name) for name in ("tp", "fp", "fn", "tn"))
    assert visit.number("accuracy") > 0.7 > 0.15 > visit.number("iou")
    assert (tp + fp) / (tp + fp + fn + tn) < 0.1
    assert visit.number("iou") == pytest.approx(tp / (tp + fp + fn), abs=0.005)
    counts = load_recording().counts[5]
    assert (tp, fp, fn, tn) == (counts.tp, counts.fp, counts.fn, counts.tn)


def test_strokes_of_one_class_get_a_hint_and_can_be_undone():
    visit = Visit("segmentation", starter=False, strokes_astronaut=in_link.as_text((KEEP,)))
    assert "paint some background" in visit.readouts()["hint"]
    assert "Paint a stroke" in visit.click("Undo").readouts()["hint"]


def test_strokes_outlive_an_experiment_and_a_change_of_photo():
    packed = in_link.as_text((KEEP,))
    visit = Visit("segmentation", strokes_astronaut=packed)
    visit.experiment("Colour alone")
    assert visit.set(photo="coffee").set(photo="astronaut").link["strokes_astronaut"] == packed


def test_strokes_survive_the_link_until_it_is_full():
    drawn = (KEEP, Stroke(strokes.UNPAINTED, ((-0.1, 1.1),), 0.06), Stroke(0, ((0, 1),) * 300))
    assert in_link.parse(in_link.as_text(drawn)) == drawn
    with pytest.raises(InputError, match="no room"):
        in_link.as_text((KEEP,) * 500)


@pytest.mark.parametrize("content", [b"", b"\2", b"\1\7\1\0\1aa", b"\1\1\1\0\0", b"\1\1\1\0\2aa"])
def test_nonsense_strokes_in_a_link_are_dropped(content):
    assert Visit("segmentation", strokes_astronaut=links.pack(content)).link == {}


def test_a_stroke_keeps_its_corners_and_its_turning_point():
    there_and_back = np.array([[0, 0], [0.2, 0], [0.5, 0], [0.3, 0], [0.1, 0]])
    assert in_link.corners(there_and_back).tolist() == [[0, 0], [0.5, 0], [0.1, 0]]
    assert in_link.corners(np.array([[0.3, 0.4]])).tolist() == [[0.3, 0.4]]


def test_each_pen_paints_its_own_label_with_the_chosen_brush():
    visit = Visit("segmentation", starter=False, brush="wide", photo="coffee")
    height, width, _ = shrink(load_photo("coffee"), segmentation.MODEL_SIZE).shape
    for pen in ("keep", "erase", "drop"):
        visit.gesture(pen, [[0, 0], [width / 4, height / 2], [width / 2, height]])
    assert in_link.parse(visit.link["strokes_coffee"]) == tuple(
        Stroke(label, ((0, 0), (0.5, 1)), 0.06) for label in (1, strokes.UNPAINTED, 0)
    )
    assert "strokes_coffee" not in visit.click("Clear mine").link


def test_a_new_stroke_brings_back_those_that_were_switched_off():
    packed = in_link.as_text((KEEP,))
    visit = Visit("segmentation", starter=False, mine=False, strokes_astronaut=packed)
    assert len(visit.gesture("keep", [[9, 9]]).view.now.settings.brush.strokes) == 2


def test_the_cut_out_is_that_of_the_players_position():
    visit = Visit("segmentation").move(step=4, threshold=0.7)
    alpha = np.asarray(Image.open(io.BytesIO(visit.download("Download the cut-out"))))[..., 3]
    assert (alpha > 0).mean() == pytest.approx(visit.number("kept"), abs=0.02)
    assert abs(visit.number("kept") - visit.number("kept", step=500, threshold=0.5)) > 0.05


def step(title):
    return visit_step("segmentation", title)


def at(spot):
    """Row and column in the model's copy of the astronaut."""
    return int(192 * spot[1]), int(192 * spot[0])


def test_the_suit_is_redder_than_the_wall():
    visit, places = step("Every pixel is an example"), stops((192, 192))
    suit, wall = (np.abs(places - at(spot)).sum(axis=1).argmin() + 1 for spot in (SLEEVE, WALL))
    assert is_met(visit, spot=suit) and visit.number("redness", spot=wall) < 0.1
    greys = np.full((2, 9, 9, 3), [[[[0]]], [[[255]]]])
    assert [strokes.colours(grey)[4, 4, :2] for grey in greys] == [
        pytest.approx([0, 0]),
        pytest.approx([1, 0]),
    ]


def test_the_painted_classes_share_their_blacks_and_whites():
    small, labels, _ = astronaut("colour")
    X, y = strokes.colours(small)[labels >= 0][:, :2], labels[labels >= 0]
    assert set(y[X[:, 0] < 0.1]) == set(y[X[:, 0] > 0.75]) == {0, 1}
    assert LogisticRegression().fit(X, y).score(X, y) < 0.8


def test_colour_alone_treats_the_collar_and_the_stand_alike():
    small, _, learning = astronaut("colour")
    assert max(small[at(COLLAR)].max(), small[at(DARK_STAND)].max()) < 60
    assert (learning.logits[-1][at(COLLAR)] > 0) == (learning.logits[-1][at(DARK_STAND)] > 0)
    assert step("Train on colour alone").number("loss", step=500) > 0.5


def test_each_choice_of_features_lowers_the_loss_and_the_last_meets_the_goal():
    visit = step("Give each pixel better features")
    losses = [visit.set(features=choice).number("loss") for choice in strokes.FEATURE_SETS]
    assert (np.diff(losses) < 0).all() and losses[-2] > 0.05 and is_met(visit)
    _, labels, learning = astronaut("edges")
    assert (labels[learning.logits[-1] > 0] == strokes.UNPAINTED).mean() > 0.5


def test_painting_over_the_helmet_drops_it():
    assert is_met(step("Cut it out").gesture("drop", HELMET))


def test_an_empty_mask_has_a_high_accuracy_and_no_overlap():
    for title, accuracy in [("How good is a mask?", 0.8), ("A small shoe", 0.92)]:
        visit = step(title)
        assert visit.number("accuracy") == pytest.approx(accuracy, abs=0.005)
        assert visit.number("iou") == 0


def test_only_a_circle_of_middle_size_overlaps_well():
    radii = [found["radius"] for found in solutions(step("Measure the overlap"))]
    assert len(radii) >= 4 and 10 < min(radii) < max(radii) < 20


def test_a_discs_iou_is_scikit_learns():
    truth = load_recording().masks[3]
    discs = segmentation.grow_disc(truth, np.array([0, 5, 20.5]))
    assert discs.centre - 0.5 == pytest.approx(ndimage.center_of_mass(truth)[::-1])
    assert discs.masks.sum(axis=(1, 2)) == pytest.approx(np.pi * discs.radii**2, rel=0.05)
    expected = [jaccard_score(truth.ravel(), mask.ravel()) for mask in discs.masks]
    assert [segmentation.iou(counts) for counts in discs.counts] == pytest.approx(expected)


def test_the_trained_net_overlaps_well_on_120_images():
    visit = step("A ConvNet needs no strokes")
    assert is_met(visit, trained=1200) and visit.number("fp") > 9 * visit.number("tn")
    assert sum(visit.number(name) for name in ("tp", "fp", "fn", "tn")) == 120 * 64 * 64


def test_only_a_lower_threshold_keeps_more():
    visit = step("Keep more of the photo")
    assert is_met(visit, threshold=0.04) and not is_met(visit, threshold=0.9)


def test_the_loss_on_the_strokes_is_nearly_zero():
    assert step("A tiny loss").number("loss") < 0.01
