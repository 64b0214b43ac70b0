"""From the Titanic's raw columns to features and a logistic model, by two recipes."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np
import pandas as pd
from sklearn.model_selection import StratifiedKFold

from mlviz.errors import InputError
from mlviz.maths import logistic
from mlviz.maths.scored import Scored, score_linear

__all__ = ["Study", "study"]

GROUPS = {
    "sex": ("Sex",),
    "age": ("Age",),
    "fare": ("Fare",),
    "class": ("Pclass_1", "Pclass_2", "Pclass_3"),
    "family": ("Family_size",),
    "title": ("Title_1", "Title_2", "Title_3", "Title_4"),
    "port": ("Emb_1", "Emb_2", "Emb_3"),
}
FEATURES = tuple(name for group in GROUPS.values() for name in group)
# Quoted from Shai Dekel, Mathematical Foundations of Machine Learning (2024), lesson 1.
PUBLISHED = (
    *(-2.9101, -1.0862, 0.4625, 0.9332, 0.1064, -1.0383, -2.0633),
    *(-0.8777, 0.1305, 1.6442, -0.8957, 0.2004, -0.0201, -0.2506),
)
_LAST_TRAINING_ID = 792
_FOLDS = 5


@dataclass(frozen=True)
class Encoding:
    """What a recipe learns from rows before any model sees them."""

    repaired: bool
    median_age: float
    usual_port: str
    largest: pd.Series


@dataclass(frozen=True)
class Study:
    encoding: Encoding
    names: tuple[str, ...]
    model: logistic.Model
    test: pd.DataFrame
    accuracy: float
    fold_accuracies: np.ndarray

    def features(self, passengers: pd.DataFrame) -> np.ndarray:
        return encode(passengers, self.encoding)[list(self.names)].to_numpy()

    def probabilities(self, passengers: pd.DataFrame) -> np.ndarray:
        return self.model.probabilities(self.features(passengers))

    def scores(self) -> Scored:
        X, y = self.features(self.test), self.test.Survived.to_numpy()
        return score_linear(self.model, X, y, self.names, ("died", "survived"))


def study(
    passengers: pd.DataFrame, repaired: bool = False, groups: Collection[str] = tuple(GROUPS)
) -> Study:
    """Fits the course's recipe or the repaired one, with scikit-learn's C = 1."""
    names = _columns(groups, repaired)

    def prepare(rows: pd.DataFrame) -> tuple[Encoding, np.ndarray]:
        encoding = learn(rows, repaired)
        return encoding, encode(passengers, encoding)[list(names)].to_numpy()

    # The course's recipe learns its encoding from everybody, so all trials share it.
    common, y = None if repaired else prepare(passengers), passengers.Survived.to_numpy()

    def trial(training: np.ndarray, test: np.ndarray) -> tuple[Encoding, logistic.Fit, float]:
        encoding, X = common or prepare(passengers.iloc[training])
        model = logistic.fit(X[training], y[training], l2=1 / len(y[training]))
        return encoding, model, float(np.mean((model.logits(X[test]) >= 0) == y[test]))

    folds = StratifiedKFold(_FOLDS, shuffle=True, random_state=0)
    scores = [trial(training, test)[2] for training, test in folds.split(y, y)]
    ids = passengers.PassengerId.to_numpy()
    test = ids >= (_LAST_TRAINING_ID + 1 if repaired else _LAST_TRAINING_ID)
    encoding, model, accuracy = trial(ids <= _LAST_TRAINING_ID, test)
    return Study(encoding, names, model, passengers[test], accuracy, np.array(scores))


def learn(rows: pd.DataFrame, repaired: bool) -> Encoding:
    largest = rows.assign(Family_size=rows.SibSp + rows.Parch)[["Age", "Fare", "Family_size"]].max()
    return Encoding(repaired, rows.Age.median(), rows.Embarked.mode()[0], largest)


def fill(rows: pd.DataFrame, encoding: Encoding) -> pd.DataFrame:
    """The course leaves a missing port empty, which makes all three of its columns zero."""
    port = {"Embarked": encoding.usual_port} if encoding.repaired else {}
    return rows.fillna({"Age": encoding.median_age} | port)


def titles(rows: pd.DataFrame, repaired: bool) -> np.ndarray:
    """1 to 4 for Mr, Mrs, Master and Miss. The course looks for "Mr", which "Mrs" contains."""
    words = (", Mr.", ", Miss.", ", Master.") if repaired else ("Mr", "Miss", "Master")
    found = [[word in name for name in rows.Name.tolist()] for word in words]
    return np.select([*found, rows.Sex == "male"], [1, 4, 3, 1], default=2)


def encode(rows: pd.DataFrame, encoding: Encoding) -> pd.DataFrame:
    """Fills in what is missing, scales the numbers and makes the categories one-hot."""
    rows, largest = fill(rows, encoding), encoding.largest
    columns = [
        rows.Sex == "male",
        rows.Age / largest.Age,
        rows.Fare / largest.Fare,
        np.equal.outer(rows.Pclass.to_numpy(), [1, 2, 3]),
        (rows.SibSp + rows.Parch) / largest.Family_size,
        np.equal.outer(titles(rows, encoding.repaired), [1, 2, 3, 4]),
        np.equal.outer(rows.Embarked.to_numpy(), np.array(["C", "Q", "S"], dtype=object)),
    ]
    return pd.DataFrame(np.column_stack(columns).astype(float), rows.index, list(FEATURES))


def _columns(groups: Collection[str], repaired: bool) -> tuple[str, ...]:
    names = [name for group in GROUPS if group in groups for name in GROUPS[group]]
    if not names:
        raise InputError("Every feature is switched off. Choose at least one.")
    # Each of these is a sum of the others and the bias. Given Sex, so is Title_2.
    redundant = {"Pclass_3", "Title_1", "Emb_3"} | ({"Title_2"} if "sex" in groups else set())
    return tuple(name for name in names if not (repaired and name in redundant))
