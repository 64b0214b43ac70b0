"""What the lesson on gradient descent claims."""

import numpy as np

from tests.visit import Visit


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
