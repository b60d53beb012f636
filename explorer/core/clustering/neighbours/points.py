"""Points that a graph is made from: how they are joined, and what noise of their shape is."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import scipy.sparse as sp

from .... import _affinity, _copies
from ...._checks import Matrix
from ...._progress import advance
from ....network import Network

#: A cloud's shape is read from at most this many of its points, along at most this many axes.
_SHAPE_POINTS, _SHAPE_AXES = 300, 32
_BLURRED_POINTS, _BLURRED_REACH = 2_000, 6


@dataclass(frozen=True, eq=False)
class Cloud:
    """Points, or with metric="precomputed" their distances, and the rule that joins them."""

    points: Matrix
    metric: str = "euclidean"
    affinity: str = "knn"
    n_neighbors: int | None = None
    #: Join them as the paper does: no ranks, and copies are ordinary points.
    plain: bool = False
    #: Otherwise each is joined to this many times the paper's number of neighbours.
    reach: int = 2

    @classmethod
    def of(cls, graph: Any) -> Cloud | None:
        """The points of a Network that was made from points."""
        if not isinstance(graph, Network) or graph._affinity is None:
            return None
        affinity, k = graph._affinity
        return cls(graph.features, affinity=affinity, n_neighbors=max(k, 1))

    @property
    def n(self) -> int:
        return self.points.shape[0]

    @cached_property
    def originals(self) -> np.ndarray:
        """For each row, the first row that holds the same point."""
        return _copies.originals(self.points, self.metric)

    def subset(self, rows: np.ndarray) -> Cloud:
        points = self.points[rows]
        return replace(self, points=points[:, rows] if self.metric == "precomputed" else points)

    def adjacency(self) -> sp.csr_array:
        k = _affinity.neighbour_count(self.n, self.n_neighbors)
        if self.affinity == "gaussian":
            return _affinity.gaussian_graph(self.points, k, self.metric)[0]
        if self.plain:
            return _affinity.knn_graph(self.points, k, self.metric)
        if (self.originals == np.arange(self.n)).all():
            return self._joined()
        return _copies.grouped_graph(self.originals, k, lambda rows: self.subset(rows)._joined())

    def _joined(self) -> sp.csr_array:
        k = _affinity.neighbour_count(self.n, self.n_neighbors)
        if self.n_neighbors is not None:
            return _affinity.knn_graph(self.points, k, self.metric)
        # In a handful of points, more neighbours would reach across any gap.
        k = max(min(self.reach * k, self.n // 4), k)
        return _affinity.ranked_graph(self.points, k, self.metric)

    def sample(self, most: int) -> Cloud:
        return self.subset(np.sort(np.random.default_rng(0).permutation(self.n)[:most]))

    def blurred(self) -> Cloud:
        """A sample with many more neighbours. Chance gaps close up, and dips in density remain."""
        points = self.sample(_BLURRED_POINTS).points
        return Cloud(points, self.metric, reach=_BLURRED_REACH)

    def noise(self, rng: np.random.Generator) -> Cloud:
        """As many points, spread evenly through a box with this cloud's spread along each axis.

        Of all single clouds, an even one has the deepest pinches, since it has no dense middle.
        """
        size = len(np.unique(self.originals)), len(self._spreads)
        return replace(self, points=rng.random(size) * self._spreads, metric="euclidean")

    @cached_property
    def _spreads(self) -> np.ndarray:
        """In proportion, along the principal axes. Classical scaling needs only distances."""
        gaps = _affinity.distances(self.sample(_SHAPE_POINTS).points, self.metric)[0]
        squares = (gaps / (gaps.max() or 1)) ** 2
        squares -= squares.mean(axis=0)
        squares -= squares.mean(axis=1, keepdims=True)
        variances = np.linalg.eigvalsh(-squares)[::-1][:_SHAPE_AXES]
        advance(0)
        spreads = np.sqrt(variances[variances > 1e-9 * max(variances[0], 0)])
        return spreads if len(spreads) else np.ones(1)
