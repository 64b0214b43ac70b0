from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.special import expit
from sklearn.ensemble import GradientBoostingClassifier, RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

from mlviz.errors import InputError
from mlviz.figures.classifiers import gallery_scene, lift_scene, model_scene
from mlviz.maths import classifiers, clouds, insides
from mlviz.maths.clouds import Cloud, Recipe
from mlviz.maths.model_kinds import KINDS

MOONS = clouds.generate(Recipe("moons", spread=1.8, size=200))
each_model = pytest.mark.parametrize("model", KINDS)
ORACLES = {
    "logistic": (0.5, lambda C: [LogisticRegression(C=C, tol=1e-9)]),
    "polynomial": (
        2,
        lambda degree: [
            PolynomialFeatures(degree, include_bias=False),
            StandardScaler(),
            LogisticRegression(C=1e4, tol=1e-9, max_iter=5000),
        ],
    ),
    "linear_svm": (2, lambda C: [SVC(kernel="linear", C=C)]),
    "rbf_svm": (5, lambda gamma: [SVC(C=10, gamma=gamma)]),
    "tree": (2, lambda depth: [DecisionTreeClassifier(max_depth=depth)]),
    "neighbours": (7, lambda k: [KNeighborsClassifier(k)]),
    "forest": (7, lambda trees: [RandomForestClassifier(trees, random_state=0)]),
    "boosting": (
        7,
        lambda n: [GradientBoostingClassifier(n_estimators=n, learning_rate=0.3, random_state=0)],
    ),
}


def cloud_of(X, y):
    """Each row once for training and once for testing."""
    X, y = np.array(X, dtype=float), np.array(y)
    return Cloud(np.vstack([X, X]), np.tile(y, 2), np.arange(2 * len(y)) < len(y))


@each_model
def test_one_rung_of_the_sweep_is_the_plain_scikit_learn_model(model):
    value, steps = ORACLES[model]
    oracle = make_pipeline(StandardScaler(), *steps(value)).fit(*MOONS.training)
    study = classifiers.study(MOONS, model, cells=12)
    at, places = study.values.index(value), np.vstack([MOONS.X, study.chart.grid])
    if model.endswith("svm"):
        expected = expit(oracle.decision_function(places))
    else:
        expected = oracle.predict_proba(places)[:, 1]
    assert np.append(study.scores[at], study.fields[at]) == pytest.approx(expected, abs=3e-3)
    assert study.test_accuracy[at] == oracle.score(*MOONS.test)


@each_model
def test_no_test_point_reaches_the_scaler_or_the_model(model):
    far = replace(
        MOONS,
        X=np.where(MOONS.train[:, None], MOONS.X, 50 + 9 * MOONS.X),
        y=np.where(MOONS.train, MOONS.y, 1 - MOONS.y),
    )
    plain, moved = (classifiers.study(c, model, [KINDS[model].usual], 4) for c in (MOONS, far))
    assert moved.scores[:, MOONS.train] == pytest.approx(plain.scores[:, MOONS.train], abs=1e-6)


@each_model
def test_the_units_of_the_features_do_not_matter(model):
    rescaled = replace(MOONS, X=MOONS.X * [1e-6, 1e9] + [1, 0])
    plain, other = (classifiers.study(c, model, [KINDS[model].usual], 4) for c in (MOONS, rescaled))
    assert other.scores == pytest.approx(plain.scores, abs=2e-3)


@each_model
@pytest.mark.parametrize(
    ("X", "y", "best"),
    [
        pytest.param([[x, 2 * x] for x in (-2, -1, 1, 2)], [0, 0, 1, 1], 1, id="collinear"),
        pytest.param([[x, 0.1] for x in (-2, -1, 1, 2)], [0, 0, 1, 1], 1, id="constant"),
        pytest.param([[0, 0]] * 3 + [[4, 4]] * 2, [0, 0, 0, 1, 1], 1, id="duplicates"),
        pytest.param([[1, 1]] * 4, [0, 1, 0, 1], 0.5, id="one place"),
    ],
)
def test_degenerate_points_get_a_picture(model, X, y, best):
    study = classifiers.study(cloud_of(X, y), model, cells=8)
    assert study.test_accuracy.max() == best
    assert np.isfinite(study.fields).all()
    assert "nan" not in model_scene(study).readouts().values()
    assert model_scene(study).parcels


@settings(max_examples=12)
@given(st.lists(st.tuples(st.integers(-2, 2), st.integers(-2, 2)), min_size=2, max_size=9))
def test_any_few_points_with_both_classes_can_be_compared_and_lifted(places):
    cloud = cloud_of(places, np.arange(len(places)) % 2)
    studies = classifiers.compare(cloud)
    assert all(((study.scores >= 0) & (study.scores <= 1)).all() for study in studies)
    assert gallery_scene(studies).parcels and lift_scene(classifiers.lift(cloud)).parcels


@pytest.mark.parametrize(
    ("cloud", "model", "value", "message"),
    [
        (MOONS, "neighbours", 101, "101 neighbours are more than the 100 training points"),
        (MOONS, "tree", 2.5, "whole number above 0"),
        (MOONS, "rbf_svm", -1, "number above 0"),
        (MOONS, "polynomial", 40, "too many"),
        (MOONS, "oracle", 1, "must be one of"),
        (cloud_of(np.zeros((0, 2)), []), "tree", 1, "no training points"),
        (cloud_of([[0, 0], [1, 1]], [1, 1]), "tree", 1, "one class"),
        (cloud_of([[0, 0], [1, 1], [2, 2]], [0, 1, 2]), "tree", 1, "two classes"),
        (cloud_of([[0, 0], [1, np.nan]], [0, 1]), "tree", 1, "missing"),
        (replace(MOONS, train=np.ones(200, bool)), "tree", 1, "no test points"),
    ],
)
def test_what_cannot_be_fitted_gets_a_message(cloud, model, value, message):
    with pytest.raises(InputError, match=message):
        classifiers.score(cloud, model, value)


@each_model
def test_the_thresholds_page_gets_the_scores_that_the_lesson_shows(model):
    study = classifiers.study(MOONS, model, cells=4)
    at = study.values.index(KINDS[model].usual)
    scored = classifiers.score(MOONS, model, KINDS[model].usual)
    assert scored.scores == pytest.approx(study.scores[at, ~MOONS.train], abs=1e-5)


@pytest.mark.parametrize("model", ["linear_svm", "rbf_svm"])
def test_support_vectors_are_the_points_on_or_past_their_margin(model):
    study = classifiers.study(MOONS, model, [1], cells=4)
    (support,), sureness = insides.support_vectors(study), np.abs(1 - MOONS.y - study.scores[0])
    assert not support[~MOONS.train].any()
    assert sureness[support].max() < expit(1.01)
    assert sureness[MOONS.train & ~support].min() > expit(0.99)


def test_the_rectangles_of_a_tree_hold_the_points_that_they_describe():
    X, y = MOONS.training
    nodes = insides.tree_nodes(classifiers.study(MOONS, "tree", cells=4))
    assert len(nodes) > 10
    for node in nodes:
        inside = ((node.box[:, 0] < X) & (node.box[:, 1] >= X)).all(axis=1)
        assert y[inside].mean() == pytest.approx(node.share)


def test_the_neighbours_shown_are_the_nearest_in_scaled_units():
    study, point = classifiers.study(MOONS, "neighbours", cells=4), np.array([0.5, -1])
    distances = np.linalg.norm((MOONS.X - point) / MOONS.training[0].std(axis=0), axis=1)
    expected = np.argsort(np.where(MOONS.train, distances, np.inf))[:100]
    assert insides.nearest(study, point)[0].tolist() == expected.tolist()


def test_the_newest_tree_is_shown_with_what_it_learnt_from():
    forest = classifiers.study(MOONS, "forest", [1, 3], cells=4)
    drawn = insides.newest_weights(forest)
    assert drawn.sum(axis=1).tolist() == [100, 100]
    assert (drawn[1] > 0).sum() == forest.fitted.models[0].estimators_[2].tree_.n_node_samples[0]
    boosting = classifiers.study(MOONS, "boosting", [4, 5], cells=4)
    errors = np.abs(MOONS.y - boosting.scores[0])[MOONS.train]
    assert insides.newest_weights(boosting)[1] == pytest.approx(errors)


@pytest.mark.parametrize("seed", range(3))
def test_a_plane_separates_the_lifted_circles(seed):
    cloud = clouds.generate(Recipe("circles", spread=0.7, seed=seed))
    lift = classifiers.lift(cloud)
    x1, x2 = cloud.X.T
    sides = np.column_stack([x1, x2, x1**2 + x2**2, np.ones_like(x1)]) @ lift.plane >= 0
    assert lift.test_accuracy == (sides == cloud.y)[~cloud.train].mean() > 0.99
    assert lift.flat.test_accuracy[0] < 0.65


def on_a_lattice(cloud):
    """Rounded points coincide, and so distances and cuts tie."""
    return replace(cloud, X=cloud.X.round())


@pytest.mark.parametrize("cloud", [MOONS, on_a_lattice(MOONS)], ids=["moons", "ties"])
@pytest.mark.parametrize(("model", "value"), [("forest", 50), ("boosting", 150)])
def test_a_whole_ensemble_is_scikit_learns(cloud, model, value):
    oracle = make_pipeline(StandardScaler(), *ORACLES[model][1](value)).fit(*cloud.training)
    study = classifiers.study(cloud, model, [value], cells=20)
    expected = oracle.predict_proba(np.vstack([cloud.X, study.chart.grid]))[:, 1]
    assert study.fitted.scores[0] == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize("cloud", [MOONS, on_a_lattice(MOONS)], ids=["moons", "ties"])
def test_every_vote_is_that_of_the_neighbours_that_the_search_names(cloud):
    study = classifiers.study(cloud, "neighbours", [1, 5, 51], cells=20)
    places = study.fitted.scaler.transform(np.vstack([cloud.X, study.chart.grid]))
    labels = cloud.training[1][study.fitted.models[0].kneighbors(places)[1]]
    expected = [labels[:, :k].mean(axis=1) for k in study.values]
    assert study.fitted.scores == pytest.approx(np.array(expected))


@pytest.mark.parametrize("degree", [1, 3, 7, 12])
def test_newtons_method_stops_where_scikit_learns_does(degree):
    solver = LogisticRegression(C=1e4, solver="newton-cholesky")
    products = PolynomialFeatures(degree, include_bias=False)
    oracle = make_pipeline(StandardScaler(), products, StandardScaler(), solver)
    oracle.fit(*MOONS.training)
    study = classifiers.study(MOONS, "polynomial", [degree], cells=4)
    assert study.fitted.models[0].coef_ == pytest.approx(solver.coef_, rel=1e-5)
    assert study.scores[0] == pytest.approx(oracle.predict_proba(MOONS.X)[:, 1], abs=1e-6)


@pytest.mark.parametrize("gamma", [0.01, 1, 300])
def test_bumps_summed_along_a_grids_lines_are_scikit_learns(gamma):
    oracle = make_pipeline(StandardScaler(), SVC(C=10, gamma=gamma)).fit(*MOONS.training)
    study = classifiers.study(MOONS, "rbf_svm", [gamma], cells=40)
    expected = expit(oracle.decision_function(study.chart.grid))
    assert study.fields[0].ravel() == pytest.approx(expected, abs=3e-3)


def test_the_gallery_boosts_with_up_to_fifty_trees():
    assert classifiers.compare(MOONS)[-1].values == (1, 4, 15, 30, 50)
