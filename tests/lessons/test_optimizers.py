"""What the lesson on optimizers claims."""

import numpy as np
import pytest

from mlviz.maths import optimizers, surfaces
from tests.tours import is_met, solutions, visit_step
from tests.visit import Visit


def after(title):
    visit = Visit("optimizers")
    visit.experiment(title)
    return visit


def test_the_rate_limit():
    under, over = (
        after("Just under the limit"),
        after("Just over the limit"),
    )
    assert under.number("descent", step=100) < under.number("descent", step=0) / 10
    assert "remark" not in under.readouts()
    assert over.number("descent", step=10) > over.number("descent", step=0)
    assert over.readouts(step=100)["descent"] == "diverged"
    assert over.readouts()["remark"] == "Descent diverged."
    assert over.number("momentum", step=100) < 0.01


def test_newton_ends_on_a_saddle_or_says_that_the_hessian_is_singular():
    visit = after("Newton and the saddle")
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


def test_a_click_on_the_map_starts_the_race_again_from_there():
    visit = Visit("optimizers", scene="race", surface="bowl", step=20)
    before = visit.number("descent", step=0)
    visit.gesture("start", [(0.104, -0.2)])
    assert visit.link == {"scene": "race", "start": "0.1,-0.2", "surface": "bowl"}
    assert visit.visitor.autoplay and visit.number("descent", step=0) < before


def test_a_start_off_the_map_gives_way_to_the_surfaces_own():
    usual, stray = (Visit("optimizers", scene="race", start=s) for s in (None, (900, 900)))
    assert stray.readouts(step=0) == usual.readouts(step=0)
    assert stray.view.snippet() == usual.view.snippet()


def test_a_race_without_runners_gets_a_message_and_keeps_its_controls():
    visit = Visit("optimizers", scene="race").set(methods=[])
    assert "No optimizer is in the race" in visit.warnings
    assert not visit.set(methods=["adam"]).warnings


def step(title):
    return visit_step("optimizers", title)


def path(visit, method):
    s = visit.view.now.settings
    surface = surfaces.named(s.surface)
    return optimizers.run(method, surface, surface.start, s.steps, s.rates[method]).path


def test_the_first_two_goals_are_met_only_at_the_dip_and_the_hilltop():
    for title, kind in (
        ("The bottom is flat", "Minimum"),
        ("Flat is not always the bottom", "Maximum"),
    ):
        visit = step(title)
        stops = dict(visit.animation.axes[0].stops)
        places = np.array([found["x"] for found in solutions(visit)])
        assert len(places) >= 3 and np.abs(places - stops[kind]).max() < 0.1
    assert len(stops) == 3 and visit.readouts()["kind"] == "minimum"
    assert {visit.readouts(x=stops["Inflection"] + by)["kind"] for by in (-0.1, 0.1)} == {"rising"}


def test_the_steps_get_shorter_in_the_bowl():
    visit = step("Two numbers make a landscape")
    lengths = np.linalg.norm(np.diff(path(visit, "descent"), axis=0), axis=1)
    assert is_met(visit, step=100) and np.diff(lengths).max() < 0


def test_descent_zigzags_across_the_valley():
    _, directions = np.linalg.eigh(surfaces.named("valley").hessian(np.zeros(2)))
    along, across = (path(step("A narrow valley"), "descent") @ directions).T
    assert np.all(across[1:] * across[:-1] < 0)
    assert np.abs(np.diff(across)).sum() > 10 * np.abs(np.diff(along)).sum()


def test_a_small_rate_crawls_and_one_above_a_tenth_diverges():
    visit = step("The walls limit the step")
    distances = np.linalg.norm(path(visit, "descent"), axis=1)
    assert distances[-1] > distances[0] / 2
    assert not is_met(visit.set(rate=0.099), step=100)
    assert is_met(visit.set(rate=0.105), step=100)


def test_momentum_arrives_while_descent_is_on_its_way():
    visit = step("Keep your speed")
    assert visit.view.now.settings.rates == {"descent": 0.01, "momentum": 0.01}
    plain, rolling = (np.linalg.norm(path(visit, name)[-1]) for name in ("descent", "momentum"))
    assert rolling < 0.05 and plain > 1
    assert np.diff([visit.number("momentum", step=at) for at in range(20)]).max() > 0


def test_adam_leaves_the_saddle_first():
    visit = step("A step size for each number")
    plain, adam = path(visit, "descent"), path(visit, "adam")
    assert adam[1] - adam[0] == pytest.approx([0.1, 0.1])
    assert np.abs(plain[-1]).max() < 1 and adam[-1, 1] > 2
    assert visit.number("adam", step=30) < -1 < visit.number("descent", step=30)


def test_newton_needs_one_step_in_the_valley():
    visit = step("Use the bend")
    assert visit.number("newton", step=1) == 0 and visit.number("descent", step=10) > 0.1


def test_stochastic_descent_reads_the_fewest_examples():
    visit = step("Cheaper steps")
    sizes = visit.view.now.settings.sizes
    shown = [visit.readouts(step=at) for at in range(301)]
    losses = {name: np.array([float(each[name]) for each in shown]) for name in sizes}
    read = {name: size * np.flatnonzero(losses[name] < 0.3)[0] for name, size in sizes.items()}
    assert read["stochastic"] < sizes["batch"] < read["mini"] < read["batch"] / 10
    wobble = {name: np.abs(losses[name] - losses["batch"])[50:].mean() for name in sizes}
    assert sizes["mini"] == 16 and wobble["mini"] < wobble["stochastic"] / 5


def test_the_answers_to_the_questions():
    visit = step("Help Newton's method")
    assert "ended on a saddle" in visit.readouts()["remark"]
    assert is_met(visit.gesture("start", [(-3.5, -2.5)]), step=10)
    found = surfaces.stationary_points(surfaces.named("minima"))
    assert sum(point.kind == "minimum" for point in found) == 4
    assert surfaces.Stationary(np.zeros(2), 0, np.array([-1, 3])).kind == "saddle"
    visit = step("The loss keeps rising")
    assert np.diff([visit.number("descent", step=at) for at in range(21)]).min() > 0
    visit.set(rate=0.08)
    assert np.diff([visit.number("descent", step=at) for at in range(21)]).max() < 0
