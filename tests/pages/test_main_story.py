"""What the first three lessons claim."""

import numpy as np
import pytest
from sklearn import metrics as reference
from sklearn.datasets import load_breast_cancer

from mlviz.data import samples
from mlviz.maths import logistic
from tests.visit import Visit


@pytest.mark.parametrize("seed", range(4))
def test_the_presets_are_the_classic_demonstration(seed):
    visit = Visit("point_clouds", seed=seed)
    assert visit.click("Separable").number("accuracy") == 1
    assert visit.readouts()["separable"] == "Yes"
    assert visit.click("Overlapping").number("accuracy") == pytest.approx(0.75, abs=0.05)
    assert visit.number("bayes") == pytest.approx(0.75, abs=0.01)
    assert visit.readouts()["separable"] == "No"


def test_the_cloud_experiments():
    visit = Visit("point_clouds")
    visit.experiment("Would more data help?")
    assert visit.number("accuracy") == pytest.approx(visit.number("bayes"), abs=0.03)
    visit.experiment("A ring round a ring")
    assert visit.number("accuracy") < 0.6 and visit.number("bayes") > 0.995
    visit.experiment("A few wrong labels")
    assert visit.readouts()["separable"] == "No" and visit.number("accuracy") > 0.96


def test_the_cloud_follows_the_student_through_the_story():
    visit = Visit("point_clouds", gap=1.7, seed=8).set(spread=1.5)
    accuracy = visit.readouts()["accuracy"]
    assert visit.go("gradient_descent").readouts(step=500)["accuracy"] == accuracy
    assert visit.go("thresholds").readouts()["accuracy"] == accuracy
    assert visit.link == {"gap": "1.7", "seed": "8", "spread": "1.5"}


def test_the_descent_takes_its_time_and_reaches_the_optimum():
    visit = Visit("gradient_descent")
    least = visit.number("least_loss")
    assert visit.number("loss", step=10) > 2 * least
    assert visit.number("loss", step=500) == least


def test_the_descent_experiments():
    visit = Visit("gradient_descent")
    visit.experiment("A rate that is too high")
    assert visit.number("loss", step=30) > 1.5 * visit.number("least_loss")
    assert "without settling" in visit.readouts()["remark"]
    visit.experiment("Separable clouds")
    norms = [visit.number("norm", step=step) for step in (100, 500, 750, 1000)]
    assert np.diff(norms).min() > 0.05 and "no minimum" in visit.readouts()["remark"]
    visit.experiment("L2 cures it")
    assert visit.number("norm", step=500) == visit.number("norm", step=1000)
    assert visit.number("loss", step=1000) == visit.number("least_loss")


def test_a_diverging_run_says_so():
    visit = Visit("gradient_descent", l2=4, rate=1)
    assert "diverged" in visit.readouts()["remark"]


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ({"size": 0}, "no training points"),
        ({"balance": 1}, "one class"),
        ({"balance": 0}, "one class"),
    ],
)
def test_no_points_and_one_class_are_explained(query, message):
    assert "no line to fit" in Visit("point_clouds", **query).readouts()["formula"]
    assert message in Visit("gradient_descent", **query).warnings
    assert message in Visit("thresholds", **query).warnings


def test_rare_events_are_all_counted():
    visit = Visit("thresholds")
    visit.experiment("Rare events")
    tp, fp, fn, tn = (visit.number(name) for name in ("tp", "fp", "fn", "tn"))
    assert (tp + fn, tp + fp + fn + tn) == (100, 100_000)
    assert (visit.readouts()["negative_accuracy"], visit.number("negative_recall")) == ("99.90%", 0)
    assert visit.number("model_accuracy") > 0.999 and visit.number("recall") > 0.3


def test_malignant_is_positive():
    cloud = samples.breast_cancer()
    np.testing.assert_array_equal(cloud.y, 1 - load_breast_cancer().target)
    np.testing.assert_allclose(cloud.training[0].mean(axis=0), 0, atol=1e-12)
    predicted = logistic.fit(*cloud.training, 0.05).logits(cloud.test[0]) >= 0
    expected = reference.recall_score(cloud.test[1], predicted)
    assert Visit("thresholds", source="cancer").number("recall") == pytest.approx(
        expected, abs=5e-4
    )


@pytest.mark.parametrize(("title", "goal"), [("Miss no tumour", 1), ("Mistakes with prices", 2)])
def test_fewer_misses_cost_false_alarms(title, goal):
    visit = Visit("thresholds")
    visit.experiment(title)
    threshold = visit.animation.axes[0].stops[goal][1]
    assert threshold < 0.5
    assert visit.number("fn", threshold=threshold) < visit.number("fn")
    assert visit.number("precision", threshold=threshold) < visit.number("precision")


def test_precision_is_undefined_when_nothing_is_positive():
    readouts = Visit("thresholds", threshold=1, gap=1).readouts()
    assert (readouts["precision"], readouts["recall"], readouts["f1"]) == (
        "undefined",
        "0.0%",
        "0.0%",
    )


@pytest.mark.parametrize("slug", ["point_clouds", "gradient_descent", "thresholds"])
def test_both_ends_of_every_slider_give_a_picture_or_a_reason(slug):
    visit = Visit(slug)
    ends = {s.key: (s.min, s.max) for s in visit.app.slider}
    ends |= {
        s.key: [float(s.options[i].replace(",", "")) for i in (0, -1)]
        for s in visit.app.select_slider
    }
    for widget, values in ends.items():
        for value in values:
            key = widget.partition(":")[2]
            trial = Visit(slug, **{key: value})
            assert key in trial.link and (trial.animations or trial.warnings)
