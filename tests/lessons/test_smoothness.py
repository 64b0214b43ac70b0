import numpy as np
import pytest
from sklearn.datasets import load_iris

from mlviz.course.items import Text
from mlviz.figures.forest_wavelets import assembly
from mlviz.maths.clouds import Cloud
from mlviz.maths.forest_wavelets import study
from tests.visit import Visit


def test_real_labels_are_smoother_than_shuffled_ones_unless_they_are_noise():
    visit = Visit("smoothness")
    assert visit.number("alpha") > 1.8 * visit.number("alpha-shuffled")
    visit.set(noise=0.5)
    assert visit.number("alpha") == pytest.approx(visit.number("alpha-shuffled"), abs=0.04)


def test_noise_enters_last_in_tiny_boxes_and_costs_accuracy():
    visit = Visit("smoothness")
    outcome = visit.experiment("Noise comes last")
    (_, best), (_, every) = visit.animation.axes[0].stops
    assert f"{best:,.0f} terms" in outcome and best < every / 4
    assert visit.number("accuracy", terms=best) > visit.number("accuracy", terms=every) + 0.02
    late = [terms for terms in visit.animation.axes[0].values if terms > every / 2]
    assert np.median([visit.number("points", terms=terms) for terms in late]) < 25
    assert visit.number("points", terms=1) > 100


def test_depth_without_training_lowers_alpha():
    visit = Visit("smoothness")
    visit.experiment("Is depth enough?")
    pixels = visit.number("alpha", layer=0)
    assert visit.number("alpha", layer=5) < pixels < visit.number("alpha", layer=5, checkpoint=5)


def test_svsl_is_reported_as_it_came_out_beside_the_quoted_accuracies():
    visit = Visit("smoothness")
    assert "no clear effect" in visit.experiment("Asking for tight classes")
    shown = visit.readouts()
    assert (shown["quoted-plain"], shown["quoted-svsl"]) == ("93.82%", "93.88%")
    table = next(t.markdown for t in visit.view.items(Text) if "Quoted from" in t.markdown)
    quoted = [line.split()[-2] for line in table.splitlines()[2:]]
    assert quoted == ["91.78%", "93.13%", "93.82%", "93.88%"]
    assert shown["accuracy-svsl"].split()[0] in table


@pytest.mark.parametrize("query", [{"size": 0}, {"balance": 0}])
def test_a_cloud_without_two_classes_gets_a_message(query):
    assert "points" in Visit("smoothness", **query).warnings


def test_a_cloud_without_test_points_still_has_a_picture():
    assert Visit("smoothness", size=2, trees=1, depth=1).readouts()["accuracy"] == "undefined"


def test_three_classes_assemble_too():
    X, y = load_iris(return_X_y=True)
    cloud = Cloud(X[:, 2:], y, np.arange(150) % 2 == 0, class_names=("a", "b", "c"))
    scene = assembly(study(cloud), study(cloud, shuffled=True))
    assert scene.parcels
    assert float(scene.readouts({"terms": 1000})["accuracy"].rstrip("%")) > 90
