"""What the experiments find, measured from the bundled images and maps."""

import numpy as np

from mlviz.data import atlas
from mlviz.lessons.mnist_umap import images


def mistaken_for_each_other(first: int, second: int) -> dict[str, int]:
    """In each space, how many of the two digits have one of the other as nearest neighbour."""
    labels = images.collection("mnist").labels
    nearest = labels[images.spaces("mnist").neighbours[..., 0]]
    crossed = ((labels == first) & (nearest == second)) | ((labels == second) & (nearest == first))
    return dict(zip(("pixels", "features"), crossed.sum(axis=1).tolist(), strict=True))


def relative_spread(digit: int, other: int) -> dict[str, float]:
    """One digit's radius over another's: in pixel space, and on its default UMAP map."""
    data = images.collection("mnist")

    def radius(X: np.ndarray) -> float:
        """The median distance from the centre, which a few strays do not inflate."""
        X = X.reshape(len(X), -1).astype(np.float32)
        return float(np.median(np.linalg.norm(X - X.mean(axis=0), axis=1)))

    def ratio(X: np.ndarray) -> float:
        return radius(X[data.labels == digit]) / radius(X[data.labels == other])

    return {"in_space": ratio(data.images), "on_map": ratio(atlas.map_pair("mnist").layouts[0])}


def most_troublesome(name: str) -> dict[str, object]:
    """The class whose images are most often misread; how often; all errors."""
    data = images.collection(name)
    missed = np.bincount(data.labels[data.wrong])
    return {"name": data.class_names[missed.argmax()], "missed": missed.max(), "all": missed.sum()}
