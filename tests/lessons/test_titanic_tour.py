"""What each step and question of the Titanic's tour claims."""

import itertools

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression

from mlviz.data.titanic import passengers
from mlviz.drawing.views import Panel
from mlviz.figures.animation import leaves
from mlviz.figures.titanic import CLASSES, PORTS, labels, recipe_scene
from mlviz.figures.titanic_row import row_scene
from mlviz.lessons.titanic import one_row
from mlviz.lessons.titanic.model import USUAL, study
from tests.tours import is_met, solutions, visit_step
from tests.visit import Visit

ROWS = passengers().set_index("PassengerId", drop=False)


def step(title):
    return visit_step("titanic", title)


def panels(scene):
    return {view.name: view for view in leaves(scene.view) if isinstance(view, Panel)}


def drawn(person):
    """A passenger's entries, features and shares, as the picture writes them."""
    found = panels(row_scene(ROWS.loc[[person]], study(USUAL)))
    *_, entries, features, names = found["row"].marks
    shares = found["sum"].marks[-1].texts.values[-1][1:-1]
    return (
        entries.texts,
        dict(zip(names.texts, features.texts, strict=True)),
        dict(zip(names.texts, shares, strict=True)),
    )


def test_the_first_row_mixes_words_and_numbers():
    assert step("One passenger").view.now.settings.person == ROWS.index[0] and len(ROWS) == 891
    assert ROWS.Name[1].startswith("Braund, Mr. Owen")
    assert drawn(1)[0] == ["male", "22", "£7.25", "Third", "1", "Mr", "Southampton"]


def test_scaling_puts_every_feature_between_0_and_1():
    assert step("Entries become numbers").readouts(converted=2)["how"].endswith("22 ÷ 80 = 0.28.")
    features = study(USUAL).features(ROWS)
    assert (features.min(), features.max(), drawn(1)[1]["Male"]) == (0, 1, "1")


def test_one_hot_gives_each_choice_a_feature_and_makes_14_in_all():
    visit, (_, features, _) = step("One feature for each choice"), drawn(1)
    assert [features[f"{rank} class"] for rank in ("1st", "2nd", "3rd")] == ["0", "0", "1"]
    assert [name for name in features if features[name] == "1"][2:] == ["Mr or Mrs", "Port S"]
    assert (visit.number("features"), visit.number("features", converted=7)) == (3, 14)


def test_the_sum_starts_at_the_bias_and_falls_most_for_sex_and_class():
    visit = step("The numbers become a sum")
    z = [visit.number("score", added=added) for added in range(15)]
    assert z[0] == pytest.approx(study(USUAL).model.bias, abs=0.005)
    assert [labels()[i] for i in np.argsort(np.diff(z))[:2]] == ["Male", "3rd class"]
    _, features, shares = drawn(1)
    assert all((features[name] == "0") == (shares[name] == "0") for name in features)


@pytest.mark.parametrize("person", one_row.PEOPLE)
def test_each_passengers_probability_is_scikit_learns_and_only_ladies_reach_90_percent(person):
    features, row = study(USUAL).features, ROWS.loc[[person]]
    oracle = LogisticRegression(tol=1e-8).fit(features(ROWS.loc[:792]), ROWS.Survived.loc[:792])
    visit = step("The sum becomes a probability").set(person=person)
    expected = oracle.predict_proba(features(row))[0, 1]
    assert visit.number("probability") == pytest.approx(expected, abs=1e-3)
    assert is_met(visit) == ((row.Sex.item(), row.Pclass.item()) == ("female", 1))
    title, surname = one_row.PEOPLE[person].split()
    assert row.Name.item().startswith(f"{surname}, {title}.")


def test_mr_braund_is_predicted_to_die_and_did():
    visit = step("The sum becomes a probability")
    assert visit.number("score") < 0 and visit.readouts()["fate"] == "Died"


def test_a_missing_age_becomes_the_median():
    assert "177 ages" in step("Real tables have gaps").readouts()["stage"]
    table = panels(recipe_scene(passengers(), study(USUAL), study(USUAL)))["table"]
    ages = table.marks[1].texts.values.reshape(4, 14, 5)[:, 1, table.marks[3].texts.index("Moran")]
    assert ages.tolist() == ["?", "28", "0.35", "0.35"] and ROWS.Age.median() == 28


def test_male_has_the_largest_weight_and_adds_nothing_for_a_woman():
    weights = dict(zip(labels(), study(USUAL).model.weights, strict=True))
    assert max(weights, key=lambda name: abs(weights[name])) == "Male"
    assert round(weights["Male"], 2) == -2.91 and max(weights["Age"], weights["3rd class"]) < 0
    assert ROWS.groupby("Sex").Survived.mean().round(2).to_dict() == {"female": 0.74, "male": 0.19}
    assert drawn(step("A feature that is 0").view.now.settings.person)[2]["Male"] == "0"


def test_master_has_the_largest_positive_weight_and_most_boys_survived():
    weights = dict(zip(labels(), study(USUAL).model.weights, strict=True))
    assert max(weights, key=weights.get) == "Master"
    assert 0 < weights["Fare"] < weights["1st class"] and weights["Master"] > -weights["Male"] / 2
    assert ROWS.Survived[ROWS.Name.str.contains("Master.", regex=False)].mean() > 0.5


def test_a_man_needs_first_class_and_youth_helps():
    for ticket, port in itertools.product(CLASSES, PORTS):
        visit = step("Invent a passenger").set(**{"class": ticket, "port": port})
        assert visit.number("probability", age=0) > visit.number("probability", age=80)
        assert ticket == 1 or not is_met(visit, age=0)
    assert is_met(visit.set(**{"class": 1, "port": "C"}), age=25)


def test_the_model_beats_the_rule_that_everybody_dies():
    visit, fates = step("Is the model any good?"), ROWS.Survived.loc[792:]
    assert sum(visit.number(cell) for cell in ("tp", "fp", "fn", "tn")) == len(fates) == 100
    assert visit.number("accuracy", threshold=1) == pytest.approx(1 - fates.mean())
    assert visit.number("accuracy") == Visit("titanic").number("accuracy") > 1.2 - fates.mean()
    assert Visit("titanic").number("cross_validated") < visit.number("accuracy")


def test_the_prediction_changes_where_the_score_passes_zero():
    visit = step("Change the prediction")
    age = next(solutions(visit))["age"]
    assert visit.number("log_odds") > visit.number("log_odds", age=age - 1) >= 0
    assert visit.number("log_odds", age=age) <= 0 and age < 75
