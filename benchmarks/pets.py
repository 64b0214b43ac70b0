"""Scores the stroke model on photos with trimaps: python -m benchmarks.pets FOLDER

FOLDER holds images/NAME.jpg and trimaps/NAME.png (1 foreground, 2 background, 3 unclassified),
as in the Oxford-IIIT Pet data set. Unclassified pixels are ignored.
"""

import argparse
from pathlib import Path

import numpy as np
from PIL import Image
from scipy import ndimage

from mlviz.data.images import read_image, shrink
from mlviz.maths import metrics, segmentation, strokes

FOREGROUND, BACKGROUND, UNCLASSIFIED = 1, 2, 3
TARGET = 0.75
MARGIN = 0.04  # of the longer side
HALF_WIDTH = 0.0125  # of the longer side: the lesson's brush


def simulated_strokes(trimap: np.ndarray) -> np.ndarray:
    """A cross through the animal and a frame round the photo, both kept clear of the outline."""
    side = max(trimap.shape)
    down, across = np.mgrid[: trimap.shape[0], : trimap.shape[1]]
    depth = {
        kind: ndimage.distance_transform_edt(trimap == kind) for kind in (FOREGROUND, BACKGROUND)
    }
    clear = {kind: d > min(MARGIN * side, d.max() / 2) for kind, d in depth.items()}
    row, column = divmod(int(depth[FOREGROUND].argmax()), trimap.shape[1])
    cross = np.minimum(abs(down - row), abs(across - column)) <= HALF_WIDTH * side
    inset = np.minimum.reduce([down, across, down[::-1], across[:, ::-1]])
    frame = abs(inset - MARGIN * side) <= HALF_WIDTH * side
    labels = np.full(trimap.shape, strokes.UNPAINTED)
    labels[cross & clear[FOREGROUND]] = 1
    labels[frame & clear[BACKGROUND]] = 0
    return labels


def centred_ellipse(shape: tuple[int, ...]) -> np.ndarray:
    """It spans three quarters of the width and of the height."""
    down, across = np.meshgrid(*(np.linspace(-1, 1, n) for n in shape), indexing="ij")
    return np.hypot(down, across) <= 0.75


def _resized(labels: np.ndarray, shape: tuple[int, ...]) -> np.ndarray:
    image = Image.fromarray(labels.astype(np.int32))
    return np.asarray(image.resize((shape[1], shape[0]), Image.Resampling.NEAREST))


def scores(photo: np.ndarray, trimap: np.ndarray) -> dict[str, float]:
    """The IoU of each method, and the share of the photo that was painted."""
    trimap = _resized(trimap, photo.shape)
    small = shrink(photo, segmentation.MODEL_SIZE)
    labels = simulated_strokes(_resized(trimap, small.shape))
    masks = {"centred ellipse": centred_ellipse(trimap.shape)}
    masks["strokes alone"] = _resized(labels, trimap.shape) == 1
    for features in strokes.FEATURE_SETS:
        logits = segmentation.learn(small, labels, features).logits[-1]
        masks[features] = segmentation.cut_out(photo, logits)[..., 3] > 0
    known = trimap != UNCLASSIFIED
    truth = trimap[known] == FOREGROUND
    return {
        name: segmentation.iou(metrics.confusion(truth, mask[known], 0.5))
        for name, mask in masks.items()
    } | {"share painted": float(np.mean(labels != strokes.UNPAINTED))}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    paths = sorted(folder.glob("images/*.jpg"))
    if not paths:
        parser.error(f"{folder} has no images/*.jpg.")
    rows = []
    for path in paths:
        trimap = np.asarray(Image.open(folder / "trimaps" / f"{path.stem}.png"))
        rows.append(scores(read_image(path.read_bytes()), trimap))
    print(f"IoU on {len(rows)} photos. The lesson's default is 'edges'; its target is {TARGET}.")
    for name in rows[0]:
        values = [row[name] for row in rows]
        print(f"{name:16} mean {np.mean(values):.3f}  least {np.min(values):.3f}")


if __name__ == "__main__":
    main()
