import numpy as np
import pandas as pd
import pytest
from sklearn.compose import make_column_transformer
from sklearn.datasets import load_iris, make_moons
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression, RidgeClassifier
from sklearn.metrics import confusion_matrix
from sklearn.model_selection import FixedThresholdClassifier, GridSearchCV
from sklearn.multiclass import OutputCodeClassifier
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

import mlviz
from mlviz import InputError
from mlviz.data import titanic
from mlviz.drawing.marks import Field, Points
from tests.calls.pictures import axis_names, centres, legend, marks, panel, values

pytestmark = pytest.mark.filterwarnings("error")

IRIS = load_iris(as_frame=True)
FLOWERS, SPECIES = IRIS.data, IRIS.target_names[IRIS.target]
MOONS = make_moons(100, noise=0.3, random_state=0)
SEPALS = FLOWERS.to_numpy()[:, :2], SPECIES


def shaded(figure, frame=0):
    """The cells' centres, and for each the rank of its class among those that are shaded."""
    fields = [field for field in marks(figure, Field) if field.level is not None]
    leads = np.array([values(field, frame).ravel() for field in fields])
    assert ((leads > 0).sum(axis=0) == 1).all()
    return centres(fields[0]), leads.argmax(axis=0)


def ranks(predicted):
    return np.unique(predicted, return_inverse=True)[1]


@pytest.mark.parametrize(
    ("model", "data"),
    [
        (SVC(), MOONS),
        (KNeighborsClassifier(4), MOONS),
        (FixedThresholdClassifier(LogisticRegression(), threshold=0.8), MOONS),
        (GridSearchCV(DecisionTreeClassifier(random_state=0), {"max_depth": [3]}, cv=2), SEPALS),
        (RidgeClassifier(), SEPALS),
        (SVC(decision_function_shape="ovo"), SEPALS),
        (OutputCodeClassifier(RidgeClassifier(), code_size=3, random_state=0), SEPALS),
    ],
)
def test_the_shading_and_the_counts_are_the_models_own_predictions(model, data):
    X, y = data
    figure = mlviz.boundary(model.fit(X, y), X, y)
    places, classes = shaded(figure)
    assert (classes == ranks(model.predict(places))).all()
    shown = figure.readouts()
    assert shown["accuracy"] == f"{model.score(X, y):.1%}" and "remark" not in shown
    for (actual, predicted), count in np.ndenumerate(confusion_matrix(y, model.predict(X))):
        assert shown[f"cell_{predicted}_{actual}"] == str(count)
    assert (marks(figure, Points)[0].ringed == (model.predict(X) != y)).all()
    assert figure.to_html()


def test_the_first_slider_counts_the_rows_that_the_model_is_that_sure_of():
    X, y = MOONS
    model = KNeighborsClassifier(5).fit(X, y)
    figure, votes = mlviz.boundary(model, X, y), (5 * model.predict_proba(X).max(axis=1)).round()
    for least in (3, 4, 5):
        shown, sure = figure.readouts({"sure": least / 5}), votes >= least
        assert shown["sure_rows"] == str(sure.sum())
        assert shown["sure_accuracy"] == f"{model.score(X[sure], y[sure]):.1%}"


def test_a_slice_holds_the_other_columns_at_their_medians_and_says_so():
    model = LogisticRegression(max_iter=500).fit(FLOWERS, SPECIES)
    wanted = ["petal length (cm)", "sepal width (cm)"]
    figure = mlviz.boundary(model, FLOWERS, SPECIES, columns=wanted)
    assert list(axis_names(figure)) == wanted and legend(figure) == list(IRIS.target_names)
    shown, slider = figure.readouts(), figure.axes[1]
    assert "slice" in shown["remark"] and "petal width (cm) = 1.3" in shown["remark"]
    assert shown["accuracy"] == f"{model.score(FLOWERS, SPECIES):.1%}"
    assert (slider.label, slider.texts[slider.frame()]) == ("petal width (cm)", "1.3")
    for frame in (slider.frame(), 0):
        places, classes = shaded(figure, frame)
        rows = pd.DataFrame([FLOWERS.median()] * len(places))
        rows[wanted], rows[slider.label] = places, float(slider.texts[frame])
        assert (classes == ranks(model.predict(rows))).all()

    # The model knows the columns' names and their order.
    for same in (FLOWERS.to_numpy(), FLOWERS.iloc[:, ::-1].assign(species=SPECIES)):
        assert mlviz.boundary(model, same, SPECIES, columns=wanted).parcels == figure.parcels
    assert mlviz.boundary(model, FLOWERS, SPECIES, columns=(2, 1)).parcels == figure.parcels
    for wrong in (["petal", 1], [0, 0], [0], "ab", [0, 4]):
        with pytest.raises(InputError, match="two"):
            mlviz.boundary(model, FLOWERS, SPECIES, columns=wrong)
    with pytest.raises(InputError, match="lacks columns"):
        mlviz.boundary(model, FLOWERS[wanted], SPECIES)


def test_the_slice_goes_through_the_columns_that_matter_even_if_only_together():
    X = np.random.default_rng(0).normal(size=(300, 5))
    y = X[:, 1] * X[:, 4] > 0
    assert axis_names(mlviz.boundary(SVC().fit(X, y), X, y)) == ("x₂", "x₅")


def test_a_pipeline_takes_a_raw_table_with_words_codes_and_gaps():
    table = titanic.passengers().rename(columns=str.lower)
    X, y = table[["name", "pclass", "sex", "age", "fare"]], table["survived"]
    prepare = make_column_transformer(
        (OneHotEncoder(), ["pclass", "sex"]), (SimpleImputer(), ["age", "fare"])
    )
    model = make_pipeline(prepare, LogisticRegression(max_iter=500)).fit(X, y)
    assert mlviz.boundary(model, X, y).readouts()["accuracy"] == f"{model.score(X, y):.1%}"

    figure = mlviz.boundary(model, X, y, columns=("sex", "pclass"))
    assert panel(figure).x_ticks == [(0, "female"), (1, "male")]
    assert panel(figure).y_ticks == [(0, "1"), (1, "2"), (2, "3")]
    places, classes = shaded(figure, figure.axes[1].frame())
    sex, ticket = places.round().astype(int).T
    rows = {"name": "", "pclass": ticket + 1, "sex": np.array(["female", "male"])[sex]}
    rows |= X[["age", "fare"]].median().to_dict()
    assert (classes == model.predict(pd.DataFrame(rows))).all()
    with pytest.raises(InputError, match=r"'age' of X is missing .* 177 of 891"):
        mlviz.boundary(model, X, y, columns=("age", "fare"))
    with pytest.raises(InputError, match="'name' cannot be an axis"):
        mlviz.boundary(model, X, y, columns=("name", "fare"))


def test_one_column_many_rows_and_a_class_that_is_absent():
    lengths = FLOWERS["petal length (cm)"]
    model = LogisticRegression().fit(lengths.to_frame(), SPECIES)
    X, y = pd.concat([lengths[50:]] * 50), np.tile(SPECIES[50:], 50)
    figure = mlviz.boundary(model, X, y)
    assert axis_names(figure) == (lengths.name, "") and "2,000 of 5,000" in panel(figure).title
    assert figure.readouts()["mistakes"] == str((model.predict(X.to_frame()) != y).sum())
    assert legend(figure) == list(IRIS.target_names)
