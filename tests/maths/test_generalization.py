from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.ensemble import GradientBoostingClassifier
from sklearn.metrics import log_loss
from sklearn.model_selection import StratifiedKFold, StratifiedShuffleSplit, cross_val_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from mlviz.errors import InputError
from mlviz.figures.generalization import complexity_scene, stopping_scene
from mlviz.figures.validation import contest_scene, folds_scene
from mlviz.maths import clouds, data_quality, generalization, tabular
from mlviz.maths.clouds import Cloud, Recipe

MOONS = clouds.generate(Recipe("moons", spread=1.8, size=200))
SPLIT = generalization.split(MOONS)
SWEPT = ("rbf_svm", "polynomial", "tree", "neighbours")
FLAWS = ("scarce", "mislabelled", "partial")


def counted(zeros, ones):
    y = np.repeat([0, 1], [zeros, ones])
    X = np.random.default_rng(0).normal(size=(len(y), 2))
    return Cloud(X, y, y >= 0, class_names=("common", "rare"))


def messy_rows():
    """Numbers of any scale, gaps and words."""
    rng = np.random.default_rng(0)
    size = np.where(rng.random(200) < 0.3, np.nan, 1e6 * MOONS.X[:, 0])
    word = rng.choice(list("abcdefghijklmnopqrstuvwxyz"), 200)
    table = pd.DataFrame({"size": size, "mass": MOONS.X[:, 1], "word": word, "kind": MOONS.y})
    return tabular.sample(table, tabular.Task(("size", "mass", "word"), "kind"))


def split_rows(rows):
    return generalization.split(tabular.to_cloud(rows, all_features=True), 0.4, 0.4, table=rows)


def test_the_usual_split_is_70_10_20_in_each_class():
    for label in (0, 1):
        assert np.bincount(SPLIT.parts[MOONS.y == label]).tolist() == [70, 10, 20]
    assert (SPLIT.cloud.train == (SPLIT.parts == 0)).all()
    assert (generalization.split(MOONS, seed=1).parts != SPLIT.parts).any()


@given(st.integers(3, 40), st.integers(3, 40), st.floats(0.01, 0.49), st.floats(0.01, 0.49))
def test_every_part_has_both_classes(zeros, ones, validation, test):
    split = generalization.split(counted(zeros, ones), validation, test)
    assert len(set(zip(split.parts, split.cloud.y, strict=True))) == 6


@pytest.mark.parametrize(
    ("counts", "message"),
    [
        ((9, 1), "“rare” has 1 point,"),
        ((28, 2), "“rare” has 2 points"),
        ((30, 0), "“rare” has 0 points"),
        ((0, 0), "no points"),
    ],
)
def test_a_class_too_small_to_split_is_named(counts, message):
    with pytest.raises(InputError, match=message):
        generalization.split(counted(*counts))


def test_more_folds_or_neighbours_than_points_get_a_message():
    split = generalization.split(counted(20, 5))
    with pytest.raises(InputError, match="“rare” has 4 points outside the test set, but 5 folds"):
        generalization.cross_validate(split, "tree", 3, folds=5)
    with pytest.raises(InputError, match="19 neighbours are more than the 15"):
        generalization.cross_validate(split, "neighbours", 19, folds=4)
    assert generalization.complexity(split, "neighbours").values[0] == 15


@pytest.mark.parametrize("model", SWEPT)
def test_held_out_rows_of_a_cloud_reach_no_scaler_and_no_model(model):
    train = SPLIT.cloud.train
    moved = replace(MOONS, X=np.where(train[:, None], MOONS.X, 9 + 3 * MOONS.X))
    plain, other = (
        generalization.complexity(generalization.split(c), model) for c in (MOONS, moved)
    )
    assert other.scores[:, train] == pytest.approx(plain.scores[:, train], abs=1e-5)


def spoiled(rows, keep):
    X = rows.X.copy()
    X.loc[~keep, ["size", "mass", "word"]] = [7e9, np.nan, "never seen"]
    return replace(rows, X=X)


def test_held_out_rows_of_a_table_reach_no_imputer_encoder_or_scaler():
    rows = messy_rows()
    plain = split_rows(rows)
    other = split_rows(spoiled(rows, plain.cloud.train))
    assert other.cloud.feature_names == plain.cloud.feature_names
    assert (other.cloud.training[0] == plain.cloud.training[0]).all()


def test_each_round_encodes_a_table_from_its_own_training_rows():
    rows = messy_rows()
    plain = generalization.cross_validate(split_rows(rows), "rbf_svm", 0.1, folds=3)
    learnt = ~plain.held_out[0] & ~plain.split.test
    other = generalization.cross_validate(split_rows(spoiled(rows, learnt)), "rbf_svm", 0.1, 3)
    assert other.scores[0, learnt] == pytest.approx(plain.scores[0, learnt], abs=1e-6)


def test_a_table_is_shaded_in_each_round_as_its_bare_numbers_would_be():
    table = pd.DataFrame(MOONS.X * [1e4, 1e-3], columns=["a", "b"]).assign(kind=MOONS.y)
    split = split_rows(tabular.sample(table, tabular.Task(("a", "b"), "kind")))
    afresh, bare = (
        generalization.cross_validate(s, "rbf_svm", 1) for s in (split, replace(split, table=None))
    )
    assert afresh.fields == pytest.approx(bare.fields, abs=2e-3)


@pytest.mark.parametrize(
    ("method", "dealer"),
    [
        ("kfold", StratifiedKFold(5, shuffle=True, random_state=3)),
        ("random", StratifiedShuffleSplit(5, test_size=0.2, random_state=3)),
    ],
)
def test_cross_validation_agrees_with_a_scikit_learn_pipeline(method, dealer):
    pipeline, pool = make_pipeline(StandardScaler(), KNeighborsClassifier(3)), ~SPLIT.test
    expected = cross_val_score(pipeline, MOONS.X[pool], MOONS.y[pool], cv=dealer)
    folds = generalization.cross_validate(SPLIT, "neighbours", 3, 5, method, seed=3)
    assert folds.accuracies == pytest.approx(expected)
    assert (folds.mean, folds.variance) == pytest.approx((expected.mean(), expected.var(ddof=1)))
    assert not folds.held_out[:, SPLIT.test].any()
    assert (folds.held_out[:, pool].sum(axis=0) == 1).all() == (method == "kfold")


@pytest.mark.parametrize(
    ("losses", "patience", "expected"),
    [
        ([5, 3, 4, 4, 1], 2, (2, 4)),
        ([5, 3, 4, 4, 1], 3, (5, None)),
        ([2, 2, 2], 1, (1, 2)),
    ],
)
def test_the_stopping_rule(losses, patience, expected):
    assert generalization.stopping_rule(np.array(losses), patience) == expected


def test_the_loss_that_stops_training_is_that_of_the_validation_rows():
    stopping = generalization.stop_early(SPLIT)
    boosting = GradientBoostingClassifier(n_estimators=5, learning_rate=0.3, random_state=0)
    oracle = make_pipeline(StandardScaler(), boosting).fit(*SPLIT.cloud.training)
    X, y = MOONS.X[SPLIT.validation], MOONS.y[SPLIT.validation]
    assert stopping.validation_losses[4] == pytest.approx(log_loss(y, oracle.predict_proba(X)))
    assert stopping.stop == stopping.best + 10


def test_nothing_about_the_test_points_is_sent_before_a_commitment():
    y = np.where(SPLIT.test, 1 - MOONS.y, MOONS.y)
    flipped = replace(SPLIT, cloud=replace(SPLIT.cloud, y=y))

    def sent(split, committed):
        study = generalization.complexity(split, "tree")
        return complexity_scene(split, study, committed).parcels

    assert sent(SPLIT, []) == sent(flipped, [])
    assert sent(SPLIT, [3]) != sent(flipped, [3])


@pytest.mark.parametrize("flaw", FLAWS)
def test_the_strong_model_learns_only_what_it_was_told(flaw):
    contest = data_quality.contest(SPLIT, flaw)
    told, held = contest.labels[8], ~SPLIT.cloud.train
    assert (contest.labels[:, held] == data_quality.UNUSED).all()
    oracle = make_pipeline(StandardScaler(), SVC(C=10, gamma=2))
    oracle.fit(MOONS.X[told >= 0], told[told >= 0])
    assert contest.accuracy[8] == oracle.score(MOONS.X[held], MOONS.y[held])


def test_each_flaw_comes_in_the_amount_that_it_says():
    (X, y), rng = SPLIT.cloud.training, np.random.default_rng(0)
    sizes, told = data_quality.scarce(y, rng)
    assert ((told >= 0).sum(axis=1) == sizes).all() and (told[-1] == y).all()
    assert np.abs((told == 0).sum(axis=1) - sizes / 2).max() <= 0.5
    percents, told = data_quality.mislabelled(y, rng)
    assert 100 * (told != y).mean(axis=1) == pytest.approx(percents)
    percents, told = data_quality.partial(y, X[:, 0])
    half = told[percents.tolist().index(50)] >= 0
    assert (half == (X[:, 0] <= (X[:, 0].min() + X[:, 0].max()) / 2)).all()


@pytest.mark.parametrize(
    "X",
    [
        pytest.param(np.ones((12, 2)), id="one place"),
        pytest.param(np.outer(np.arange(12), [1, 2]), id="collinear"),
        pytest.param(np.outer(np.arange(12) // 6, [1, 2, 3, 4]), id="duplicates in 4-D"),
        pytest.param(np.arange(12)[:, None], id="one feature"),
    ],
)
def test_degenerate_points_get_every_picture(X):
    split = generalization.split(replace(counted(6, 6), X=X.astype(float)))
    scenes = [
        *(complexity_scene(split, generalization.complexity(split, m), [1]) for m in SWEPT),
        *(contest_scene(data_quality.contest(split, flaw)) for flaw in FLAWS),
        stopping_scene(generalization.stop_early(split)),
        folds_scene(generalization.cross_validate(split, "rbf_svm", 1)),
    ]
    for scene in scenes:
        assert scene.parcels and not {"nan", "undefined"} & set(scene.readouts().values())
