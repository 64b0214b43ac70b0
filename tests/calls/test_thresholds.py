import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_iris, make_moons
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import confusion_matrix
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline
from sklearn.svm import SVC

import mlviz
from mlviz import InputError
from mlviz.drawing.marks import Field
from mlviz.maths import tabular
from tests.calls.pictures import centres, counts, legend, marks

pytestmark = pytest.mark.filterwarnings("error")

X, CODES = make_moons(100, noise=0.3, random_state=0)
Y = np.array(["benign", "malignant"])[CODES]


def oracle(actual, predicted):
    return confusion_matrix(actual, predicted).ravel().tolist()


def test_every_one_of_many_tied_scores_is_counted():
    rng = np.random.default_rng(0)
    y = rng.random(50_000) < 0.3
    scores = (0.3 * y + 0.7 * rng.random(len(y))).round(2)
    figure = mlviz.thresholds(y, pd.Series(scores), threshold=0.333)
    assert counts(figure) == oracle(y, scores >= 0.333)
    for threshold in (0, 0.29, 0.57, 1):
        assert counts(figure, threshold=threshold) == oracle(y, scores >= threshold)


@pytest.mark.parametrize("model", [LogisticRegression(), SVC()])
@pytest.mark.parametrize("positive", [None, "benign"])
def test_a_model_opens_at_its_own_threshold_for_either_class(model, positive):
    figure = mlviz.thresholds(model.fit(X, Y), X, Y, positive=positive)
    chosen = positive or "malignant"
    assert legend(figure)[1] == chosen
    assert counts(figure) == oracle(chosen == Y, model.predict(X) == chosen)
    (field,), (axis,) = marks(figure, Field), figure.axes
    is_above = field.values.ravel() >= axis.value(axis.frame())
    assert (is_above == (model.predict(centres(field)) == chosen)).all()


def test_one_class_of_several_against_the_rest():
    X, y = load_iris(return_X_y=True)
    model = LogisticRegression(max_iter=500).fit(X, y)
    scores = model.predict_proba(X)
    for figure in (
        mlviz.thresholds(model=model, X=X, y=y, positive=1),
        mlviz.thresholds(y, scores, positive="1"),
        mlviz.thresholds(y, pd.DataFrame(scores)[[1, 2, 0]], positive=1),
        mlviz.thresholds(y, scores=scores[:, 1].tolist(), positive=1.0),
    ):
        assert counts(figure) == oracle(y == 1, scores[:, 1] >= 0.5)
        assert legend(figure) == ["The rest", "Class 1"]
    with pytest.raises(InputError, match="positive=2"):
        mlviz.thresholds(y, scores)


def test_texts_and_sparse_rows_go_to_the_model_as_they_are():
    texts, y = ["win cash", "win now", "see you", "see cash"], ["spam", "spam", "ham", "ham"]
    model = make_pipeline(CountVectorizer(), MultinomialNB()).fit(texts, y)
    for given in ((model, texts), (model, pd.Series(texts)), (model[1], model[0].transform(texts))):
        assert counts(mlviz.thresholds(*given, y, positive="spam")) == [2, 0, 0, 2]
    with pytest.raises(InputError, match="cannot predict from X"):
        mlviz.boundary(model, texts, y)


def test_a_flat_list_is_one_column():
    model = LogisticRegression().fit(X[:, :1], CODES)
    assert counts(mlviz.thresholds(model, X[:, 0], CODES)) == oracle(CODES, model.predict(X[:, :1]))


@pytest.mark.parametrize(
    "labels", [("not fire", "fire"), ("genuine", "fraud"), tuple("bbbbbbaa"), ("dog", "cat")]
)
def test_the_default_positive_class_is_that_of_an_uploaded_table(labels):
    y = pd.Series(labels, name="is_cat")
    figure = mlviz.thresholds(y, y == labels[-1])
    assert legend(figure)[1] == labels[-1] == tabular.likely_positive(y.to_frame(), y.name)
    assert "warning" not in figure.readouts()


def test_between_plain_names_the_scores_tell_and_infinite_ones_keep_their_rank():
    y, scores = ["cat", "cat", "dog", "dog"], np.array([np.inf, 2, 1, -np.inf])
    figure = mlviz.thresholds(y, scores, threshold=1.5)
    assert legend(figure) == ["dog", "cat"] and counts(figure) == [2, 0, 0, 2]
    assert legend(mlviz.thresholds(y, -scores)) == ["cat", "dog"]


def test_scores_for_the_other_class_get_a_warning_and_are_not_turned_round():
    figure = mlviz.thresholds(["fire", "not fire"], [0.1, 0.9])
    assert counts(figure) == [0, 1, 1, 0]
    assert "positive='not fire'" in figure.readouts()["warning"]


@pytest.mark.parametrize(
    ("given", "named", "remedy"),
    [
        (([0, 1, 1], [0.1, 0.9]), {}, "3 labels but 2 scores"),
        (([0, 1], [0.1, np.nan]), {}, "missing .* Leave"),
        (([0, 1], [0.1, None]), {}, "missing .* Leave"),
        (([0, 1], [0.1, 1e300]), {}, "Scale them down"),
        (([1, 1], [0.1, 0.9]), {}, "one class"),
        (([], []), {}, "no rows"),
        (([0.1, 0.9], ["no", "yes"]), {}, "labels come first"),
        (([0.1, 0.5, 0.9], [0, 1, 1]), {}, "order of the arguments"),
        (([0, 1], np.ones((2, 3))), {}, "a column for each class"),
        (([0, 1], [0.1, 0.9]), {"positive": "yes"}, "one of 0, 1"),
        (([0, 1], [0.1, 0.9]), {"threshold": np.nan}, "Set threshold="),
        (([0, 1], [0.1, 0.9]), {"pos_label": 1}, "also takes positive="),
        ((LogisticRegression(), X), {}, r"thresholds\(model, X, y\)"),
    ],
)
def test_bad_scores_are_told_their_remedy(given, named, remedy):
    with pytest.raises(InputError, match=remedy):
        mlviz.thresholds(*given, **named)
