"""What the lessons on least squares, optimizers, soft-max and the Titanic claim."""

import re

import numpy as np
import pytest

from mlviz.data.titanic import passengers
from mlviz.maths import least_squares, titanic
from tests.visit import Visit, as_number


def after(slug, title):
    visit = Visit(slug)
    visit.experiment(title)
    return visit


def test_no_line_that_the_student_can_set_beats_the_least_squares():
    visit = Visit("least_squares", points="diabetes")
    assert visit.number("least_loss") == pytest.approx(3890.5, abs=0.1)
    first, second = visit.animation.axes
    losses = [
        visit.number("loss", **{first.key: a, second.key: b})
        for a in np.asarray(first.values)[::4]
        for b in np.asarray(second.values)[::4]
    ]
    assert visit.number("least_loss") <= min(losses) < 1.05 * visit.number("least_loss")


def test_one_wild_point_flattens_the_line():
    lines = [least_squares.fit_line(*least_squares.noisy_line(outlier=w)) for w in (False, True)]
    assert lines[1].weights[0] < 0.8 * lines[0].weights[0]
    assert f"to {lines[1].weights[0]:.2f}" in Visit("least_squares").experiment("One wild point")


def test_far_points_mislead_least_squares_but_not_logistic_regression():
    visit = after("least_squares", "Too right")
    near, far = (
        {m: visit.number(f"{m}_accuracy", distance=d) for m in ("squares", "logistic")}
        for d in (0, 12)
    )
    assert far["squares"] < near["squares"] - 0.05
    assert far["logistic"] == pytest.approx(near["logistic"], abs=0.005)


def test_the_inverse_errs_far_more_than_qr_and_singular_designs_are_explained():
    visit = after("least_squares", "Half the digits")
    assert visit.number("inverse") > 1e3 * visit.number("qr")
    assert "singular" in visit.readouts(digits=16)["remark"]
    assert "singular" in Visit("least_squares", count=1).warnings


def test_the_rate_limit():
    under, over = (
        after("optimizers", "Just under the limit"),
        after("optimizers", "Just over the limit"),
    )
    assert under.number("descent", step=100) < under.number("descent", step=0) / 10
    assert "remark" not in under.readouts()
    assert over.number("descent", step=10) > over.number("descent", step=0)
    assert over.readouts(step=100)["descent"] == "diverged"
    assert over.readouts()["remark"] == "Descent diverged."
    assert over.number("momentum", step=100) < 0.01


def test_newton_ends_on_a_saddle_or_says_that_the_hessian_is_singular():
    visit = after("optimizers", "Newton and the saddle")
    assert visit.readouts()["remark"].startswith("Newton ended on a saddle")
    assert visit.number("descent", step=30) < 0.01 < visit.number("newton", step=30)
    stuck = Visit("optimizers", scene="race", surface="rosenbrock", start=(0, 0.005))
    assert "Newton met a singular Hessian" in stuck.readouts()["remark"]


def test_the_opener_has_a_minimum_a_maximum_and_an_inflection():
    visit = Visit("optimizers")
    stops = {label: visit.readouts(x=x) for label, x in visit.animation.axes[0].stops}
    assert {shown["slope"] for shown in stops.values()} == {"0.00"}
    assert stops["Inflection"]["bend"] == "0.00" and stops["Maximum"]["bend"].startswith("−")
    assert float(stops["Minimum"]["bend"]) > 0


def test_only_versicolor_and_virginica_are_confused():
    shown = after("softmax", "Which irises get mixed up?").readouts(step=200)
    assert {shown[f"cell_{a}_{b}"] for a, b in ((0, 1), (0, 2), (1, 0), (2, 0))} == {"0"}
    assert int(shown["cell_1_2"]) + int(shown["cell_2_1"]) > 0


def test_temperature_evens_out_the_probabilities():
    visit = after("softmax", "Hot and cold")
    assert visit.number("probability", temperature=0.1) > 0.95
    assert visit.number("probability", temperature=100) == pytest.approx(1 / 4, abs=0.01)


def test_two_class_softmax_differs_from_logistic_regression_by_rounding():
    assert after("softmax", "An old friend").number("gap", step=200) < 1e-12


def test_the_titanic_opens_on_the_published_model():
    visit = Visit("titanic")
    assert visit.readouts()["accuracy"] == "88.0%" and visit.number("off") < 0.002
    assert Visit("thresholds", source="titanic").readouts()["accuracy"] == "88.0%"
    assert "switched off" in Visit("titanic", features="").warnings


def test_repairs_gain_little_and_sex_alone_keeps_most():
    repaired = after("titanic", "Repair the recipe")
    folds = repaired.number("cross_validated")
    assert folds == pytest.approx(repaired.number("other_cross_validated"), abs=0.01)
    assert folds <= repaired.number("other_cross_validated")
    assert repaired.number("accuracy") > folds + 0.03
    assert after("titanic", "One feature").number("cross_validated") > folds - 0.05


def test_a_ladys_title_lowers_her_log_odds():
    study = titanic.study(passengers())
    assert study.model.weights[study.names.index("Title_1")] < 0
    lady = after("titanic", "A lady in first class")
    assert lady.number("probability") > 0.9
    terms = re.findall(r"[+−]? ?\d+\.\d+", lady.readouts()["formula"].split(" = ")[0])
    shares = (as_number(term.replace(" ", "")) for term in terms)
    bars = dict(zip(["bias", *titanic.GROUPS], shares, strict=True))
    assert bars["sex"] == 0 and bars["title"] < 0
    assert min(bars["bias"], bars["class"]) > 0 and bars["bias"] + bars["class"] > -bars["title"]
