"""What the lesson on thresholds claims."""

import contextlib
import io

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics as reference
from sklearn.datasets import load_breast_cancer

from mlviz.course import kinds
from mlviz.data import samples
from mlviz.errors import InputError
from mlviz.maths import logistic
from tests.own_tables import csv
from tests.visit import Visit

SCORES = pd.DataFrame({"row": range(5), "score": [0.2, 0.5, 0.5, 0.9, None], "y": [0, 0, 1, 1, 1]})


def with_scores(content):
    return Visit("thresholds", source="table").upload("scores", "mine.csv", content)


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
    assert [readouts[name] for name in ("precision", "recall", "f1")] == [
        "undefined",
        *["0.0%"] * 2,
    ]


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ({"size": 0}, "no training points"),
        ({"balance": 1}, "one class"),
        ({"balance": 0}, "one class"),
    ],
)
def test_no_points_and_one_class_are_explained(query, message):
    assert message in Visit("thresholds", **query).warnings


def test_both_ends_of_every_slider_give_a_picture_or_a_reason():
    settings = {key: control.setting for key, control in Visit("thresholds").controls.items()}
    ends = {key: (s.low, s.high) for key, s in settings.items() if isinstance(s, kinds.Slider)}
    ends |= {
        k: (s.rungs[0], s.rungs[-1]) for k, s in settings.items() if isinstance(s, kinds.Ladder)
    }
    assert {"gap", "size", "recall", "price_fn"} <= ends.keys()
    for key, values in ends.items():
        for value in values:
            trial = Visit("thresholds", **{key: value})
            assert key in trial.link and (trial.animation or trial.warnings)


def test_it_takes_an_outside_models_scores(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.csv").write_bytes(csv(SCORES))
    visit = with_scores(csv(SCORES))
    assert [visit.number(name) for name in ("tp", "fp", "fn", "tn")] == [2, 1, 0, 1]
    assert "for lack of a label or a score: 1." in visit.texts("caption")
    with contextlib.redirect_stdout(io.StringIO()) as output:
        exec(visit.view.snippet(), {})
    printed = dict(line.split(": ", 1) for line in output.getvalue().splitlines())
    assert printed and printed.items() <= visit.readouts().items()
    assert visit.set(scores_positive="0").number("tp") == 1
    assert visit.link == {"source": "table", "scores": "own-2-1-0"}
    with pytest.raises(InputError, match="needs a column of scores"):
        visit.upload("scores", "mine.csv", b"a,b\nx,y\nz,w\n")
    assert visit.look().number("tp") == 1


def test_doubts_about_the_file_stand_above_the_picture():
    visit = with_scores(b"0.2,0\n0.6,0\n0.5,1\n0.9,1\n")
    assert "first row looks like data" in visit.view.main[0].markdown


def test_a_link_tells_the_next_visitor_that_the_scores_are_missing():
    link = with_scores(csv(SCORES)).link
    assert link == {"source": "table", "scores": "own"}
    other = Visit("thresholds", **link)
    assert other.texts("info").count("the data is not included") == 1
    assert other.readouts() == Visit("thresholds", **other.link).readouts()
    assert "own" not in str(other.link)
