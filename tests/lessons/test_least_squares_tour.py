"""What each step and question of the least-squares tour claims."""

import numpy as np
import pytest

from mlviz.drawing.marks import Labels
from mlviz.figures.least_squares import residuals_scene
from tests.tours import is_met, solutions, visit_step


def step(title):
    return visit_step("least_squares", title)


def points(visit):
    return visit.view.now.settings.data()[:2]


def residuals(visit, **position):
    (x, y), line = points(visit), {**visit.view.now.position, **position}
    return y - line["height"] - line["slope"] * (x - x.mean())


def best(visit):
    x, y = points(visit)
    return {"slope": np.polyfit(x, y, 1)[0], "height": y.mean()}


def test_a_steeper_line_fits_the_five_gardens_better():
    visit = step("A line predicts a number")
    before, after = residuals(visit), residuals(visit, **next(solutions(visit)))
    assert len(before) == 5 and np.mean(after**2) < np.mean(before**2) / 2


def test_residuals_of_a_poor_flat_line_cancel():
    visit = step("Measure each error")
    (found,) = solutions(visit)
    assert abs(visit.view.now.position["slope"]) < 0.05
    assert residuals(visit, **found).mean() == pytest.approx(0)
    assert np.abs(residuals(visit, **found)).max() > 2


def test_each_stick_is_labelled_with_the_truth_minus_the_prediction():
    visit = step("Measure each error")
    plane = residuals_scene(*points(visit)).view.views[1]
    (labels,) = [mark for mark in plane.marks if isinstance(mark, Labels)]
    frames = tuple(axis.frame(visit.view.now.position[axis.key]) for axis in visit.animation.axes)
    shown = [float(text.replace("−", "-")) for text in labels.texts.values[frames]]
    assert shown == pytest.approx(residuals(visit), abs=0.05)


@pytest.mark.parametrize("title", ["Square the residuals", "Two lines"])
def test_the_loss_is_the_average_square(title):
    visit = step(title)
    assert visit.number("loss") == pytest.approx(np.mean(residuals(visit) ** 2), abs=0.001)


@pytest.mark.parametrize("title", ["Find the least squares", "Fit real patients"])
def test_the_goal_asks_for_a_line_near_the_best_and_leaves_some_room(title):
    visit = step(title)
    losses = [visit.number("loss", **found) for found in solutions(visit)]
    assert len(losses) >= 9 and max(losses) < 1.15 * visit.number("least_loss")


def test_body_mass_explains_only_a_part_of_the_illness():
    visit = step("Fit real patients")
    assert 0.5 < visit.number("least_loss") / points(visit)[1].var() < 0.8


def test_the_bowl_has_one_lowest_place():
    visit = step("The loss is a bowl")
    slopes, heights = (axis.values[1::3] for axis in visit.animation.axes)
    losses = np.array([[visit.number("loss", slope=s, height=h) for h in heights] for s in slopes])
    inner = losses[1:-1, 1:-1]
    around = [losses[:-2, 1:-1], losses[2:, 1:-1], losses[1:-1, :-2], losses[1:-1, 2:]]
    assert (inner <= np.min(around, axis=0)).sum() == 1


def test_the_two_buttons_give_numpys_line():
    visit = step("A formula finds the bottom")
    stops = {axis.key: axis.stops[0][1] for axis in visit.animation.axes}
    assert stops == pytest.approx(best(visit)) and list(solutions(visit)) == [stops]
    x, y = points(visit)
    assert f"{np.cov(x, y, bias=True)[0, 1]:.2f} / {x.var():.2f}" in visit.readouts()["solution"]


def test_the_outlier_tilts_the_line_away_from_the_other_gardens():
    visit = step("One wild point")
    x, y = points(visit)
    assert len(x) == 20 and x.argmax() == 19 and abs(y[-1]) < 0.3
    before, after = residuals(visit) ** 2, residuals(visit, **best(visit)) ** 2
    assert before[-1] > before[:-1].sum() and after[-1] < before[-1]
    assert after[:-1].sum() > before[:-1].sum()
    assert best(visit)["slope"] < visit.view.now.position["slope"] - 0.1


def test_only_least_squares_follows_the_far_triangles():
    visit = step("Can it tell classes apart?")
    near, far = visit.readouts(), visit.readouts(distance=12)
    assert near["logistic_accuracy"] == far["logistic_accuracy"]
    assert visit.number("squares_accuracy", distance=12) < visit.number("squares_accuracy") - 0.05


def test_the_inverse_goes_wrong_first_and_in_the_end_so_does_qr():
    visit = step("When two features are alike")
    assert max(visit.number("inverse"), visit.number("qr")) < 1e-14
    assert visit.number("qr", **next(solutions(visit))) < 1e-6
    assert visit.number("qr", digits=16) > 1e-3 and not is_met(visit, digits=5)


def test_a_point_on_the_best_line_leaves_it_in_place():
    visit = step("A point on the line")
    assert visit.number("loss") == visit.number("least_loss")
    x, y = points(visit)
    line = np.polyfit(x, y, 1)
    assert np.polyfit([*x, 12], [*y, np.polyval(line, 12)], 1) == pytest.approx(line)
