import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression

from mlviz.data.titanic import passengers
from mlviz.maths import titanic

ROWS = passengers()


def test_the_course_recipe_gives_the_published_model():
    study = titanic.study(ROWS)
    X = study.features(ROWS)
    assert X.shape == (891, 14) and X.min() == 0 and X.max() == 1
    assert study.model.weights == pytest.approx(titanic.PUBLISHED, abs=0.002)
    assert study.model.bias == pytest.approx(3.038, abs=0.001)
    assert study.accuracy == 0.88
    assert X[:, study.names.index("Title_2")].sum() == 5


def test_the_repaired_recipe_is_scikit_learns_fit_on_independent_columns():
    study = titanic.study(ROWS, repaired=True)
    training = ROWS[ROWS.PassengerId <= 792]
    X = study.features(training)
    oracle = LogisticRegression(tol=1e-10, max_iter=1000).fit(X, training.Survived)
    assert study.model.weights == pytest.approx(oracle.coef_[0], abs=1e-4)
    assert np.linalg.matrix_rank(np.column_stack([X, np.ones(len(X))])) == X.shape[1] + 1
    assert study.test.PassengerId.min() == 793


@pytest.mark.parametrize("repaired", [False, True])
def test_only_the_course_recipe_learns_from_test_rows(repaired):
    changed = ROWS.copy()
    changed.loc[changed.PassengerId > 792, ["Age", "Fare"]] = 999.0
    before, after = (titanic.study(rows, repaired).model.theta for rows in (ROWS, changed))
    assert np.allclose(before, after) == repaired
