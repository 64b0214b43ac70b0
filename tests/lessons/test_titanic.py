"""What the lesson on the Titanic claims."""

import re

import pytest

from mlviz.data.titanic import passengers
from mlviz.maths import titanic
from tests.readouts import as_number
from tests.visit import Visit


def after(title):
    visit = Visit("titanic")
    visit.experiment(title)
    return visit


def test_the_titanic_opens_on_the_published_model():
    visit = Visit("titanic")
    assert visit.readouts()["accuracy"] == "88.0%" and visit.number("off") < 0.002
    assert Visit("thresholds", source="titanic").readouts()["accuracy"] == "88.0%"
    assert "switched off" in Visit("titanic", features="").warnings


def test_repairs_gain_little_and_sex_alone_keeps_most():
    repaired = after("Repair the recipe")
    folds = repaired.number("cross_validated")
    assert folds == pytest.approx(repaired.number("other_cross_validated"), abs=0.01)
    assert folds <= repaired.number("other_cross_validated")
    assert repaired.number("accuracy") > folds + 0.03
    assert after("One feature").number("cross_validated") > folds - 0.05


def test_a_ladys_title_lowers_her_log_odds():
    study = titanic.study(passengers())
    assert study.model.weights[study.names.index("Title_1")] < 0
    lady = after("A lady in first class")
    assert lady.number("probability") > 0.9
    terms = re.findall(r"[+−]? ?\d+\.\d+", lady.readouts()["formula"].split(" = ")[0])
    shares = (as_number(term.replace(" ", "")) for term in terms)
    bars = dict(zip(["bias", *titanic.GROUPS], shares, strict=True))
    assert bars["sex"] == 0 and bars["title"] < 0
    assert min(bars["bias"], bars["class"]) > 0 and bars["bias"] + bars["class"] > -bars["title"]


def test_the_link_to_the_thresholds_carries_the_model():
    visit = Visit("titanic", repaired=True, features="class,sex")
    accuracy = visit.readouts()["accuracy"]
    assert visit.follow("Choose a threshold").readouts()["accuracy"] == accuracy
    assert visit.link["repaired"] == "1"
    assert set(visit.link["features"].split(",")) == {"class", "sex"}
