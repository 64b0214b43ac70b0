import numpy as np
import pytest
from scipy.special import expit
from sklearn.datasets import load_breast_cancer, make_moons
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss
from sklearn.preprocessing import scale

import mlviz
from mlviz import InputError
from tests.calls.pictures import axis_names, panel

pytestmark = pytest.mark.filterwarnings("error")


def test_the_steps_follow_the_gradient_of_all_the_points():
    X, y = make_moons(3000, noise=0.3, random_state=0)
    figure, theta = mlviz.descent(X, y, rate=0.7, steps=3), np.zeros(3)
    design = np.column_stack([X, np.ones(len(y))])
    for step in (1, 2, 3):
        theta -= 0.7 * design.T @ (expit(design @ theta) - y) / len(y)
        shown = figure.readouts({"step": step})
        assert shown["loss"] == f"{log_loss(y, expit(design @ theta)):.3f}"
        assert shown["accuracy"] == f"{np.mean((design @ theta >= 0) == y):.1%}"
    assert "test_loss" not in shown and panel(figure).title == "2,000 of 3,000 rows drawn"


def test_raw_units_are_told_to_scale_and_then_reach_scikit_learns_optimum():
    X, y = load_breast_cancer(return_X_y=True, as_frame=True)
    columns = ["mean area", "mean smoothness"]
    Z = scale(X[columns])
    least = log_loss(y, LogisticRegression(C=np.inf, tol=1e-8).fit(Z, y).predict_proba(Z))
    raw = mlviz.descent(X, y, columns=columns).readouts()
    assert "scale=True" in raw["warning"] and "only 2 of the 30 columns" in raw["key"]
    figure = mlviz.descent(X, y, 3, columns=columns, scale=True)
    scaled = figure.readouts({"step": 200})
    assert raw["least_loss"] == scaled["loss"] == f"{least:.3f}" and "warning" not in scaled
    assert axis_names(figure)[0] == "mean area, standardised"
    assert axis_names(mlviz.descent(X, y, steps=1)) == ("worst perimeter", "worst concave points")


def test_one_feature_a_separable_pair_and_a_divergence():
    x, y = [-2, -1, 1, 2], [0, 0, 1, 1]
    assert "β = (0.16, 0.00)" in mlviz.descent(x, y, 0.1, l2=4).readouts({"step": 200})["formula"]
    assert "no minimum" in mlviz.descent(x, y).readouts()["remark"]
    wild = mlviz.descent(x, y, 1_000_000, l2=4)
    assert "diverged" in wild.readouts()["remark"] and wild.to_html()


@pytest.mark.parametrize(
    "setting", [{"rate": 0}, {"rate": "fast"}, {"steps": 0}, {"steps": 2.5}, {"l2": -1}]
)
def test_a_bad_setting_is_named(setting):
    with pytest.raises(InputError, match=f"Set {next(iter(setting))}="):
        mlviz.descent([0, 1], [0, 1], **setting)
