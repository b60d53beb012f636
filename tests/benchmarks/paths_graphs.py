"""The seeded graphs and the score that the path-measure benchmarks share."""

import numpy as np
import scipy.sparse as sp
from scipy.spatial import KDTree
from scipy.stats import rankdata

from explorer import Network


def random_graph(n, seed=0):
    """5n edges with uniformly random ends."""
    ends = np.random.default_rng(seed).integers(n, size=(2, 5 * n))
    return _unweighted(*ends, n)


def neighbour_graph(n, seed=0, dimensions=2, k=9):
    """Uniform points in a cube, each joined to its k nearest: a little over 5n edges."""
    points = np.random.default_rng(seed).random((n, dimensions))
    nearest = KDTree(points).query(points, k + 1)[1][:, 1:]
    return _unweighted(np.repeat(np.arange(n), k), nearest.ravel(), n)


def rank_correlation(estimate, exact, sources):
    """Spearman's correlation between two rankings of the other nodes, averaged over the rows."""
    scores = []
    for source, *rows in zip(sources, estimate, exact, strict=True):
        # float32 lets values that differ only by rounding error tie.
        ranks = [rankdata(np.delete(values, source).astype(np.float32)) for values in rows]
        scores.append(np.corrcoef(*ranks)[0, 1])
    return np.mean(scores)


def _unweighted(tails, heads, n):
    return Network(sp.csr_array((np.ones(len(tails)), (tails, heads)), shape=(n, n)) > 0)
