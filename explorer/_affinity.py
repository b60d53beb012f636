"""Graphs from points: the two of Heisterkamp & Johnson (2013), and one of mutual neighbours."""

import math
import numbers

import numpy as np
import scipy.sparse as sp

from ._checks import Matrix, without_offsets
from ._interrupts import interruptible

#: The Gaussian graph joins every pair, which takes about 1 GB to build at this size.
MAX_GAUSSIAN_POINTS = 4_000
#: The size of a block of distances, in a search that compares every pair.
_WORKING_MB = 128


def neighbour_count(n_points: int, n_neighbors: int | None = None) -> int:
    """The paper's k = ⌊ln n⌋ + 1 unless one is given, and never more than the other points."""
    if n_neighbors is None:
        n_neighbors = int(math.log(n_points)) + 1
    elif not isinstance(n_neighbors, numbers.Integral) or n_neighbors < 1:
        raise ValueError(f"n_neighbors must be a whole number from 1 up, not {n_neighbors!r}.")
    return min(int(n_neighbors), n_points - 1)


def knn_graph(points: Matrix, k: int, metric: str = "euclidean") -> sp.csr_array:
    """Weight 1 where either point is among the other's k nearest."""
    arcs = _arcs(points, np.ones(k), metric)
    return arcs.maximum(arcs.T)


def mutual_graph(points: Matrix, k: int, metric: str = "euclidean") -> sp.csr_array:
    """Each point gives k to its nearest, k − 1 to the next, and so on, and an edge weighs the
    geometric mean of its two ends' gifts.

    So an edge is heavy only if each end is among the other's nearest. A point on a thin curve or at
    the rim of a cloud has to reach across a gap for neighbours, but they do not reach back.

    In many dimensions most gifts go to a few hubs and are not returned, and that alone
    would leave only small knots. So the gifts are added too, at a weight that grows with the share
    that is not returned. Its cube is about 1/200 in the plane, and 1/5 among hubs.
    """
    arcs = _arcs(points, np.arange(k, 0, -1.0), metric)
    products = arcs.multiply(arcs.T)
    one_way = 1 - products.nnz / (arcs.nnz + 1)
    return sp.csr_array(products.sqrt() + one_way**3 * (arcs + arcs.T))


def _arcs(points: Matrix, weights: np.ndarray, metric: str) -> sp.csr_array:
    """From each point to its nearest others, with a weight for each rank."""
    from sklearn import config_context
    from sklearn.neighbors import NearestNeighbors

    n, k = points.shape[0], len(weights)
    if k == 0:
        return sp.csr_array((n, n))

    def find() -> np.ndarray:
        search = NearestNeighbors(n_neighbors=k, metric=metric).fit(well_scaled(points, metric)[0])
        with config_context(working_memory=_WORKING_MB):
            return search.kneighbors(return_distance=False)

    nearest = interruptible(n * points.size, find)
    return sp.csr_array((np.tile(weights, n), nearest.ravel(), np.arange(n + 1) * k), shape=(n, n))


def gaussian_graph(points: Matrix, k: int, metric: str = "euclidean") -> tuple[sp.csr_array, float]:
    """exp(−‖x−y‖²/2σ²) on all pairs, and σ: the mean distance to the k-th nearest other point."""
    n = points.shape[0]
    if n > MAX_GAUSSIAN_POINTS:
        raise ValueError(
            f"A Gaussian graph joins every pair, and {n:,} points are past its limit of "
            f'{MAX_GAUSSIAN_POINTS:,}. Use affinity="knn".'
        )
    gaps, unit = distances(points, metric)
    sigma = float(np.partition(gaps, k, axis=1)[:, k].mean())
    if sigma == 0:  # every point has k copies, so the nearest distinct pair sets the scale
        sigma = float(gaps[gaps > 0].min()) / 4 if gaps.any() else 1.0
    weights = np.exp(-0.5 * (gaps / sigma) ** 2)
    np.fill_diagonal(weights, 0)
    return sp.csr_array(weights), sigma * unit


def distances(points: Matrix, metric: str = "euclidean") -> tuple[np.ndarray, float]:
    """(the square table of distances, its unit)."""
    from scipy.spatial.distance import pdist, squareform

    points, unit = well_scaled(points, metric)
    dense = points if isinstance(points, np.ndarray) else points.toarray()
    if metric == "euclidean":  # scikit-learn's quicker way loses digits
        return squareform(interruptible(len(dense) * dense.size, pdist, dense)), unit
    from sklearn.metrics import pairwise_distances

    gaps = pairwise_distances(dense, metric=metric)
    return (gaps + gaps.T) / 2, unit


def well_scaled(
    points: Matrix, metric: str, reference: Matrix | None = None
) -> tuple[Matrix, float]:
    """(points whose squared distances keep their digits, their unit). Most need no change.

    New points must be changed just as the fitted ones were, so give those as the `reference`.
    """
    if metric != "euclidean":
        return points, 1.0
    reference = points if reference is None else reference
    points, reference = (without_offsets(each, reference) for each in (points, reference))
    size = float(max(-reference.min(), reference.max()))
    if size == 0 or 1e-100 < size < 1e100:
        return points, 1.0
    return points / size, size
