"""How sure? Cluster again with other seeds and perturbed data, and see what stays together."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
import scipy.sparse as sp

from ...._progress import Progress
from ..prc.hierarchy import Hierarchy
from ..quality import matched
from ..tilo.descent import counting
from .significance import check_repeats

#: Each run on points leaves out one of this many parts, in turn.
_FOLDS = 5


class Stability(NamedTuple):
    """How well clusters survive other seeds and perturbed data. Stable need not mean right.

    Attributes
    ----------
    nodes : ndarray of shape (n,)
        The share of runs in which each node stayed in its cluster.
    clusters : ndarray of shape (k,)
        Each cluster's mean Jaccard index with its counterpart in a run: the nodes in both, over
        the nodes in either.
    """

    nodes: np.ndarray
    clusters: np.ndarray


def stability(
    tree: Hierarchy,
    labels: np.ndarray,
    cluster_again: Callable[[Hierarchy, int], np.ndarray],
    n_runs: int = 10,
    progress: Progress = None,
) -> Stability:
    """The stability of any `labels` of the tree's graph, when it is cut into as many again."""
    check_repeats("n_runs", n_runs, 2)
    labels = np.asarray(labels, np.int64)
    k = int(labels.max()) + 1
    stayed, present = np.zeros((2, len(labels)))
    jaccard, seen = np.zeros((2, k))
    with counting(progress):
        for rows, other in _perturbed(tree, n_runs):
            own = labels[rows]
            again = matched(cluster_again(other, k), own)
            stayed[rows] += again == own
            present[rows] += 1
            sizes, both = np.bincount(own, None, k), np.bincount(own, again == own, k)
            jaccard += both / np.maximum(sizes + np.bincount(again, None, k) - both, 1)
            seen += sizes > 0
    return Stability(stayed / present, jaccard / np.maximum(seen, 1))


def _perturbed(tree: Hierarchy, n_runs: int) -> Iterator[tuple[np.ndarray, Hierarchy]]:
    """(the rows that take part, their unsplit tree) for each run.

    Points are joined again without a fifth of them. A graph's edges are bootstrapped, smoothly so
    that no node loses its last: each weight is multiplied by an exponential number of mean 1.
    """
    cutter, g = tree._cutter, tree._graph
    rng = np.random.default_rng([cutter.restarts.seed, g.n])
    folds = rng.permutation(g.n) % _FOLDS
    for run in range(n_runs):
        if cutter.points is not None and g.n > 1:
            rows = np.flatnonzero(folds != run % _FOLDS)
            points = cutter.points.subset(rows)
            yield rows, cutter.on_other(points.adjacency(), points, rng).grow(1)
            if run % _FOLDS == _FOLDS - 1:
                folds = rng.permutation(folds)
        else:
            upper = sp.triu(g.matrix(g.weights.astype(float)))
            upper.data = upper.data * rng.exponential(size=upper.nnz)
            yield np.arange(g.n), cutter.on_other(upper + upper.T, None, rng).grow(1)
