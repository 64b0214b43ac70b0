"""A flat view of a network's last hidden space, in which its straight boundaries stay straight."""

import numpy as np


def directions(weights: np.ndarray, values: np.ndarray) -> np.ndarray:
    """Two orthonormal directions (frames, units, 2), for output `weights` (frames, units, classes).

    Only differences between classes decide a prediction. For two or three classes the view holds
    them all, and a spare direction shows the most spread in the final `values` (points, units).
    """
    frames, units, classes = weights.shape
    if units <= 2:
        return np.broadcast_to(np.eye(units, 2), (frames, units, 2))
    differences = weights - weights.mean(axis=2, keepdims=True)
    deciding = np.linalg.svd(differences).U[..., : min(2, classes - 1)]
    rest = values - values.mean(axis=0)
    rest = rest - rest @ deciding[-1] @ deciding[-1].T
    spare = np.linalg.eigh(rest.T @ rest).eigenvectors[:, -1]
    views = [np.linalg.qr(np.column_stack([deciding[-1], spare])).Q[:, :2]]
    for needed in deciding[-2::-1]:
        plane = np.linalg.qr(np.column_stack([needed, views[-1][:, 1]])).Q[:, :2]
        # Turned to match the next frame, so that the points do not jump.
        u, _, vh = np.linalg.svd(plane.T @ views[-1])
        views.append(plane @ u @ vh)
    return np.array(views[::-1])
