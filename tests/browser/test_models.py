"""The gestures of the lessons on linear models, clustering and the neural network."""

import json

import numpy as np
import pytest
from playwright.sync_api import expect
from sklearn.cluster import KMeans
from sklearn.linear_model import LogisticRegression

from mlviz.maths import clouds, multiclass

pytestmark = pytest.mark.slow


def test_dragging_the_line_changes_its_squares_while_the_button_is_held(ui):
    ui.open("least_squares")
    before = ui.number("loss")
    ui.drag(0, (9, 4), (9, 6.4), release=False)
    assert ui.number("least_loss") <= ui.number("loss") != before


def test_a_click_starts_the_race_from_there(ui):
    ui.open("optimizers?scene=race&surface=bowl&methods=descent&steps=10&rate=0.1")
    with ui.redraw():
        ui.drag(0, (2, -1))
    x, y = map(float, ui.query["start"].split(","))
    assert (x, y) == pytest.approx((2, -1), abs=0.05)
    expect(ui.scrubber("Step")).not_to_have_value("0")
    ui.seek("Step", -1)
    expected = ((0.9**10 * x) ** 2 + 2 * (0.8**10 * y) ** 2) / 2
    assert ui.number("descent") == pytest.approx(expected, abs=1e-3)


def test_the_softmax_point_can_be_dragged_to_another_class(ui):
    cloud = multiclass.blobs(4)
    ui.open("softmax?scene=point")
    with ui.redraw():
        ui.drag(0, (0.9, 0.9), (-2.5, -1))
    (label,) = LogisticRegression().fit(*cloud.training).predict([[-2.5, -1]])
    assert ui.text("prediction") == cloud.class_names[label]


def test_clicked_centres_end_where_scikit_learns_do(ui):
    ui.open("clustering?start=clicked")
    for centre in [(3, 1), (-3, 1), (0, -3)]:
        with ui.redraw():
            ui.drag(0, centre)
    start = np.array(ui.query["centres"].split(","), dtype=float).reshape(3, 2)
    ui.seek("Step", -1)
    oracle = KMeans(3, init=start, tol=0).fit(multiclass.blobs(5, 0.7).X)
    assert ui.number("inertia") == pytest.approx(oracle.inertia_, abs=0.06)


def test_the_exported_network_has_the_accuracy_on_screen(ui):
    ui.open("neural_network?step=200")
    ui.page.get_by_text("Export the trained network").click()
    files = []
    for label in ("Code, in NumPy", "Weights, as JSON"):
        with ui.page.expect_download() as download:
            ui.page.get_by_role("button", name=label).click()
        files.append(download.value.path().read_text(encoding="utf-8"))
    program = {}
    exec(files[0], program)
    X, y = clouds.generate(clouds.Recipe("circles")).test
    right = program["probabilities"](X).argmax(axis=1) == y
    assert ui.number("accuracy") == pytest.approx(right.mean())
    assert json.loads(files[1])["layers"] == program["LAYERS"]
