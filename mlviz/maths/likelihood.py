"""The likelihood and the log loss, point by point."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from mlviz.maths import _newton


@dataclass(frozen=True)
class Shares:
    costs: np.ndarray
    """−log p, with the points on the last axis."""

    @property
    def probabilities(self) -> np.ndarray:
        """The probability p that the model gives to each point's own label."""
        return np.exp(-self.costs)

    @property
    def likelihood(self) -> np.ndarray:
        return self.probabilities.prod(axis=-1)

    @property
    def loss(self) -> np.ndarray:
        return self.costs.mean(axis=-1)


def shares(theta: ArrayLike, X: np.ndarray, y: np.ndarray) -> Shares:
    """For one θ = (β, β₀), or a whole stack of them."""
    scores = np.asarray(theta) @ np.column_stack([X, np.ones(len(y))]).T
    return Shares(_newton.point_losses(y, scores))
