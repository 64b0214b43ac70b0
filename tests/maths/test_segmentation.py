import numpy as np
import pytest
from scipy.ndimage import binary_dilation, binary_erosion
from scipy.special import expit
from sklearn.metrics import jaccard_score, log_loss

from mlviz.data.segmenter import load_recording
from mlviz.errors import InputError
from mlviz.maths import metrics, segmentation, strokes
from mlviz.maths.strokes import FEATURE_SETS, UNPAINTED, Stroke

DISC = np.hypot(*(np.indices((40, 60)) - np.array([20, 22])[:, None, None])) < 12
STROKES = [Stroke(1, ((0.3, 0.5), (0.45, 0.5))), Stroke(0, ((0.05, 0.05), (0.9, 0.1), (0.9, 0.9)))]


def disc_photo(seed=0):
    noise = np.random.default_rng(seed).integers(0, 20, (*DISC.shape, 3))
    return (np.where(DISC[..., None], [200, 60, 30], [40, 110, 160]) + noise).astype(np.uint8)


def test_a_stroke_is_painted_where_it_was_drawn_at_its_width():
    labels = strokes.paint([Stroke(1, ((0.205, 0.31), (0.805, 0.31)), width=0.05)], (50, 100))
    assert np.flatnonzero(labels[:, 50] == 1).tolist() == [13, 14, 15, 16, 17]
    assert np.flatnonzero(labels[15] == 1)[[0, -1]].tolist() == [18, 82]
    assert set(labels.ravel()) == {1, UNPAINTED}


def test_later_strokes_cover_earlier_ones_and_a_tap_leaves_a_dot():
    across = Stroke(1, ((0, 0.5), (1, 0.5)), width=0.1)
    taps = [Stroke(0, ((0.25, 0.5),), width=0.001), Stroke(UNPAINTED, ((0.75, 0.5),), width=0.1)]
    assert strokes.paint([across, *taps], (21, 42))[10, [10, 20, 31]].tolist() == [0, 1, UNPAINTED]


@pytest.mark.parametrize("features", FEATURE_SETS)
def test_two_strokes_find_a_plain_disc_and_the_loss_only_falls(features):
    learning = segmentation.learn(disc_photo(), strokes.paint(STROKES, DISC.shape), features)
    rim = binary_dilation(DISC) & ~binary_erosion(DISC, iterations=2)  # blurred, so either way
    np.testing.assert_array_equal(learning.logits[-1][~rim] >= 0, DISC[~rim])
    assert learning.losses[0] == pytest.approx(np.log(2))
    assert np.all(np.diff(learning.losses) < 0)


def test_the_loss_is_that_of_the_map_on_the_painted_pixels_with_classes_weighted_equally():
    labels = np.full(DISC.shape, UNPAINTED)
    labels[18:23, 20:24], labels[:5, :50] = 1, 0  # 20 and 250 pixels: both divide 500
    learning = segmentation.learn(disc_photo(), labels)
    y = labels[labels != UNPAINTED]
    for loss, logits in zip(learning.losses, learning.logits, strict=True):
        p = expit(logits[labels != UNPAINTED].astype(float))
        weights = np.where(y, 1 / 20, 1 / 250)
        assert loss == pytest.approx(log_loss(y, p, sample_weight=weights), rel=1e-4)


@pytest.mark.parametrize("shape", [(1, 2), (2, 1), (1, 192), (7, 5)])
@pytest.mark.parametrize("features", FEATURE_SETS)
def test_blank_and_thin_photos_give_finite_maps(shape, features):
    labels = np.full(shape, UNPAINTED)
    labels.flat[[0, -1]] = 0, 1
    learning = segmentation.learn(np.zeros((*shape, 3), np.uint8), labels, features)
    assert np.isfinite(learning.logits).all()


@pytest.mark.parametrize(
    ("painted", "hint"),
    [([], "Paint a stroke"), (STROKES[:1], "some background"), (STROKES[1:], "some foreground")],
)
def test_strokes_of_one_class_get_a_hint(painted, hint):
    with pytest.raises(InputError, match=hint):
        segmentation.learn(disc_photo(), strokes.paint(painted, DISC.shape))


def test_the_cut_out_keeps_pixels_at_the_threshold_and_nothing_of_the_rest():
    photo = np.full((1, 4, 3), 90, np.uint8)
    cut = segmentation.cut_out(photo, np.array([[-1, 0, 0.4, 2]]), 0.5)
    assert cut[0].tolist() == [[0, 0, 0, 0]] + [[90, 90, 90, 255]] * 3


@pytest.mark.parametrize("seed", range(5))
def test_iou_and_pixel_losses_agree_with_scikit_learn(seed):
    random = np.random.default_rng(seed)
    truth, logits = random.random(200) < 0.3, random.normal(size=200)
    counts = metrics.confusion(truth, logits, 0)
    assert segmentation.iou(counts) == pytest.approx(jaccard_score(truth, logits >= 0))
    losses = segmentation.pixel_losses(truth, logits)
    assert losses.mean() == pytest.approx(log_loss(truth, expit(logits)))


def test_the_iou_of_two_empty_masks_is_undefined():
    assert np.isnan(segmentation.iou(metrics.Confusion(tp=0, fp=0, fn=0, tn=9)))


def test_the_recorded_net_learns_and_the_shown_images_are_typical():
    recording = load_recording()
    overall = segmentation.iou(recording.counts[-1])
    assert segmentation.iou(recording.counts[0]) < 0.35 < 0.8 < overall
    assert recording.losses[-1] < recording.losses[0] / 4
    shown = jaccard_score(recording.masks.ravel(), recording.logits[-1].ravel() >= 0)
    assert shown == pytest.approx(overall, abs=0.1)
