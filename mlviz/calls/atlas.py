"""`mlviz.atlas`: a UMAP map of a caller's own rows."""

import math
from typing import Any

import numpy as np
from PIL import Image, ImageOps

from mlviz.calls import _labels, _rows, _umap
from mlviz.drawing.views import Caption
from mlviz.errors import InputError
from mlviz.figures.animation import Animation
from mlviz.figures.own_map import own_map_scene

_MOST_MAPPED = 10_000
_SPRITE_SIDE = 32
_MOST_SPRITE_PIXELS = 8_000_000  # in all, which keeps a notebook's output to a few megabytes
_LUMA = np.array([0.299, 0.587, 0.114])


def atlas(
    X: Any,
    labels: Any = None,
    images: Any = None,
    *,
    n_neighbors: int = 15,
    min_dist: float = 0.1,
    seed: int = 0,
    scale: bool = False,
    progress: bool = True,
) -> Animation:
    """Maps the rows of X with UMAP, and plays the map as it forms.

    `labels` only colour the dots. `images` holds one picture for each row, which shows in grey
    under the pointer and on zooming in. X may itself be a stack of images. `scale` standardises
    the columns first. Of more than 10,000 rows, a sample is mapped.
    """
    if getattr(X, "ndim", 2) > 2:
        X = np.asarray(X)
        images = X if images is None else images
        X = X.reshape(len(X), math.prod(X.shape[1:]))
    table = _rows.read(X)
    codes = np.zeros(len(table), int)
    names: tuple[str, ...] = ()
    if labels is not None:
        classes = _labels.read(labels, len(table), "rows in X", "labels")
        codes, names = classes.codes, classes.texts
    _rows.check_complete(table, list(table.columns))
    rows = _rows.some(codes, _MOST_MAPPED)
    points = _rows.numbers(table.iloc[rows], list(table.columns))
    sprites = None if images is None else _sprites(images, len(table), rows)

    result = _umap.run(
        _rows.standardised(points) if scale else points, n_neighbors, min_dist, seed, progress
    )
    scene = own_map_scene(
        result.layouts,
        result.epochs,
        codes[rows],
        names,
        sprites,
        result.trustworthiness,
        len(table),
    )
    place = None if scale or images is not None else _rows.dominant(points)
    if place is not None:
        advice = (
            f"{_rows.names(table)[table.columns[place]]} varies far more than most columns, so it "
            "weighs far more in the map. Pass scale=True to give every column an equal say."
        )
        scene = scene.with_captions([Caption("warning", advice, "warning")])
    return scene


def _sprites(images: Any, count: int, rows: np.ndarray) -> np.ndarray:
    """Small grey squares of bytes, from pictures of any size and range of values."""
    images = images.to_numpy() if hasattr(images, "to_numpy") else images
    if not hasattr(images, "__len__") or len(images) != count:
        raise InputError(f"X has {count:,} rows. Give one image for each, in the same order.")
    side = min(_SPRITE_SIDE, math.isqrt(_MOST_SPRITE_PIXELS // len(rows)))
    small = []
    for row in rows:
        small.append(Image.fromarray(_grey(images[row])))
        small[-1].thumbnail((side, side), Image.Resampling.BOX)
    low, high = (float(f([f(np.asarray(picture)) for picture in small])) for f in (np.min, np.max))
    side = max(max(picture.size) for picture in small)
    factor = 255 / (high - low or 1)
    shades = [Image.fromarray((np.asarray(picture) - low) * factor) for picture in small]
    squares = [ImageOps.pad(shade, (side, side), Image.Resampling.NEAREST) for shade in shades]
    return np.array(squares).round().astype(np.uint8)


def _grey(image: Any) -> np.ndarray:
    try:
        pixels = np.asarray(image, np.float32)
    except (TypeError, ValueError):
        pixels = np.empty(0, np.float32)
    if pixels.ndim == 1 and math.isqrt(len(pixels)) ** 2 == len(pixels):
        pixels = pixels.reshape(2 * [math.isqrt(len(pixels))])
    if pixels.ndim == 3 and pixels.shape[2] > 4 and len(pixels) in (1, 3):
        pixels = np.moveaxis(pixels, 0, 2)  # as PyTorch keeps them
    if pixels.ndim == 3 and pixels.shape[2] in (1, 3, 4):
        pixels = pixels[..., :3] @ _LUMA if pixels.shape[2] > 1 else pixels[..., 0]
    if pixels.ndim != 2 or not pixels.size or not np.isfinite(pixels).all():
        raise InputError(
            "Each image must be an array of finite numbers, with the shape (height, width) or "
            "(height, width, 3). Reshape the images, or leave images= out."
        )
    return pixels.astype(np.float32)
