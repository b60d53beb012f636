"""Graphs from points, as Heisterkamp & Johnson (2013) build them."""

import math
import numbers

import numpy as np
import scipy.sparse as sp

from ._checks import Matrix, without_offsets

#: The Gaussian graph joins every pair, which takes about 1 GB to build at this size.
MAX_GAUSSIAN_POINTS = 4_000


def neighbour_count(n_points: int, n_neighbors: int | None = None) -> int:
    """The paper's k = ⌊ln n⌋ + 1 unless one is given, and never more than the other points."""
    if n_neighbors is None:
        n_neighbors = int(math.log(n_points)) + 1
    elif not isinstance(n_neighbors, numbers.Integral) or n_neighbors < 1:
        raise ValueError(f"n_neighbors must be a whole number from 1 up, not {n_neighbors!r}.")
    return min(int(n_neighbors), n_points - 1)


def knn_graph(points: Matrix, k: int) -> sp.csr_array:
    """Weight 1 where either point is among the other's k nearest."""
    from sklearn.neighbors import NearestNeighbors

    n = points.shape[0]
    if k == 0:
        return sp.csr_array((n, n))
    points, _ = _well_scaled(points)
    nearest = NearestNeighbors(n_neighbors=k).fit(points).kneighbors(return_distance=False)
    arcs = sp.csr_array((np.ones(n * k), nearest.ravel(), np.arange(n + 1) * k), shape=(n, n))
    return arcs.maximum(arcs.T)


def gaussian_graph(points: Matrix, k: int) -> tuple[sp.csr_array, float]:
    """exp(−‖x−y‖²/2σ²) on all pairs, and σ: the mean distance to the k-th nearest other point."""
    from scipy.spatial.distance import pdist, squareform

    n = points.shape[0]
    if n > MAX_GAUSSIAN_POINTS:
        raise ValueError(
            f"A Gaussian graph joins every pair, and {n:,} points are past its limit of "
            f'{MAX_GAUSSIAN_POINTS:,}. Use affinity="knn".'
        )
    points, unit = _well_scaled(points)
    gaps = pdist(points if isinstance(points, np.ndarray) else points.toarray())
    sigma = float(np.partition(squareform(gaps), k, axis=1)[:, k].mean())
    if sigma == 0:  # every point has k copies, so the nearest distinct pair sets the scale
        sigma = float(gaps[gaps > 0].min()) / 4 if gaps.any() else 1.0
    return sp.csr_array(squareform(np.exp(-0.5 * (gaps / sigma) ** 2))), sigma * unit


def _well_scaled(points: Matrix) -> tuple[Matrix, float]:
    """(points whose squared distances keep their digits, their unit). Most need no change."""
    points = without_offsets(points, points)
    size = float(max(-points.min(), points.max()))
    if size == 0 or 1e-100 < size < 1e100:
        return points, 1.0
    return points / size, size
