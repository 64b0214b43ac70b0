import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import pdist

from mlviz.data import samples
from mlviz.data.tables import read_table, to_csv
from mlviz.errors import InputError
from mlviz.maths import clouds, column_kinds, logistic, tabular
from mlviz.maths.tabular import Task

XY = ("x", "y")


def blobs(labels):
    rng = np.random.default_rng(0)
    shift = pd.factorize(np.array(labels))[0]
    x, y = rng.standard_normal((2, len(labels))) + shift
    return pd.DataFrame({"x": x, "y": y, "kind": labels})


def test_ids_and_constants_are_flagged_and_the_target_is_found():
    columns = column_kinds.describe(samples.table("titanic").assign(Ship="Titanic"))
    flaws = {column.name: column.flaw for column in columns if column.flaw}
    ids = dict.fromkeys(["PassengerId", "Name", "Ticket", "Cabin"], "like an ID")
    assert flaws == ids | {"Ship": "constant"}
    assert column_kinds.likely_target(columns) == "Survived"
    assert column_kinds.likely_target(column_kinds.describe(blobs([0] * 30)[list(XY)])) is None


@pytest.mark.parametrize("coding", [(-1, 1), (2, 4), ("no", "yes"), ("not fire", "fire")])
def test_any_coding_of_two_classes_gives_the_same_fit(coding):
    def weights(labels, positive=None):
        rows = tabular.sample(blobs(labels * 30), Task(XY, "kind", positive))
        return logistic.fit(*tabular.to_cloud(rows, XY).training).weights

    assert weights(list(coding)) == pytest.approx(weights([0, 1]))
    assert weights(list(coding), str(coding[0])) == pytest.approx(-weights([0, 1]))


@pytest.mark.parametrize("counts", [(28, 2), (9000, 1000), (9990, 10)])
def test_a_sample_keeps_the_shares_and_both_parts_have_every_class(counts):
    table = blobs(np.repeat(["a", "b"], counts))
    rows = tabular.sample(table, Task(XY, "kind"))
    share = min(1, 2000 / sum(counts))
    wanted = [max(min(count, 10), round(share * count)) for count in counts]
    assert np.bincount(rows.y).tolist() == wanted
    assert set(rows.y[rows.train]) == set(rows.y[~rows.train]) == {0, 1}
    assert ("stratified sample" in " ".join(rows.remarks)) == (share < 1)


def test_rows_that_are_left_out_are_counted():
    rows = tabular.sample(blobs(["a", "b"] * 5 + ["c"]).reindex(range(13)), Task(XY, "kind"))
    assert (len(rows.y), rows.class_names) == (10, ("a", "b"))
    assert rows.remarks == (
        "Rows left out for lack of a label: 2.",
        "Rows left out as the only one of their class: 1 (“c”).",
    )


@pytest.mark.parametrize(
    ("table", "task", "message"),
    [
        (blobs(["a"] * 9 + ["rare"]), Task(XY, "kind"), "one row only: “rare”"),
        (blobs(list(range(21)) * 2), Task(XY, "kind"), "at most 20 classes"),
        (blobs([0, 1] * 3), Task((), "kind"), "no features"),
        (blobs([0, 1] * 3), Task(("z",), "kind"), "no column named “z”"),
        (blobs([0, 1] * 3), Task(XY, "kind", "2"), "no class named “2”"),
        (blobs([0, 1] * 3).assign(x=1e200), Task(XY, "kind"), "“x” has numbers too large"),
    ],
)
def test_what_cannot_be_a_sample_is_explained(table, task, message):
    with pytest.raises(InputError, match=message):
        tabular.sample(table, task)


def test_preprocessing_learns_from_training_rows_only():
    known = pd.DataFrame({"x": [1, 2, 6, np.nan], "flat": 0.1, "word": ["a", "b", "a", None]})
    new = pd.DataFrame({"x": [np.nan, 10], "flat": 0.1, "word": ["b", "unseen"]})
    filled = np.array([1, 2, 6, 2])
    x = (np.array([2, 10]) - filled.mean()) / filled.std()
    encoded = tabular.preprocessing(known).fit(known).transform(new)
    assert encoded == pytest.approx(np.array([[x[0], 0, 0, 1, 0], [x[1], 0, 0, 0, 0]]))


def test_the_components_are_those_of_the_training_rows_svd():
    table = samples.table("wine")
    rows = tabular.sample(table, Task(tuple(table)[:-1], "cultivar"))
    X = rows.X.to_numpy()
    scaled = (X - X[rows.train].mean(axis=0)) / X[rows.train].std(axis=0)
    _, lengths, directions = np.linalg.svd(scaled[rows.train])
    cloud = tabular.to_cloud(rows)
    stretch = pdist(cloud.X) / pdist(scaled @ directions[:2].T)
    assert stretch == pytest.approx(stretch[0])
    assert f"{lengths[0] ** 2 / (lengths**2).sum():.0%}" in cloud.feature_names[0]
    assert cloud.class_names == ("not class_2", "class_2")


@given(st.integers(-40, 40), st.floats(-1e4, 1e4))
def test_units_do_not_change_the_cloud(exponent, offset):
    table = blobs([0, 1] * 10)
    clouds_ = [
        tabular.to_cloud(tabular.sample(t, Task(XY, "kind")), XY)
        for t in (table, table.assign(x=(table["x"] + offset) * 10.0**exponent))
    ]
    assert np.allclose(clouds_[0].X, clouds_[1].X, atol=1e-6)


def reloaded(cloud):
    table = read_table(to_csv(tabular.from_cloud(cloud)), "cloud.csv")
    columns = column_kinds.describe(table)
    target = column_kinds.likely_target(columns)
    features = tuple(c.name for c in columns if not c.flaw and c.name != target)
    return tabular.to_cloud(tabular.sample(table, Task(features, target)), features)


@given(
    st.sampled_from(["gaussians", "moons", "spirals"]),
    st.sampled_from([0, 20, 2000]),
    st.integers(0, 999),
)
def test_a_generated_or_drawn_cloud_loads_again_unchanged(shape, size, seed):
    clicks = [(-1.25, 0.5, 0, 1), (-2, 1, 0, 1), (1.5, 2, 1, 1), (3, -0.75, 1, 1)]
    cloud = clouds.edit(clouds.generate(clouds.Recipe(shape, size=size, seed=seed)), clicks)
    again = reloaded(cloud)
    for field, value in vars(cloud).items():
        assert np.array_equal(getattr(again, field), value), field


def test_moving_apart_adds_the_gap_to_the_distance_between_the_centres():
    def distance(cloud):
        X, y = cloud.training
        return np.linalg.norm(X[y == 1].mean(axis=0) - X[y == 0].mean(axis=0))

    cloud = clouds.generate(clouds.Recipe(size=50))
    assert distance(tabular.moved_apart(cloud, 2)) == pytest.approx(distance(cloud) + 2)


def encoded_by_scikit_learn(X, train):
    encoder = tabular.preprocessing(X).fit(X[train])
    return encoder.transform(X), [
        name.partition("__")[2] for name in encoder.get_feature_names_out()
    ]


AWKWARD = pd.DataFrame(
    {
        "word": ["b", "a", None, "b", "unseen", None],
        "gaps": [1, 2, 6, np.nan, np.nan, 1e9],
        "late": [np.nan] * 4 + [3, 4],
        "flat": 0.1,
        "whole": [3, 1, 4, 1, 5, 9],
        "flag": [True, False, True, True, False, True],
        "late_gap": ["x", "y", "x", "y", None, "x"],
    }
)


@pytest.mark.parametrize(
    "X",
    [
        AWKWARD,
        AWKWARD[["word"]],
        AWKWARD[["gaps"]],
        AWKWARD.astype({"word": "category", "whole": "int8"}),
        pd.DataFrame({"many": [f"w{min(i % 40, 30)}" for i in range(90)]}),
        samples.table("wine"),
    ],
    ids=["awkward", "words", "numbers", "other types", "rare words", "wine"],
)
def test_encoding_at_once_equals_scikit_learns_pipeline(X):
    train = np.arange(len(X)) < 2 * len(X) // 3
    points, titles = tabular.encode(X, train)
    expected, names = encoded_by_scikit_learn(X, train)
    assert points == pytest.approx(expected, abs=1e-12)
    assert [title.removesuffix(" (scaled)") for title in titles] == names
