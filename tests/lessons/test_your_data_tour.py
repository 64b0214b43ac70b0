"""What the steps and questions of the tour of a table claim."""

import numpy as np
import pytest
from scipy.spatial.distance import pdist

from mlviz.data import samples
from mlviz.lessons.your_data import scaling
from mlviz.maths import table_models, tabular
from tests.own_tables import awkward, csv
from tests.tours import is_met, solutions, visit_step


def step(title):
    return visit_step("your_data", title)


def rows_of(visit):
    return visit.view.now.settings.table.sample()


def test_the_wines_are_as_the_words_say():
    wines = scaling.wines()
    assert samples.table("wine").shape == (178, 13 + 1) and np.bincount(wines.y).max() == 71
    assert wines.class_names == ("class_0", "class_1", "class_2")
    assert wines.X[:, 0].max() > 1000 and wines.X[:, 1].max() < 6


def test_scaling_brings_wines_of_one_grape_together():
    visit = step("Scale the columns")
    (end,) = solutions(visit)
    assert np.ptp((scaling.wines().X * [1, end["stretch"]]).std(axis=0)) < 1e-9
    before, after = (int(visit.readouts(**at)["unlike"].split()[0]) for at in ({}, end))
    assert after < 0.6 * before


def test_dots_that_touch_in_the_shadow_can_lie_far_apart():
    rows = rows_of(step("Thirteen features in one picture"))
    flat, full = (pdist(tabular.to_cloud(rows, all_features=every).X) for every in (False, True))
    # Nearly as far as two wines that are picked at random.
    assert full[flat < 0.1].max() > 0.75 * np.median(full)


def test_each_wine_is_tested_once_and_the_average_is_the_labs():
    visit = step("Test on every row")
    folds = table_models.split(rows_of(visit))
    assert sorted(np.concatenate([test for _, test in folds])) == list(range(178))
    assert len(folds) == 5 and not any(set(train) & set(test) for train, test in folds)
    assert visit.number("average", fold=5) == step("Compare with guessing").number("linear")


def test_the_baseline_gets_the_share_of_the_largest_class():
    assert step("Compare with guessing").number("baseline") == pytest.approx(71 / 178, abs=0.002)


def test_flat_boundaries_are_enough_for_the_wines():
    visit = step("Try more flexible models")
    assert visit.number("linear") > max(0.95, visit.number("forest") - 0.01)
    assert "flat boundaries are enough" in visit.readouts()["verdict"]


def test_only_leaving_out_both_petal_columns_spoils_the_irises():
    visit = step("Which features matter?")
    sepals = ["sepal length (cm)", "sepal width (cm)"]
    petals = ["petal length (cm)", "petal width (cm)"]
    assert is_met(visit.set(left_out=petals))
    for petal in petals:
        assert not is_met(visit.set(left_out=[*sepals, petal]))


def test_a_table_loaded_on_the_tour_waits_in_the_lab():
    visit = step("Bring your own table")
    X = rows_of(visit).X
    assert X["Age"].isna().any() and X.select_dtypes("number").shape[1] < X.shape[1]
    assert len(rows_of(visit.upload("table", "mine.csv", csv(awkward()))).y) == 120
    visit.visitor.go_to(None)
    assert visit.look().controls["source"].setting.labels["own"] == "Your table"


def test_the_row_number_beats_a_coin_but_not_the_baseline():
    visit = step("Better than a coin")
    assert 0.5 < visit.number("forest") < 0.58 and round(visit.number("baseline"), 2) == 0.62


def test_the_classes_of_the_first_question_overlap_only_in_the_picture():
    visit = step("Mixed in the picture")
    rows = rows_of(visit)
    shadow = tabular.from_cloud(tabular.to_cloud(rows))
    flat = tabular.sample(shadow, tabular.Task(tuple(shadow)[:2], "class"))
    assert table_models.compare(flat)["linear"].accuracy < visit.number("linear") - 0.01
    assert visit.number("linear") > 0.97


def test_sex_is_the_one_column_that_counts():
    visit = step("The one column that counts")
    unused, features = visit.controls["left_out"].value, visit.view.now.settings.table.task.features
    assert [name for name in features if is_met(visit.set(left_out=[*unused, name]))] == ["Sex"]
    table = samples.table("titanic")
    survivors = table[table["Survived"] == "survived"]["Sex"].value_counts()
    assert survivors["female"] > 2 * survivors["male"]
