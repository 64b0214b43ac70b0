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
from mlviz.data import titanic as titanic_data
from mlviz.drawing.marks import Points
from mlviz.drawing.views import Panel, Table
from mlviz.errors import InputError
from mlviz.figures.animation import leaves
from mlviz.figures.threshold_dots import dots_scene
from mlviz.figures.thresholds import threshold_scene
from mlviz.lessons.thresholds import dots, sources
from mlviz.maths import logistic, scored, titanic
from tests.own_tables import csv
from tests.tours import on_show, solutions, visit_step
from tests.visit import Visit

OUTCOMES = ("tp", "fp", "fn", "tn")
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


def step(title):
    return visit_step("thresholds", title)


def counts(visit, **position):
    return [int(visit.number(name, **position)) for name in OUTCOMES]


def along(visit, name):
    return np.array([visit.number(name, threshold=t) for t in visit.animation.axes[0].values])


def figure_parts(scene):
    table = next(view for view in leaves(scene.view) if isinstance(view, Table))
    marks = next(view for view in leaves(scene.view) if isinstance(view, Panel)).marks
    return table, next(mark for mark in marks if isinstance(mark, Points))


@pytest.mark.parametrize("figure", [threshold_scene, dots_scene])
def test_each_cell_names_and_lights_the_points_that_it_counts(figure):
    scores = sources.score_breast_cancer()
    scene = figure(scored.sweep(scores))
    table, points = figure_parts(scene)
    for frame, threshold in enumerate(scene.axes[0].values):
        matrix = reference.confusion_matrix(scores.y, scores.scores >= threshold).T[::-1, ::-1]
        cells = points.cells.values[frame]
        assert np.bincount(cells, minlength=4).tolist() == matrix.ravel().tolist()
        assert np.array_equal(table.cells.values[frame], matrix)
        assert np.array_equal(points.classes, cells % 2 == 0)
        missed = "cancer missed" if matrix[1, 0] == 1 else "cancers missed"
        assert table.units.values[frame][1][0] == missed
    assert table.lights and scene.readouts()["fn"] == "8"


def test_the_titanics_cells_have_names_and_a_clouds_have_none():
    def units(scores):
        return figure_parts(threshold_scene(scored.sweep(scores)))[0].units

    passengers = titanic.study(titanic_data.passengers()).scores()
    assert units(passengers).values[-1][1][0] == "survivors missed"
    assert units(scored.Scored(passengers.y, passengers.scores)) is None


@pytest.mark.parametrize("people", dots.PEOPLE)
def test_the_dots_snippet_and_shares_agree_with_the_counts(people):
    visit = Visit("thresholds", scene="dots", people=people, threshold=0.3)
    with contextlib.redirect_stdout(io.StringIO()):
        exec(visit.view.snippet(), made := {})
    y, predicted = made["scores"].y, made["scores"].scores >= 0.3
    tn, fp, fn, tp = reference.confusion_matrix(y, predicted).ravel()
    assert counts(visit) == [tp, fp, fn, tn]
    assert (visit.number("misses"), visit.number("false_alarms")) == (fn, fp)
    assert visit.number("false_positive_rate") == pytest.approx(fp / (fp + tn), abs=5.1e-4)
    for name in ("recall", "precision", "accuracy"):
        expected = getattr(reference, f"{name}_score")(y, predicted)
        assert visit.number(name) == pytest.approx(expected, abs=5.1e-4)
    assert f"FN)$ is {reference.f1_score(y, predicted):.1%}." in visit.view.maths()


def test_the_few_patients_overlap_so_finding_every_cancer_raises_false_alarms():
    visit = step("A threshold makes the decision")
    tp, fp, fn, _ = counts(visit)
    assert (tp + fn, fp) == (12, 0)
    assert all(visit.number("fp", **place) >= 3 for place in solutions(visit))
    assert counts(step("Every patient gets a score")) == counts(visit)


def test_a_rising_threshold_trades_false_alarms_for_misses():
    visit = step("One mistake or the other")
    assert counts(visit) == [106, 179, 0, 0] and len(samples.breast_cancer().test[1]) == 285
    misses, false_alarms = along(visit, "misses"), along(visit, "false_alarms")
    assert np.all(np.diff(misses) >= 0) and np.all(np.diff(false_alarms) <= 0)
    assert (misses[-1], false_alarms[-1]) == (106, 0) and np.all(misses + false_alarms > 0)


def test_the_missed_cancers_are_top_left_and_get_their_initials_a_step_later():
    def matrix(title):
        return on_show(step(title), "Table")[0]

    assert matrix("Four things can happen")["tags"] is None
    assert matrix("The textbook names")["tags"][1][0] == "false negative, FN"
    scene = dots_scene(scored.sweep(sources.score_breast_cancer()))
    _, points = figure_parts(scene)
    x, height = points.xy[points.cells.values[scene.axes[0].frame(0.5)] == 2].T
    assert x.max() < 0.5 and height.min() > points.xy[points.classes == 0, 1].max()


@pytest.mark.parametrize(
    ("title", "price"),
    [("Recall: how many did we find?", "fp"), ("Precision: can we trust an alarm?", "fn")],
)
def test_recall_and_precision_are_each_paid_for_with_the_other_mistake(title, price):
    visit = step(title)
    assert min(visit.number(price, **place) for place in solutions(visit)) > visit.number(price) + 5


@pytest.mark.parametrize("title", ["Every threshold in one curve", "Find the survivors"])
def test_a_goal_with_two_sides_leaves_room_for_a_hand(title):
    places = [place["threshold"] for place in solutions(step(title))]
    assert min(places) > 0 and max(places) - min(places) >= 0.05


def test_a_test_that_never_raises_the_alarm_is_accurate_when_cancer_is_rare():
    visit = step("When cancer is rare")
    assert counts(visit) == [0, 0, 5, 179]
    assert (round(visit.number("accuracy"), 2), visit.number("recall")) == (0.97, 0)


def test_a_lower_threshold_can_lower_precision_but_never_recall():
    visit = step("A lower threshold")
    assert np.all(np.diff(along(visit, "recall")) <= 0)
    assert visit.number("precision", threshold=0.2) < visit.number("precision")
    assert visit.number("fp", threshold=0.2) > visit.number("fp")
