import numpy as np
import pandas as pd
import pytest
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import StratifiedKFold, cross_validate
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from mlviz.data import samples
from mlviz.data.tables import read_table
from mlviz.errors import InputError
from mlviz.maths import clouds, metrics, table_models, tabular
from mlviz.maths.tabular import Task
from tests.own_tables import case

CANCER = samples.table("cancer")
TUMOURS = tabular.sample(CANCER, Task(tuple(CANCER)[:5], "diagnosis"))


def test_the_scores_equal_scikit_learns_cross_validation():
    scores = table_models.compare(TUMOURS)
    folds = StratifiedKFold(5, shuffle=True, random_state=0)
    for key, model in {
        "linear": LogisticRegression(),
        "neighbours": KNeighborsClassifier(7),
        "forest": RandomForestClassifier(40, random_state=0),
    }.items():
        pipeline = make_pipeline(StandardScaler(), model)
        oracle = cross_validate(
            pipeline, TUMOURS.X, TUMOURS.y, cv=folds, scoring=["accuracy", "roc_auc"]
        )
        assert scores[key].folds == pytest.approx(oracle["test_accuracy"])
        assert scores[key].auc == pytest.approx(oracle["test_roc_auc"].mean())
    assert scores["baseline"].accuracy == pytest.approx(357 / 569, abs=1e-3)
    assert scores["baseline"].balanced == 0.5


@pytest.mark.parametrize(
    ("recipe", "opening"),
    [
        ({"gap": 5}, "The classes lie apart, and flat boundaries are enough: the linear model"),
        ({"shape": "circles", "gap": 4}, "The classes lie apart, but need curved boundaries"),
        ({"gap": 1.2}, "The classes differ, but they overlap"),
        ({"gap": 0}, "None of these models clearly beats luck"),
        ({"size": 6}, "Too few rows"),
    ],
)
def test_the_verdict_tells_the_geometry(recipe, opening):
    table = tabular.from_cloud(clouds.generate(clouds.Recipe(**{"size": 300} | recipe)))
    rows = tabular.sample(table, Task(tuple(table)[:2], "class"))
    assert table_models.verdict(rows, table_models.compare(rows)).startswith(opening)


def test_with_a_rare_class_the_forest_is_as_good_as_scikit_learns_default():
    table = read_table(case("forest_rare.csv"), "t")
    rows = tabular.sample(table, Task(tuple(table)[:-1], "label"))
    default, folds = RandomForestClassifier(random_state=1), table_models.split(rows)
    oracle = cross_validate(default, rows.X, rows.y, cv=folds, scoring="roc_auc")["test_score"]
    assert table_models.compare(rows)["forest"].auc == pytest.approx(oracle.mean(), abs=0.01)


def test_a_code_that_became_a_number_is_still_the_known_code():
    rows = tabular.sample(
        read_table(b"dept,k\n" + b"01,a\n2A,b\n2B,b\n" * 3, "t"), Task(("dept",), "k")
    )
    new = pd.DataFrame({"dept": [1, 7, np.nan]})
    assert table_models.like(rows, new)["dept"].fillna("").tolist() == ["01", "7", ""]


def test_predictions_equal_scikit_learns_whatever_the_order_of_the_columns():
    new = CANCER.iloc[::50, ::-1]
    oracle = make_pipeline(StandardScaler(), LogisticRegression()).fit(TUMOURS.X, TUMOURS.y)
    chances = oracle.predict_proba(new[list(TUMOURS.X)])[:, 1]
    table = table_models.predict(TUMOURS, new)
    assert list(table) == [*new, "predicted", "P(benign)", "P(malignant)"]
    assert table["P(malignant)"].to_numpy() == pytest.approx(chances, abs=1e-4)
    assert (table["predicted"] == "malignant").tolist() == (chances > 0.5).tolist()


def test_new_rows_may_have_gaps_and_a_category_that_looks_like_a_number():
    known = pd.DataFrame({"kids": ["0", "3+"] * 10, "age": 30.0, "kind": ["a", "b"] * 10})
    rows = tabular.sample(known, Task(("kids", "age"), "kind"))
    new = pd.DataFrame({"kids": [0.0, np.nan], "age": np.nan})
    as_known = table_models.predict(rows, known[:1])["P(b)"].item()
    assert table_models.predict(rows, new)["P(b)"].tolist() == [as_known, 0.5]
    with pytest.raises(InputError, match="lack “age”"):
        table_models.predict(rows, new[["kids"]])
    with pytest.raises(InputError, match="“age” must hold numbers, but a new row has “old”"):
        table_models.predict(rows, new.assign(age="old"))


def test_given_scores_skip_gaps_and_set_one_class_against_the_rest():
    table = pd.DataFrame({"y": ["a", "b", "c", "b", None, "a"], "s": [1, 5, 3, 2, 9, np.nan]})
    given = table_models.given_scores(table, "y", "s", "b")
    assert (given.y.tolist(), given.class_names) == ([0, 1, 0, 1], ("not b", "b"))
    assert metrics.auc(given.y, given.scores) == roc_auc_score([0, 1, 0, 1], [1, 5, 3, 2])
    with pytest.raises(InputError, match="too large"):
        table_models.given_scores(table.assign(s=1e300), "y", "s", "b")
    with pytest.raises(InputError, match="No row has both"):
        table_models.given_scores(table[4:], "y", "s", "a")
