"""What the experiments find, measured from the bundled images and maps."""

import numpy as np

from mlviz.data import atlas
from mlviz.ui.scenes.mnist_umap import choices


def mistaken_for_each_other(first: int, second: int) -> np.ndarray:
    """In each space, how many of the two digits have one of the other as nearest neighbour."""
    labels = choices.collection("mnist").labels
    nearest = labels[choices.spaces("mnist").neighbours[..., 0]]
    crossed = ((labels == first) & (nearest == second)) | ((labels == second) & (nearest == first))
    return crossed.sum(axis=1)


def relative_spread(digit: int, other: int) -> tuple[float, float]:
    """One digit's radius over another's: in pixel space, and on its default UMAP map."""
    data = choices.collection("mnist")

    def radius(X: np.ndarray) -> float:
        """The median distance from the centre, which a few strays do not inflate."""
        X = X.reshape(len(X), -1).astype(np.float32)
        return float(np.median(np.linalg.norm(X - X.mean(axis=0), axis=1)))

    def ratio(X: np.ndarray) -> float:
        return radius(X[data.labels == digit]) / radius(X[data.labels == other])

    return ratio(data.images), ratio(atlas.map_pair("mnist").layouts[0])


def most_troublesome(name: str) -> tuple[str, int, int]:
    """The class whose images are most often misread; how often; all errors."""
    data = choices.collection(name)
    missed = np.bincount(data.labels[data.wrong])
    return data.class_names[missed.argmax()], int(missed.max()), int(data.wrong.sum())
