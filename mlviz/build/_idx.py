"""Reads MNIST and Fashion-MNIST from their original IDX files."""

import gzip
from pathlib import Path
from typing import Literal

import numpy as np

SOURCES = {
    "mnist": "MNIST, made and labelled by Yann LeCun, Corinna Cortes and Christopher Burges",
    "fashion": "Fashion-MNIST, made and labelled by Zalando Research",
}
LICENCES = {"mnist": "CC BY-SA 3.0", "fashion": "MIT"}

_DEBIAN_FASHION = Path("/usr/share/datasets/fashion-mnist")
_IMAGE_HEADER, _LABEL_HEADER = 16, 8


def read_split(
    inputs: Path, dataset: str, split: Literal["train", "t10k"]
) -> tuple[np.ndarray, np.ndarray]:
    """Images (n, 28, 28) and labels (n,), both uint8."""
    folder = inputs / dataset
    if dataset == "fashion" and not folder.is_dir() and _DEBIAN_FASHION.is_dir():
        folder = _DEBIAN_FASHION
    images = _read(folder / f"{split}-images-idx3-ubyte.gz", _IMAGE_HEADER)
    labels = _read(folder / f"{split}-labels-idx1-ubyte.gz", _LABEL_HEADER)
    return images.reshape(-1, 28, 28), labels


def _read(path: Path, header: int) -> np.ndarray:
    return np.frombuffer(gzip.decompress(path.read_bytes()), np.uint8, offset=header).copy()
