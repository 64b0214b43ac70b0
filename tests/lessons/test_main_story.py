"""What holds across the first three lessons."""

import pytest

from mlviz.course import kinds
from tests.visit import Visit


def test_the_cloud_follows_the_student_through_the_story():
    visit = Visit("point_clouds", gap=1.7, seed=8).set(spread=1.5)
    accuracy = visit.readouts()["accuracy"]
    assert visit.go("gradient_descent").readouts(step=500)["accuracy"] == accuracy
    assert visit.go("thresholds").readouts()["accuracy"] == accuracy
    assert visit.link == {"gap": "1.7", "seed": "8", "spread": "1.5"}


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


@pytest.mark.parametrize("slug", ["point_clouds", "gradient_descent", "thresholds"])
def test_both_ends_of_every_slider_give_a_picture_or_a_reason(slug):
    settings = {key: control.setting for key, control in Visit(slug).controls.items()}
    ends = {key: (s.low, s.high) for key, s in settings.items() if isinstance(s, kinds.Slider)}
    ends |= {
        k: (s.rungs[0], s.rungs[-1]) for k, s in settings.items() if isinstance(s, kinds.Ladder)
    }
    assert ends
    for key, values in ends.items():
        for value in values:
            trial = Visit(slug, **{key: value})
            assert key in trial.link and (trial.animation or trial.warnings)
