"""What holds for every call that takes data."""

import pickle
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from sklearn.cluster import KMeans
from sklearn.datasets import make_moons
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import mlviz
from mlviz import InputError
from mlviz.data.assets import APP_ROOT
from tests.calls.pictures import axis_names, legend

pytestmark = [pytest.mark.usefixtures("quick_umap"), pytest.mark.filterwarnings("error")]

X, CODES = make_moons(40, noise=0.3, random_state=0)
Y = np.array(["no", "yes"])[CODES]
MODEL = make_pipeline(StandardScaler(copy=False), LogisticRegression()).fit(X.copy(), Y)
CALLS = {
    "boundary": lambda X, y: mlviz.boundary(MODEL, X, y),
    "descent": lambda X, y: mlviz.descent(X, y, steps=5),
    "thresholds": lambda X, y: mlviz.thresholds(MODEL, X, y),
    "atlas": lambda X, y: mlviz.atlas(X, y, progress=False),
}
every_call = pytest.mark.parametrize("call", CALLS.values(), ids=CALLS)


@every_call
def test_every_kind_of_input_gives_the_same_picture_and_stays_unchanged(call):
    backwards = np.arange(len(Y))[::-1]
    kinds = [
        (X.copy(), Y.copy()),
        (X.tolist(), Y.tolist()),
        (tuple(map(tuple, X)), tuple(Y)),
        (X.astype(object), Y.astype(object)[:, None]),
        (pd.DataFrame(X, backwards), pd.Series(Y, dtype="category")),
        (pd.DataFrame(X, dtype="Float64"), pd.DataFrame(Y, backwards)),
        (np.asfortranarray(X), pd.Categorical(Y, ["yes", "unused", "no"])),
    ]

    def state():
        contents = [(repr(part), np.asarray(part).tolist()) for kind in kinds for part in kind]
        return contents, pickle.dumps(MODEL)

    before = state()
    assert len({call(*kind).parcels[0].digest for kind in kinds}) == 1
    assert state() == before


@every_call
def test_names_reach_the_axes_and_the_legend(call):
    figure = call(pd.DataFrame(X, columns=["<b>width", "height"]), pd.Series(Y))
    assert legend(figure) == ["no", "yes"]
    assert call is CALLS["atlas"] or axis_names(figure) == ("<b>width", "height")


def test_numbers_as_labels_are_named_after_their_column():
    assert legend(mlviz.descent(X, pd.Series(CODES, name="ill"))) == ["ill = 0", "ill = 1"]
    assert legend(mlviz.descent(X, 2.0 * CODES - 1)) == ["Class -1", "Class 1"]


def spoilt(values, value):
    copy = np.array(values, dtype=object)
    copy[3] = value
    return copy.tolist()


@every_call
@pytest.mark.parametrize(
    ("rows", "labels", "remedy"),
    [
        (X, Y[1:], "39 labels but 40 rows in X. Give both"),
        (spoilt(X, np.nan), Y, "in 1 of 40 rows. Fill"),
        (spoilt(X, np.inf), Y, "in 1 of 40 rows. Fill"),
        (spoilt(X, None), Y, "in 1 of 40 rows. Fill"),
        (X, spoilt(Y, np.nan), "in 1 of 40 rows. Leave"),
        (X, spoilt(Y, None), "in 1 of 40 rows. Leave"),
        (X, spoilt(Y, 1), "mix text with numbers"),
        (X, ["no"] * 40, "one class, 'no'. Give"),
        (X, X[:, 0], "does not look like classes"),
        (X, np.eye(2)[CODES], "argmax"),
        (X, "label", "one label for each row"),
        (np.empty((0, 2)), [], "X is empty"),
        ([[1, 2], [3]], Y[:2], "same columns in every row"),
        (pd.DataFrame(X, columns=["a", "a"]), Y, "Rename"),
    ],
)
def test_bad_data_is_told_its_remedy(call, rows, labels, remedy):
    with pytest.raises(InputError, match=remedy):
        call(rows, labels)


@pytest.mark.parametrize("call", [mlviz.boundary, mlviz.thresholds])
@pytest.mark.parametrize(
    ("model", "remedy"),
    [
        (LogisticRegression(), r"not fitted yet. Call model.fit\(X, y\)"),
        (make_pipeline(StandardScaler(), LogisticRegression()), "not fitted yet"),
        (GridSearchCV(LogisticRegression(), {"C": [1]}), "not fitted yet"),
        (LogisticRegression, "must be a fitted classifier"),
        (X, "must be a fitted classifier"),
        (LinearRegression().fit(X, CODES), "not a classifier"),
        (KMeans(2, random_state=0).fit(X), "not a classifier"),
        (LogisticRegression().fit(X, CODES), "does not know: 'no', 'yes'. Its classes are 0, 1"),
        (LogisticRegression().fit(X[:, :1], Y), "fitted on 1 columns, but X has 2"),
    ],
)
def test_a_wrong_model_is_told_its_remedy(call, model, remedy):
    with pytest.raises(InputError, match=remedy):
        call(model, X, Y)


def test_a_figure_saves_as_one_page_and_is_short_as_text(tmp_path):
    figure = mlviz.descent(X, Y)
    assert isinstance(figure, mlviz.Animation) and len(repr(figure)) < 120
    file = figure.save(str(tmp_path / "β.html"), {"step": 7})
    assert file.read_text("utf-8") == figure.to_html({"step": 7}) != figure.to_html()
    with pytest.raises(InputError, match=r"must end in \.html"):
        figure.save(tmp_path / "figure.png")


def test_a_call_loads_only_what_it_needs():
    code = """if True:
        import sys, mlviz
        heavy = lambda: sorted({"numpy", "sklearn", "streamlit", "umap"} & set(sys.modules))
        print(heavy(), set(mlviz.__all__) <= set(dir(mlviz)), hasattr(mlviz, "other"))
        mlviz.thresholds([0, 1], [0.2, 0.7]).to_html(), mlviz.atlas
        print(heavy(), callable(mlviz.thresholds))
    """
    output = subprocess.check_output([sys.executable, "-c", code], cwd=APP_ROOT, text=True)
    assert output.splitlines() == ["[] True False", "['numpy'] True"]
