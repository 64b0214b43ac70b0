import numpy as np
import pytest
from scipy.optimize import approx_fprime, minimize

from mlviz.maths import clouds, optimizers, surfaces

SURFACES = {
    name: surfaces.named(name) for name in ("bowl", "valley", "saddle", "rosenbrock", "minima")
}
SURFACES["loss"] = surfaces.log_loss(clouds.generate(clouds.Recipe(size=100)))
BOWL = SURFACES["bowl"]  # ½(x² + 2y²), with gradient (x, 2y)


@pytest.mark.parametrize("name", SURFACES)
def test_derivatives_match_finite_differences(name):
    surface = SURFACES[name]
    for point in np.random.default_rng(0).uniform(-2, 2, (5, 2)):
        slopes, bends = approx_fprime(point, surface.value), approx_fprime(point, surface.gradient)
        assert surface.gradient(point) == pytest.approx(slopes, rel=1e-4, abs=1e-4)
        assert surface.hessian(point) == pytest.approx(bends, rel=1e-4, abs=1e-4)


@pytest.mark.parametrize(
    ("method", "expected"),
    [
        ("descent", [[0.9, 0.8], [0.81, 0.64]]),
        ("momentum", [[0.9, 0.8], [0.72, 0.46]]),
        ("adagrad", [[0.9, 0.9], [0.9 - 0.09 / 1.81**0.5] * 2]),
        ("rmsprop", [[1 - 0.1**0.5] * 2]),
        ("adam", [[0.9, 0.9], [0.9 - 0.1 * (0.18 / 0.19) / (0.001809 / 0.001999) ** 0.5] * 2]),
        ("line_search", [[0.5, 0.0], [0.0, 0.0]]),
        ("newton", [[0.0, 0.0]]),
    ],
)
def test_steps_worked_by_hand(method, expected):
    run = optimizers.run(method, BOWL, (1, 1), len(expected), rate=0.1)
    assert run.path[1:] == pytest.approx(np.array(expected), abs=1e-6)


@pytest.mark.parametrize("name", ["valley", "minima", "loss"])
@pytest.mark.parametrize("method", [*optimizers.BY_GRADIENT, "line_search"])
def test_methods_end_at_a_minimum_of_scipys(name, method):
    surface = SURFACES[name]
    rate = {"adagrad": 1.0, "rmsprop": 0.005, "adam": 0.05}.get(method, surface.rate)
    end = optimizers.run(method, surface, surface.start, 1500, rate).path[-1]
    assert end == pytest.approx(minimize(surface.value, end).x, abs=0.01)


def test_newton_solves_rosenbrock():
    surface = SURFACES["rosenbrock"]
    assert optimizers.run("newton", surface, surface.start, 10).path[-1] == pytest.approx([1, 1])


def test_descent_is_stable_up_to_two_over_the_largest_eigenvalue():
    valley = SURFACES["valley"]
    limit = 2 / np.linalg.eigvalsh(valley.hessian(np.zeros(2))).max()
    under, over = (optimizers.run("descent", valley, (1, 1), 500, limit * f) for f in (0.98, 1.02))
    assert under.ending is None and under.losses[-1] < 1e-6
    assert over.ending == "diverged" and np.isfinite(over.losses).all()


def test_a_singular_hessian_and_a_bottomless_saddle_end_a_run():
    assert optimizers.run("newton", SURFACES["rosenbrock"], (0, 0.005), 5).ending == "singular"
    assert optimizers.run("descent", SURFACES["saddle"], (1, 1), 500).ending == "unbounded"


def test_himmelblaus_nine_stationary_points():
    found = surfaces.stationary_points(SURFACES["minima"])
    assert [point.kind for point in found] == ["minimum"] * 4 + ["saddle"] * 4 + ["maximum"]
    assert found[-1].point == pytest.approx([-0.270845, -0.923039], abs=1e-6)
