"""How fast an approximation's error falls as terms are added: the smoothness α."""

import math
from dataclasses import dataclass

import numpy as np

from mlviz.errors import InputError

__all__ = ["Decay", "fit_decay"]

# Anything smaller is rounding, and its logarithm would steer the fit.
_EXACT = 1e-9


@dataclass(frozen=True)
class Decay:
    """errors ≈ scale · terms^−alpha. If an error is zero, alpha is inf and scale is nan."""

    terms: np.ndarray
    errors: np.ndarray
    alpha: float
    scale: float

    @property
    def line(self) -> np.ndarray:
        """The fitted error at each of `terms`."""
        return self.scale * self.terms.astype(float) ** -self.alpha


def fit_decay(terms: np.ndarray, errors: np.ndarray) -> Decay:
    """α is minus the slope of log error against log terms."""
    terms, errors = np.asarray(terms), np.asarray(errors, float)
    if terms.shape != errors.shape or len(np.unique(terms)) < 2 or terms.min() <= 0:
        raise InputError("A slope needs the error at two or more positive numbers of terms.")
    if errors.min() < _EXACT:
        return Decay(terms, errors, math.inf, math.nan)
    slope, intercept = np.polyfit(np.log(terms), np.log(errors), 1)
    return Decay(terms, errors, -float(slope), math.exp(intercept))
