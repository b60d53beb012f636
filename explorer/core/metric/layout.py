"""Where to draw the nodes so that the picture shows a metric's distances."""

import numpy as np

from ..._checks import Matrix
from .forms import Metric

_LANDMARKS = 200


def plane(metric: Metric, X: Matrix, previous: np.ndarray | None = None) -> np.ndarray:
    """n × 2 coordinates by classical scaling, centred, with a root mean square radius of 1.

    They are turned and mirrored to lie closest to `previous`, so that frames follow smoothly.
    An indefinite M shows its two most positive directions. Large sets are placed by their
    distances to evenly spaced landmark rows (de Silva & Tenenbaum 2004).
    """
    stride = 1 + (X.shape[0] - 1) // _LANDMARKS
    table = metric.distances(X, X[::stride])
    table -= table[::stride].mean(axis=0)
    table -= table.mean(axis=1, keepdims=True)
    values, vectors = np.linalg.eigh(-table[::stride])
    places = np.zeros((len(table), 2))
    for axis, at in enumerate(np.argsort(-values)[:2]):
        if values[at] > 1e-12 * np.abs(values).max():
            places[:, axis] = -table @ vectors[:, at] / np.sqrt(values[at])
    places -= places.mean(axis=0)
    places /= np.sqrt((places**2).sum(axis=1).mean()) or 1.0
    if previous is not None:
        left, _, right = np.linalg.svd(places.T @ previous)
        places = places @ left @ right
    return places
