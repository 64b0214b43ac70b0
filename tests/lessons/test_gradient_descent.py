"""What the lesson on gradient descent claims."""

import numpy as np
import pytest

from mlviz.data import image_sets
from mlviz.figures.likelihood import LINES
from mlviz.figures.score import PLACES
from mlviz.lessons.gradient_descent.one_step import START
from mlviz.maths import dimensions, dozen, likelihood, pulls
from tests.tours import is_met, solutions, visit_step
from tests.visit import Visit

X, Y = dozen.cloud().training


def step(title):
    return visit_step("gradient_descent", title)


def test_the_descent_takes_its_time_and_reaches_the_optimum():
    visit = Visit("gradient_descent")
    least = visit.number("least_loss")
    assert visit.number("loss", step=10) > 2 * least
    assert visit.number("loss", step=500) == least


def test_the_descent_experiments():
    visit = Visit("gradient_descent")
    visit.experiment("A rate that is too high")
    assert visit.number("loss", step=30) > 1.5 * visit.number("least_loss")
    assert "without settling" in visit.readouts()["remark"]
    visit.experiment("Separable clouds")
    norms = [visit.number("norm", step=step) for step in (100, 500, 750, 1000)]
    assert np.diff(norms).min() > 0.05 and "no minimum" in visit.readouts()["remark"]
    visit.experiment("L2 cures it")
    assert visit.number("norm", step=500) == visit.number("norm", step=1000)
    assert visit.number("loss", step=1000) == visit.number("least_loss")


def test_a_diverging_run_says_so():
    visit = Visit("gradient_descent", l2=4, rate=1)
    assert "diverged" in visit.readouts()["remark"]


def test_the_places_with_a_score_of_zero_lie_on_the_line():
    visit = step("Every point gets a score")
    assert visit.readouts()["formula"].endswith("= 2 × (−2) + 1 × 1 + 0.5 = −2.5")
    places = [int(found["place"]) for found in solutions(visit)]
    assert len(places) > 3 and PLACES[places] @ [2, 1] + 0.5 == pytest.approx(0)
    assert {visit.readouts(place=place)["probability"] for place in places} == {"50%"}


def test_being_95_percent_sure_takes_a_score_of_three():
    visit = step("From a score to a probability")
    assert min(visit.number("score", **found) for found in solutions(visit)) == 3


def test_the_likelihood_must_rise_about_a_hundredfold():
    visit = step("How good is a line?")
    assert 0.005 / visit.number("likelihood") == pytest.approx(100, rel=0.1)
    *factors, product = visit.readouts()["product"].replace(" = ", " × ").split(" × ")
    chances = [float(factor.rstrip("%")) / 100 for factor in factors]
    assert len(chances) == 12 and product == visit.readouts()["likelihood"]
    assert np.prod(chances) == pytest.approx(visit.number("likelihood"), rel=0.1)


def test_the_confident_mistake_costs_the_most_and_the_likelihood_rises_as_the_loss_falls():
    visit = step("Sure and wrong costs the most")
    first = likelihood.shares([1, 0, 1.4], X, Y)
    assert visit.number("loss") == round(first.loss, 3)
    worst = first.costs.argmax()
    assert Y[worst] == 0 and round(first.probabilities[worst], 2) == 0.05
    assert visit.number("worst") == 3.0 and first.costs[worst] > 2 * np.sort(first.costs)[-2]
    assert visit.number("likelihood", **next(solutions(visit))) > visit.number("likelihood")
    every = likelihood.shares(LINES.thetas, X, Y)
    assert every.loss.argmin() == every.likelihood.argmax()


def test_one_step_turns_the_line_and_lowers_the_loss():
    visit = step("One step, slowly")
    walk = pulls.walk(X, Y, START, visit.view.now.settings.eta, 1, stochastic=False)
    towards = (walk.pulls[0] * X).sum(axis=1) / np.linalg.norm(walk.pulls[0], axis=1)
    assert towards == pytest.approx((2 * Y - 1) * np.linalg.norm(X, axis=1))
    assert "η times the sum: 0.5 ×" in visit.readouts(phase=3)["story"]
    assert [found["phase"] for found in solutions(visit)] == [4]
    assert visit.number("loss", phase=3) == visit.number("loss") > visit.number("loss", phase=4)
    assert abs(np.diff(np.degrees(np.arctan2(*walk.weights.T)))) > 15


def test_the_descent_walks_downhill_nearly_to_the_best_model():
    visit = step("Walking downhill")
    losses = [visit.number("loss", step=step) for step in range(101)]
    assert np.diff(losses).max() <= 0 and is_met(visit, step=100)
    assert losses[-1] == pytest.approx(visit.number("least_loss"), abs=0.02)


def test_a_small_rate_is_too_slow_and_a_huge_one_leaps():
    visit = step("How long a step?")
    assert visit.number("loss") > 0.7 * visit.number("loss", step=0)
    assert next(solutions(visit), None) is None
    assert is_met(visit.set(rate=1.0), step=30)
    visit.set(rate=100.0)
    losses = np.array([visit.number("loss", step=step) for step in range(31)])
    assert (losses[1:] > 1.2 * losses[:-1]).sum() >= 3


def test_stochastic_steps_sometimes_raise_the_loss_but_end_far_lower():
    visit = step("One point at a time")
    losses = [visit.number("loss", phase=4 * taken) for taken in range(13)]
    assert np.diff(losses).max() > 0.02 and losses[-1] < losses[0] / 2


def test_the_same_descent_moves_a_plane_and_reads_digits():
    visit = step("Three features")
    assert "x₃" in visit.readouts()["formula"]
    assert visit.number("loss", step=300) < visit.number("loss") / 2
    assert is_met(step("784 features"), step=300)


def test_the_weights_start_blank_and_grow_where_the_digits_differ():
    data = image_sets.load("mnist")
    cloud = dimensions.two_digits(data.images, data.labels, 3, 8)
    weights = dimensions.train(cloud).descent.thetas[:, :-1]
    difference = cloud.X[cloud.y == 1].mean(axis=0) - cloud.X[cloud.y == 0].mean(axis=0)
    assert not weights[0].any() and np.corrcoef(weights[-1], difference)[0, 1] > 0.8


def test_the_answers_to_the_questions():
    assert step("Move the boundary").set(bias=3.0).number("score") == 0
    assert step("Which costs more?").view.now.position == {"angle": 0, "offset": -1.4}
    shares = likelihood.shares([1, 0, 1.4], X, Y)
    wrong = shares.probabilities < 0.5
    assert sorted(shares.probabilities[wrong].round(2)) == [0.05, 0.29, 0.4]
    assert sorted(shares.costs[wrong].round(1)) == [0.9, 1.2, 3.0]


def test_a_saved_view_and_a_notebook_figure_stay_under_one_and_a_half_megabytes():
    animation = Visit("gradient_descent").animation
    assert len(animation.to_html().encode()) < len(animation._repr_html_().encode()) < 1.5e6
