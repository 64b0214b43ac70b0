"""What the generalization and classifiers lessons claim."""

import contextlib
import io

import numpy as np
import pytest

from mlviz.maths.cloud_edits import Edits
from mlviz.maths.model_kinds import KINDS
from mlviz.ui import drawn_points
from mlviz.ui.scenes.generalization import parts
from tests.visit import Visit

SCENES = [
    *(("generalization", s) for s in ("complexity", "split", "stopping", "folds", "data")),
    *(("classifiers", s) for s in ("gallery", "model", "lift")),
]


def tried(slug, title):
    visit = Visit(slug)
    return visit, visit.experiment(title)


def test_the_errors_part_as_the_boundary_goes_from_underfit_to_overfit():
    visit = Visit("generalization")
    levels = visit.animation.axes[0].values
    training, validation = (
        [visit.number(name, complexity=level) for level in levels]
        for name in ("training_error", "validation_error")
    )
    assert training[0] > 0.08 and training[-1] < 0.01
    assert validation[0] > min(validation) < validation[-1] - 0.05
    assert visit.readouts()["verdict"].startswith("Underfitting")
    assert visit.readouts(complexity=levels[-1])["verdict"].startswith("Overfitting")
    assert {visit.readouts(complexity=level)["test_error"] for level in levels} == {"hidden"}


def test_a_commitment_made_on_other_data_reveals_nothing():
    assert Visit("generalization", committed="123,1").readouts()["test_error"] == "hidden"


def test_early_stopping_keeps_a_better_model_than_going_on():
    visit = Visit("generalization", scene="stopping")
    assert visit.number("stop") == visit.number("best") + 10
    assert visit.number("best_loss") < visit.number("validation_loss", trees=150)
    assert visit.number("training_loss", trees=150) < visit.number("best_loss") / 5


@pytest.mark.parametrize(
    ("flaw", "bad", "sound"),
    [
        ("scarce", {}, {"rows": 700}),
        ("mislabelled", {}, {"wrong": 0}),
        ("partial", {}, {"covered": 100}),
    ],
)
def test_the_strong_model_wins_only_on_sound_data(flaw, bad, sound):
    visit = Visit("generalization", scene="data", flaw=flaw)
    assert visit.number("strong", **bad) < visit.number("simple") < visit.number("strong", **sound)


def test_learning_by_heart():
    visit, outcome = tried("generalization", "Learning by heart")
    depth = int(visit.readouts()["best"].removeprefix("depth "))
    assert visit.number("training_error", complexity=20) < 0.03
    least, last = (visit.number("validation_error", complexity=d) for d in (depth, 20))
    assert depth < 10 and last > least + 0.05 and f"least at depth {depth}" in outcome


def test_the_luck_of_the_split():
    visit, outcome = tried("generalization", "The luck of the split")
    scores = [visit.number("accuracy", round=r) for r in range(1, 11)]
    assert visit.number("deviation") == pytest.approx(np.std(scores, ddof=1), abs=1e-3)
    assert visit.number("deviation") > 0.05 and visit.readouts()["mean"] in outcome
    assert f"from {min(scores):.1%} to {max(scores):.1%}" in outcome
    assert all((8 * score).is_integer() for score in scores)


def test_half_of_the_world():
    visit, outcome = tried("generalization", "Half of the world")
    assert visit.number("strong") + 0.1 < visit.number("simple")
    assert visit.number("simple") < visit.number("strong", covered=100)
    assert outcome.count("%") == 3


def test_curved_models_beat_lines_on_the_moons():
    visit = Visit("classifiers")
    best = {m: max(visit.number(m, level=level) for level in range(1, 6)) for m in KINDS}
    lines = max(best.pop("logistic"), best.pop("linear_svm"))
    assert min(best.values()) > lines + 0.05


def test_spirals():
    visit, outcome = tried("classifiers", "Spirals")
    lines = {"logistic", "linear_svm"}
    bending = [visit.number(model) for model in KINDS if model not in lines]
    assert len(bending) == 6 and min(bending) > 0.94 and "All six" in outcome
    for model in lines:
        assert max(visit.number(model, level=level) for level in range(1, 6)) < 0.7
        assert visit.readouts()[model] in outcome


def test_one_neighbour():
    visit, _ = tried("classifiers", "One neighbour")
    assert visit.number("training_accuracy") == 1
    assert visit.number("accuracy") + 0.05 < visit.number("accuracy", k=25)


def test_who_holds_the_line():
    visit, _ = tried("classifiers", "Who holds the line?")
    for name in ("margin", "support"):
        assert visit.number(name, c=20) < visit.number(name, c=0.01) / 2


@pytest.mark.parametrize("model", KINDS)
def test_every_model_has_the_same_accuracy_on_the_thresholds_page(model):
    opened = Visit("classifiers", scene="model", model=model, shape="xor", size=100, spread=2)
    judged = Visit("thresholds", source="classifier", **opened.link)
    assert judged.number("accuracy") == opened.number("accuracy")


@pytest.mark.parametrize(("slug", "scene"), SCENES)
def test_no_points_and_one_class_get_a_message(slug, scene):
    assert "no " in Visit(slug, scene=scene, points="current", size=0).warnings
    assert "class" in Visit(slug, scene=scene, points="current", balance=0).warnings


@pytest.mark.parametrize(("slug", "scene"), SCENES)
@pytest.mark.parametrize("source", ["table", "drawn"])
def test_the_students_own_data_gets_a_picture_that_the_snippet_reproduces(slug, scene, source):
    line = np.column_stack([np.linspace(-3, 3, 12), np.ones(12)])
    drawn = drawn_points._format(Edits().add(line, 0).add(-line, 1))
    query = {"data": "titanic"} if source == "table" else {"size": 0, "drawn": drawn}
    visit = Visit(slug, scene=scene, points="current", **query).tab("The code")
    assert not visit.warnings
    with contextlib.redirect_stdout(io.StringIO()) as output:
        exec(visit.app.code[-1].value, {})
    printed = dict(line.split(": ") for line in output.getvalue().splitlines())
    assert printed and printed.items() <= visit.readouts().items()


def test_many_features_still_range_from_underfit_to_overfit():
    visit = Visit("generalization", data="cancer")
    assert "30 dimensions" in visit.readouts()["projection"]
    assert visit.number("training_error") > 0.02 > visit.number("training_error", complexity=13)


def test_a_table_too_wide_to_fit_quickly_gets_a_message(monkeypatch):
    monkeypatch.setattr(parts, "MOST_CELLS", 5690)
    assert "this lesson can take 10." in Visit("generalization", data="cancer", deal=77).warnings
