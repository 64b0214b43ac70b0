"""Plays, drags and draws, and compares the screen with scikit-learn."""

import numpy as np
import pytest
from playwright.sync_api import expect
from sklearn import metrics
from sklearn.linear_model import LogisticRegression

from mlviz.maths import clouds

PLANE, HISTOGRAM = 0, 1


def reference(**recipe):
    cloud = clouds.generate(clouds.Recipe(**recipe))
    return cloud, LogisticRegression(C=np.inf, tol=1e-10).fit(*cloud.training)


def test_dragging_the_gap_moves_the_points_and_the_accuracy_before_release(ui):
    ui.open("point_clouds")
    before = ui.pixels(PLANE)
    ui.drag(PLANE, (1, 0.5), (0.2, 0.1), release=False)
    gap = ui.number("gap")
    cloud, model = reference(gap=gap)
    assert gap < 2 and ui.pixels(PLANE) != before and "gap" not in ui.query
    assert ui.number("accuracy") == pytest.approx(model.score(*cloud.test), abs=5e-4)
    ui.page.mouse.up()
    ui.wait_for_key("gap")
    assert float(ui.query["gap"]) == gap


def test_drawn_points_are_fitted_shared_and_erased(ui, visitor):
    ui.open("point_clouds?size=0")
    for tool, x in (("Add ●", -2), ("Add ▲", 2)):
        ui.button(tool).click()
        with ui.redraw():
            ui.drag(PLANE, (x, -1), (x, 1))
    assert (ui.text("accuracy"), ui.text("separable")) == ("100.0%", "Yes")
    with ui.redraw():
        ui.drag(PLANE, (-2.8, 0))
    assert ui.text("separable") == "No"

    other = visitor().open(ui.page.url.removeprefix(f"{ui.url}/"))
    assert other.text("formula") == ui.text("formula")

    ui.button("Erase").click()
    with ui.redraw():
        ui.drag(PLANE, (-2.8, 0))
    assert ui.text("separable") == "Yes"
    with ui.redraw():
        ui.page.go_back()
    assert ui.text("separable") == "No"

    ui.page.get_by_role("link", name="Next: Gradient descent").click()
    expect(ui.leave_tour().readout("least_loss")).to_be_visible()
    ui.wait_for_key("drawn")


def test_the_descent_plays_to_scikit_learns_optimum(ui):
    ui.open("gradient_descent")
    start, views = ui.number("loss"), [ui.pixels(panel) for panel in range(4)]
    ui.button("Play").click()
    expect(ui.button("Pause")).to_be_visible()
    expect(ui.readout("step")).to_have_text("500")
    expect(ui.button("Play")).to_be_visible()

    cloud, model = reference()
    least = metrics.log_loss(cloud.training[1], model.predict_proba(cloud.training[0]))
    assert ui.number("loss") == ui.number("least_loss") == pytest.approx(least, abs=5e-4)
    assert start > 5 * least
    assert all(ui.pixels(panel) != views[panel] for panel in range(4))


def test_a_dragged_starting_line_shows_its_loss(ui):
    ui.open("gradient_descent?step=300")
    with ui.redraw():
        ui.drag(PLANE, (-1, 1.5), (0, 0))
    with ui.redraw():
        ui.drag(PLANE, (-1, 1.3), (2.5, 0.9))
    x1, x2, b1, b2 = map(float, ui.query["start"].split(","))
    assert (x1, x2, b1, b2) == pytest.approx((0, 0, 2.5, 0.9), abs=0.1)
    X, y = reference()[0].training
    expected = metrics.log_loss(y, 1 / (1 + np.exp(-(X - [x1, x2]) @ [b1, b2])))
    assert ui.number("start_loss") == ui.number("loss") == pytest.approx(expected, abs=6e-4)


def test_a_held_threshold_moves_everything_without_the_server(ui):
    sent = []
    ui.page.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame)))
    ui.open("thresholds")
    views, quiet = [ui.pixels(panel) for panel in range(4)], len(sent)
    ui.drag(HISTOGRAM, (0.5, 0), (0.8, 0), release=False)

    cloud, model = reference()
    X, y = cloud.test
    threshold = ui.number("threshold")
    predicted = model.predict_proba(X)[:, 1] >= threshold
    assert threshold == pytest.approx(0.8, abs=0.011)
    counts = [ui.number(name) for name in ("tn", "fp", "fn", "tp")]
    assert counts == metrics.confusion_matrix(y, predicted).ravel().tolist()
    for name in ("recall", "precision", "accuracy", "f1", "balanced_accuracy"):
        expected = getattr(metrics, f"{name}_score")(y, predicted)
        assert ui.number(name) == pytest.approx(expected, abs=5.1e-4)
    assert all(ui.pixels(panel) != views[panel] for panel in range(4))
    assert len(sent) == quiet

    ui.page.mouse.up()
    ui.button("Best F1").click()
    precision, recall, _ = metrics.precision_recall_curve(y, model.predict_proba(X)[:, 1])
    best = (2 * precision * recall / (precision + recall)).max()
    assert ui.number("f1") == pytest.approx(best, abs=5.1e-4)
