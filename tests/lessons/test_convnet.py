import contextlib
import io

import numpy as np
import pytest
from scipy import ndimage
from sklearn import metrics

from mlviz.data import atlas, image_sets
from mlviz.errors import InputError
from mlviz.figures.pad import BUTTONS
from mlviz.lessons.convnet import shuffle
from mlviz.lessons.convnet.one_filter import FILTERS
from mlviz.maths import convnet, shuffling
from mlviz.maths.sliding_filter import slide
from tests.handwriting import DIGITS, in_a_link, written
from tests.tours import is_met, solutions, visit_step
from tests.visit import Visit

DEPTHS = range(6)


@pytest.mark.parametrize("digit", DIGITS)
def test_a_drawn_digit_is_read_and_ends_among_its_own_kind(digit):
    shown = Visit("convnet", ink=in_a_link(written(digit, "small"))).readouts(depth=5)
    assert (shown["prediction"], shown["company"]) == (str(digit), f"{digit}s")


@pytest.mark.parametrize(("lines", "words"), [([], "empty"), ([[(0.5, 0.5)]], "only a dot")])
def test_a_pad_without_a_digit_gives_a_hint_and_no_answer(lines, words):
    shown = Visit("convnet", ink=in_a_link(lines)).readouts()
    assert words in shown["remark"] and shown["prediction"] == "?"


def test_a_test_image_covers_the_drawing_and_keeps_it():
    ink = in_a_link(written(3))
    visit = Visit("convnet", ink=ink).set(digit=1)
    assert visit.number("prediction") == 2 and visit.link["ink"] == ink


def test_a_new_drawing_sends_neither_the_images_nor_the_maps_again():
    one, other = (Visit("convnet", ink=in_a_link(written(d))).animation.parcels for d in (2, 8))
    assert one[1:] == other[1:] and len(one[0].content) < 60_000


def test_the_snippet_of_a_drawing_reads_it_too():
    snippet = Visit("convnet", ink=in_a_link(written(5))).view.snippet()
    with contextlib.redirect_stdout(io.StringIO()) as output:
        exec(snippet, {})
    assert output.getvalue() == "prediction: 5\n"


@pytest.mark.parametrize("name", ["mnist", "fashion"])
def test_each_stop_shows_its_own_scores_and_depth_helps_once_trained(name):
    visit = Visit("convnet", scene="layers", data=name)
    assert sum(len(parcel.content) for parcel in visit.animation.parcels) < 2_850_000
    for checkpoint in (0, 2, 5):
        scores = atlas.layer_maps(name, checkpoint)
        for key in ("linear", "knn"):
            shown = [visit.number(key, depth=depth, training=checkpoint) for depth in DEPTHS]
            assert shown == pytest.approx(getattr(scores, key), abs=0.00051)
            assert checkpoint < 5 or (np.diff(shown[:5]) > 0).all()


def test_random_filters_help_but_a_random_hidden_layer_hurts():
    visit = Visit("convnet")
    outcome = visit.experiment("No training at all")
    pixels, _, block2, _, hidden, last = (visit.number("linear", depth=depth) for depth in DEPTHS)
    assert max(hidden, last) < pixels < block2 and f"{block2:.1%} at Block 2" in outcome
    assert f"only {last:.1%}" in outcome


def test_the_layers_carry_a_digit_home():
    visit = Visit("convnet", ink=in_a_link(written(0)))
    outcome = visit.experiment("A change of mind")
    label = image_sets.load().labels[int(visit.link["digit"])]
    first, last = (visit.readouts(depth=depth)["company"] for depth in (0, 5))
    assert first != last == f"{label}s" and f"this {label} lies among the {first}" in outcome


def test_shuffling_spares_the_neighbours_and_ruins_the_network():
    visit = Visit("convnet")
    visit.experiment("Shuffled pixels")
    steps = [visit.readouts(shuffled=share) for share in range(0, 101, 10)]
    assert {(step["knn"], step["distance_change"]) for step in steps} == {(steps[0]["knn"], "0")}
    assert visit.number("accuracy", shuffled=0) > 0.99
    assert visit.number("accuracy", shuffled=100) < 0.2


@pytest.mark.parametrize(("name", "percent"), [("mnist", 30), ("fashion", 70)])
def test_the_stored_shuffles_come_from_the_shipped_weights(name, percent):
    data, order = image_sets.load(name), shuffling.permutation(percent / 100)
    images, labels = data.images[: shuffle.COUNT], data.labels[: shuffle.COUNT]
    live = shuffling.measure(image_sets.network(name), images, labels, order)
    shown = Visit("convnet", scene="shuffle", data=name).readouts(shuffled=percent)
    assert (shown["accuracy"], shown["knn"]) == (f"{live.convnet:.1%}", f"{live.knn:.1%}")


@pytest.mark.parametrize(("name", "checkpoint"), [("mnist", 2), ("fashion", 5)])
def test_the_matrix_is_scikit_learns_for_the_shipped_weights(name, checkpoint):
    data, network = image_sets.load(name), image_sets.network(name, checkpoint)
    predicted = convnet.features(network, data.images, "logits").argmax(axis=1)
    shown = Visit("convnet", scene="mistakes", data=name, training=checkpoint).readouts()
    cells = [[int(shown[f"cell_{row}_{column}"]) for row in range(10)] for column in range(10)]
    assert cells == metrics.confusion_matrix(data.labels, predicted).tolist()
    for key, score in [("recall", metrics.recall_score), ("precision", metrics.precision_score)]:
        shares = [float(shown[f"{key}_{label}"].rstrip("%")) / 100 for label in range(10)]
        assert shares == pytest.approx(score(data.labels, predicted, average=None), abs=0.00051)


@pytest.mark.parametrize("name", ["mnist", "fashion"])
def test_the_worst_model_on_features_beats_the_best_on_pixels(name):
    visit = Visit("convnet", scene="classic", data=name)
    models = ("regression", "svm", "forest", "boosting")
    pixels, features = ([visit.number(f"{m}_{s}") for m in models] for s in ("pixels", "features"))
    assert max(pixels) < min(features)


def press(visit, button):
    return visit.gesture("pad_button", [(0, BUTTONS.index(button))])


def test_strokes_add_up_to_a_digit_and_can_be_undone_and_cleared():
    visit = Visit("convnet", digit=1)
    first, second = written(4)
    begun = visit.gesture("ink", first).link
    assert list(begun) == ["ink"]
    assert visit.gesture("ink", second).number("prediction") == 4
    assert press(visit, "Undo").link == begun
    assert "empty" in press(visit, "Clear").readouts()["remark"]


def test_examples_follow_each_other_and_undo_uncovers_the_drawing():
    visit = Visit("convnet", ink=in_a_link(written(3)))
    assert [press(visit, "Example").number("prediction") for _ in range(2)] == [7, 2]
    assert press(visit, "Undo").number("prediction") == 3
    assert press(visit.set(digit=9999), "Example").link["digit"] == "0"


def test_a_broken_drawing_or_digit_in_a_link_is_dropped():
    assert Visit("convnet", ink="nonsense").number("prediction") == 7
    assert Visit("convnet", ink=in_a_link(written(3)), digit=10_000).number("prediction") == 3


def test_a_click_on_a_layer_goes_there():
    assert Visit("convnet").gesture("layer_4", [(0.5, 0.5)]).link == {"depth": "4"}


def test_a_mistake_opens_inside_the_network_that_made_it():
    visit = Visit("convnet", scene="mistakes").gesture("cell", [(1, 7)]).move(training=2)
    assert visit.link["cell"] == "1,7"
    visit.gesture("example", [(14, 14)])
    assert visit.link["checkpoint"] == "2" and visit.number("prediction") == 1
    assert image_sets.load().labels[int(visit.link["digit"])] == 7


def test_a_share_is_no_cell_and_clothes_do_not_open_on_the_pad():
    visit = Visit("convnet", scene="mistakes", data="fashion")
    with pytest.raises(InputError, match="Click a count"):
        visit.gesture("cell", [(10, 3)])
    assert visit.gesture("example", [(14, 14)]).link == {"data": "fashion", "scene": "mistakes"}


def test_the_tour_follows_the_students_own_drawing():
    visit = visit_step("convnet", "Ten scores, one answer")
    assert visit.number("prediction") == 7
    assert is_met(visit.gesture("ink", written(3)[0]))
    for step in visit.view.stretch:
        visit.visitor.go_to(step)
        assert visit.look().number("prediction") == 3
    assert step.title == "Follow your digit" and visit.readouts(depth=5)["company"] == "3s"


@pytest.mark.parametrize("name", FILTERS)
def test_a_filters_sums_and_pooling_are_scipys(name):
    result = slide(image_sets.load().images[0], FILTERS[name])
    sums = ndimage.correlate(result.pixels, FILTERS[name], mode="constant")
    np.testing.assert_allclose(result.sums, sums, atol=1e-9)
    np.testing.assert_allclose((result.patches * result.weights).sum(axis=(2, 3)), sums, atol=1e-9)
    pooled = ndimage.maximum_filter(sums, 2)[1::2, 1::2]
    np.testing.assert_allclose(result.kept, pooled.clip(0), atol=1e-9)


@pytest.mark.parametrize(
    ("name", "down", "right"),
    [("lower", 1, 0), ("upper", -1, 0), ("left", 0, -1), ("right", 0, 1), ("slanting", 1, 1)],
)
def test_each_filter_finds_the_edge_that_it_is_named_for(name, down, right):
    rows, columns = np.indices((28, 28)) - 13.5
    sums = slide(255 * (np.hypot(rows, columns) < 8), FILTERS[name]).sums
    found = sums == sums.max()
    assert np.sign([rows[found].mean(), columns[found].mean()]).tolist() == [down, right]


@pytest.mark.parametrize("title", ["A filter looks for one pattern", "Slide the filter everywhere"])
def test_the_sum_is_large_under_a_stroke_and_negative_above_it(title):
    visit, image = visit_step("convnet", title), image_sets.load().images[0].astype(int)
    sums = np.reshape([visit.number("sum", place=place + 1) for place in range(784)], (28, 28))
    brighter_above = np.roll(image, 1, axis=0) - np.roll(image, -1, axis=0)
    assert (sums >= 2).sum() >= 10 and (brighter_above[sums >= 2] > 0).all()
    assert (brighter_above[sums <= -2] < 0).all()


def test_relu_turns_a_negative_square_into_zero():
    visit = visit_step("convnet", "Keep the strongest matches")
    assert visit.number("kept") == visit.number("largest") > 2
    assert {visit.number("kept", **place) for place in solutions(visit)} == {0}


def test_the_blocks_have_the_tours_sizes_and_filters_for_both_strokes():
    outputs = convnet.activations(image_sets.network("mnist"), image_sets.load().images[:1])
    shapes = [output.shape[1:] for output in outputs.values()][1:]
    assert shapes == [(16, 14, 14), (32, 7, 7), (64, 3, 3), (64,), (10,)]
    bar, slant = (outputs["block1"][0, :, rows].max(axis=(1, 2)) for rows in np.s_[:5, 7:12])
    assert (bar > 1.5 * slant).any() and (slant > 1.5 * bar).any()


def test_a_bias_makes_a_tile_glow_without_ink():
    blank = convnet.activations(image_sets.network("mnist"), np.zeros((1, 28, 28)))["block1"][0]
    assert (blank > 0).all(axis=(1, 2)).any()


@pytest.mark.parametrize(("layer", "side"), [("block1", 4), ("block2", 10), ("block3", 22)])
def test_a_number_in_a_deeper_block_depends_on_more_pixels(layer, side):
    """Each image has one row of pixels lit, but for the last, which is blank."""
    images = 255 * np.eye(29, 28)[:, :, None] * np.ones(28)
    outputs = convnet.activations(image_sets.network("mnist"), images)[layer]
    middle = outputs[:, :, outputs.shape[2] // 2, outputs.shape[3] // 2]
    rows = np.flatnonzero(np.abs(middle - middle[-1]).max(axis=1) > 1e-4)
    assert np.ptp(rows) + 1 == side


def test_the_glow_moves_with_the_stroke():
    images = np.zeros((2, 28, 28))
    images[0, 4:7, 8:20] = images[1, 20:23, 8:20] = 255
    top, bottom = convnet.activations(image_sets.network("mnist"), images)["block1"]
    assert top.shape == (16, 14, 14) and not np.allclose(top, bottom)
    np.testing.assert_allclose(top[:, 1:5], bottom[:, 9:13], atol=1e-5)


def test_a_star_is_read_as_a_digit():
    angles = np.radians(144 * np.arange(6))
    star = 0.5 + 0.4 * np.column_stack([np.sin(angles), -np.cos(angles)])
    visit = visit_step("convnet", "Ten scores, one answer").gesture("ink", star)
    assert visit.number("prediction") in range(10)


def test_training_takes_the_network_from_guessing_to_reading():
    visit = visit_step("convnet", "Who chose the filters?")
    assert visit.number("accuracy") < 0.11 and visit.number("accuracy", training=5) > 0.99


def test_only_the_deeper_layers_are_enough_for_a_linear_model():
    visit = visit_step("convnet", "How deep is deep enough?")
    assert [is_met(visit, depth=depth) for depth in (0, 1, 4)] == [False, False, True]
