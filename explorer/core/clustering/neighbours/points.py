"""Points, with the rule that joins them into a graph."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import scipy.sparse as sp

from .... import _affinity, _copies
from ...._checks import Matrix


@dataclass(frozen=True, eq=False)
class Points:
    """The rows of `X`, or with metric="precomputed" their distances, and how they are joined."""

    X: Matrix
    metric: str = "euclidean"
    affinity: str = "knn"
    n_neighbors: int | None = None
    #: Join them as the paper does: by edges of weight 1, with copies as ordinary points.
    plain: bool = False
    #: Otherwise each ranks this many times the paper's number of neighbours.
    reach: int = 2

    @property
    def n(self) -> int:
        return self.X.shape[0]

    @cached_property
    def originals(self) -> np.ndarray:
        """For each row, the first row that holds the same point."""
        return _copies.originals(self.X, self.metric)

    def subset(self, rows: np.ndarray) -> Points:
        X = self.X[rows]
        return replace(self, X=X[:, rows] if self.metric == "precomputed" else X)

    def sample(self, most: int) -> Points:
        return self.subset(np.sort(np.random.default_rng(0).permutation(self.n)[:most]))

    def adjacency(self) -> sp.csr_array:
        k = _affinity.neighbour_count(self.n, self.n_neighbors)
        if self.affinity == "gaussian":
            return _affinity.gaussian_graph(self.X, k, self.metric)[0]
        if self.plain:
            return _affinity.knn_graph(self.X, k, self.metric)
        # One copy would take the heaviest rank. Edges of weight 1 suffer only from a crowd of them.
        if not _copies.are_crowded(self.originals, 1 if self.n_neighbors is None else k):
            return self._joined()
        return _copies.grouped_graph(self.originals, k, lambda rows: self.subset(rows)._joined())

    def _joined(self) -> sp.csr_array:
        k = _affinity.neighbour_count(self.n, self.n_neighbors)
        if self.n_neighbors is not None:
            return _affinity.knn_graph(self.X, k, self.metric)
        # In a handful of points, more neighbours would reach across any gap.
        k = max(min(self.reach * k, self.n // 4), k)
        return _affinity.mutual_graph(self.X, k, self.metric)
