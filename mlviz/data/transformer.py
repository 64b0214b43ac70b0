"""The tiny transformer's weights, and what torch computed with them."""

import numpy as np

from mlviz.data import assets

__all__ = ["load_parameters", "load_reference"]


def load_parameters() -> dict[str, np.ndarray]:
    """The first argument of `mlviz.maths.attention.read`."""
    return assets.read_arrays("transformer/weights.npz")


def load_reference() -> dict[str, np.ndarray]:
    """A few test `images`, and torch's results with `full_` and with `causal_` attention.

    Those are `logits` and `attention` for the images, and `accuracy` on the whole test set.
    """
    return assets.read_arrays("transformer/reference.npz")
