from itertools import permutations
from math import isnan

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics as reference

from mlviz.maths import logistic, metrics
from mlviz.maths.scored import Scored, thinned


@st.composite
def scored(draw):
    """Both classes, and scores coarse enough to tie."""
    rng = np.random.default_rng(draw(st.integers(0, 10_000)))
    y = np.append([0, 1], rng.integers(0, 2, draw(st.integers(0, 40))))
    return y, (0.3 * y + 0.7 * rng.random(len(y))).round(draw(st.integers(1, 5)))


@given(scored(), st.floats(0, 1))
def test_all_eight_metrics_match_scikit_learn(data, threshold):
    y, scores = data
    predicted, counts = scores >= threshold, metrics.confusion(y, scores, threshold)
    specificity = reference.recall_score(y, predicted, pos_label=0)
    expected = {
        "accuracy": reference.accuracy_score(y, predicted),
        "recall": reference.recall_score(y, predicted),
        "precision": reference.precision_score(y, predicted, zero_division=np.nan),
        "f1": reference.f1_score(y, predicted),
        "balanced_accuracy": reference.balanced_accuracy_score(y, predicted),
        "specificity": specificity,
        "false_positive_rate": 1 - specificity,
        "false_negative_rate": 1 - reference.recall_score(y, predicted),
    }
    assert {name: getattr(counts, name) for name in expected} == pytest.approx(
        expected, nan_ok=True
    )
    theirs = reference.confusion_matrix(y, predicted)
    np.testing.assert_array_equal(counts.matrix.T[::-1, ::-1], theirs)
    np.testing.assert_array_equal(metrics.confusion_matrix(y, predicted, 2).T, theirs)
    assert metrics.confusions(y, scores, [threshold]) == [counts]


@given(scored())
def test_the_curve_and_its_area_match_scikit_learn(data):
    rates, recalls, _ = reference.roc_curve(*data, drop_intermediate=False)
    np.testing.assert_allclose(metrics.curve(*data).false_positive_rate, rates)
    np.testing.assert_allclose(metrics.curve(*data).recall, recalls)
    assert metrics.auc(*data) == pytest.approx(reference.roc_auc_score(*data))


@given(scored(), st.floats(0, 1), st.integers(0, 20), st.integers(0, 20))
def test_no_threshold_beats_the_chosen_ones(data, required, price_fp, price_fn):
    curve = metrics.curve(*data)
    everything = [metrics.confusion(*data, threshold) for threshold in [*data[1], 2]]
    assert metrics.confusion(*data, curve.best_f1()).f1 == max(c.f1 for c in everything)
    enough = metrics.confusion(*data, curve.with_recall(required))
    assert enough.recall >= required
    assert enough.fp == min(c.fp for c in everything if c.recall >= required)
    cheapest = metrics.confusion(*data, curve.least_cost(price_fp, price_fn))
    costs = [price_fp * c.fp + price_fn * c.fn for c in [cheapest, *everything]]
    assert costs[0] == min(costs)


def test_a_chosen_threshold_has_no_needless_digits():
    assert metrics.curve([0, 0, 1, 1], [0.1, 0.3812, 0.4377, 0.9]).best_f1() == 0.4


def test_the_threshold_applies_to_probabilities_and_includes_ties():
    probabilities = logistic.sigmoid(np.array([-1, 0.2, 0.4, 2]))
    assert metrics.confusion([0, 1, 1, 1], probabilities, 0.5).accuracy == 1
    counts = metrics.confusion([0, 0, 1, 1], [0.2, 0.5, 0.5, 0.9], 0.5)
    assert counts == metrics.Confusion(tp=2, fp=1, fn=0, tn=1)


def test_no_predicted_positive_leaves_precision_undefined():
    counts = metrics.confusion([0, 1, 1], [0.1, 0.4, 0.7], 0.95)
    assert isnan(counts.precision) and counts.recall == 0 and counts.f1 == 0


@pytest.mark.parametrize("y", [[0, 0], [1, 1], []])
def test_one_class_or_none_still_gives_a_whole_matrix(y):
    scores = [0.2, 0.8][: len(y)]
    assert metrics.confusion(y, scores, 0.5).matrix.shape == (2, 2)
    assert metrics.confusion_matrix(y, y, 2).sum() == len(y)
    assert isnan(metrics.auc(y, scores))


def test_auc_counts_ties_as_half_in_any_order():
    y, scores = np.array([1, 1, 0, 0, 0]), np.array([0.8, 0.6, 0.6, 0.6, 0.1])
    for order in map(list, permutations(range(5))):
        assert metrics.auc(y[order], scores[order]) == pytest.approx(5 / 6)
    assert metrics.auc([0, 0, 0, 1, 1, 1], [0.1, 0.2, 0.6, 0.3, 0.4, 0.9]) == pytest.approx(7 / 9)


@pytest.mark.parametrize(
    ("scores", "threshold"), [([0.1], 0.5), ([0.1, np.nan], 0.5), ([0, 1], np.nan)]
)
def test_missing_scores_are_refused(scores, threshold):
    with pytest.raises(ValueError, match=r"labels but|missing"):
        metrics.confusion([0, 1], scores, threshold)


def test_thinning_keeps_even_quantiles_of_each_class():
    scores, y = np.random.default_rng(0).random(104), np.repeat([1, 0], [101, 3])
    few = thinned(Scored(y, scores), negatives=10, positives=5)
    quartiles = np.quantile(scores[y == 1], [0, 0.25, 0.5, 0.75, 1])
    np.testing.assert_allclose(few.scores[few.y == 1], quartiles)
    assert few.scores[few.y == 0].tolist() == sorted(scores[y == 0])
