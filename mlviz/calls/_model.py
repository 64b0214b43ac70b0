"""Asks a caller's fitted classifier for predictions, and never changes it or their data."""

import copy
import warnings
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from mlviz.calls import _rows
from mlviz.calls._labels import Classes, listed
from mlviz.errors import InputError


@dataclass(frozen=True)
class Classifier:
    model: Any
    takes_frames: bool

    @property
    def title(self) -> str:
        """The name of its class. A pipeline goes by its last step, and a search by its winner."""
        model = getattr(self.model, "best_estimator_", self.model)
        return type(model.steps[-1][1] if hasattr(model, "steps") else model).__name__

    @property
    def has_probabilities(self) -> bool:
        return hasattr(self.model, "predict_proba")

    @property
    def has_scores(self) -> bool:
        """An SVC may score each pair of classes, which says nothing of any one class."""
        by_pairs = len(self.model.classes_) > 2 and any(
            key.endswith("decision_function_shape") and value == "ovo"
            for key, value in self._parts.items()
        )
        return self.has_probabilities or (hasattr(self.model, "decision_function") and not by_pairs)

    @property
    def encodes_categories(self) -> bool:
        return any(hasattr(part, "categories") for part in self._parts.values())

    @property
    def _parts(self) -> dict[str, Any]:
        return self.model.get_params() if hasattr(self.model, "get_params") else {}

    def table(self, X: Any) -> pd.DataFrame:
        """X under the names, and in the order, of the columns that the model was fitted on."""
        table, fitted = _rows.read(X), list(getattr(self.model, "feature_names_in_", ()))
        if fitted and any(isinstance(column, str) for column in table.columns):
            if lacking := [column for column in fitted if column not in table.columns]:
                raise InputError(
                    f"X lacks columns that the model was fitted on: {listed(lacking)}. Add them."
                )
            return table[fitted]
        if (width := getattr(self.model, "n_features_in_", None)) not in (None, table.shape[1]):
            raise InputError(
                f"The model was fitted on {width} columns, but X has {table.shape[1]}. Give all "
                "the columns that it was fitted on."
            )
        return table.set_axis(fitted, axis=1) if fitted else table

    def classes(self, labels: Classes) -> Classes:
        """The same labels, numbered as the model numbers its classes."""
        known = np.asarray(self.model.classes_).tolist()
        if strange := [value for value in labels.values if value not in known]:
            raise InputError(
                f"y has labels that the model does not know: {listed(strange)}. Its classes are "
                f"{listed(known)}, so write y in the same way as when the model was fitted."
            )
        places = np.array([known.index(value) for value in labels.values])
        return replace(labels, codes=places[labels.codes], values=tuple(known))

    def predict(self, X: Any) -> np.ndarray:
        """The place of each row's predicted class."""
        return pd.Index(self.model.classes_).get_indexer(np.ravel(self._ask("predict", X)))

    def scores(self, X: Any) -> np.ndarray:
        """(rows, classes): probabilities, or else the values of the decision function."""
        method = "predict_proba" if self.has_probabilities else "decision_function"
        scores = np.asarray(self._ask(method, X), dtype=float)
        if np.isnan(scores).any():
            raise InputError(f"The model's {method} gives NaN for some rows. Fit the model again.")
        return np.column_stack([-scores, scores]) if scores.ndim == 1 else scores

    def _ask(self, method: str, X: Any) -> Any:
        # Always a copy, since a step such as StandardScaler(copy=False) writes to its input.
        is_bare = isinstance(X, pd.DataFrame) and not self.takes_frames
        given = X.to_numpy(copy=True) if is_bare else copy.deepcopy(X)
        try:
            with warnings.catch_warnings():
                warnings.filterwarnings("ignore", "X has feature names, but")
                return getattr(self.model, method)(given)
        except (ValueError, TypeError, LookupError, AttributeError) as error:
            if isinstance(X, pd.DataFrame):
                _rows.check_complete(X, list(X.columns))
            reason = str(error).partition("\n")[0].rstrip(".")
            raise InputError(
                f"The model cannot predict from X ({reason}). Give X in the same form as when "
                "the model was fitted."
            ) from error


def read(model: Any, X: Any) -> Classifier:
    if isinstance(model, type) or not hasattr(model, "predict"):
        raise InputError(
            "The first argument must be a fitted classifier, such as "
            "LogisticRegression().fit(X, y), or a pipeline that ends in one."
        )
    if not hasattr(model, "classes_"):
        raise InputError(_why_no_classes(model))
    if len(model.classes_) and np.ndim(model.classes_[0]):
        raise InputError("This model predicts several targets. Fit a model to just one of them.")
    if len(model.classes_) < 2:
        raise InputError("The model has seen only one class. Fit it on rows of at least two.")
    return Classifier(model, isinstance(X, pd.DataFrame) or hasattr(model, "feature_names_in_"))


def _why_no_classes(model: Any) -> str:
    from sklearn.base import BaseEstimator, is_classifier

    kind = type(model).__name__
    if isinstance(model, BaseEstimator) and is_classifier(model):
        return f"This {kind} is not fitted yet. Call model.fit(X, y) first."
    return (
        f"This {kind} is not a classifier, since it has no classes_. Give a fitted model that "
        "predicts classes, such as LogisticRegression().fit(X, y)."
    )
