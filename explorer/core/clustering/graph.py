"""A graph with whole-number weights, on which every comparison of widths is exact."""

from __future__ import annotations

from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np
import scipy.sparse as sp

from ...network import Network, check_nodes

#: The weights add up to about this at most, which leaves room for sums of a few widths.
_MAX_TOTAL = 2.0**58
_MAX_DENOMINATOR = 10**6


class IntGraph(NamedTuple):
    """Symmetric CSR arrays, in the one set of types that the kernels are compiled for."""

    indptr: np.ndarray  # int64
    indices: np.ndarray  # uint32
    weights: np.ndarray  # int64
    unit: float  # what a weight of 1 stands for

    @property
    def n(self) -> int:
        return len(self.indptr) - 1

    @property
    def arrays(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        return self.indptr, self.indices, self.weights

    def matrix(self, values: np.ndarray) -> sp.csr_array:
        """These edges with other weights. It shares their arrays, so leave its rows unsorted."""
        parts = values, self.indices.view(np.int32), self.indptr.astype(np.int32)
        return sp.csr_array(parts, shape=(self.n, self.n))

    def components(self) -> np.ndarray:
        """Each node's connected component."""
        from ._graph_kernels import components

        return components(self.indptr, self.indices)

    def row_sums(self, values: np.ndarray) -> np.ndarray:
        """Add up one whole number for each edge end, node by node."""
        sums = np.zeros(len(values) + 1, np.int64)
        values.cumsum(out=sums[1:])
        return sums[self.indptr[1:]] - sums[self.indptr[:-1]]

    def degrees(self) -> np.ndarray:
        return self.row_sums(self.weights)

    def at_rows(self, values: np.ndarray) -> np.ndarray:
        """Repeat each node's value for each of its edges."""
        return values.repeat(self.indptr[1:] - self.indptr[:-1])

    def subgraph(self, nodes: np.ndarray) -> IntGraph:
        """The graph on `nodes`, renumbered in the order given."""
        from ._graph_kernels import contract

        group = np.full(self.n, -1)
        group[nodes] = np.arange(len(nodes))
        return IntGraph._make([*contract(*self.arrays, nodes.astype(np.int64), group), self.unit])

    def merged(self, group: np.ndarray) -> IntGraph:
        """The graph between groups of nodes, which are numbered from 0 with none empty."""
        from ._graph_kernels import contract

        members = np.argsort(group, kind="stable")
        return IntGraph._make([*contract(*self.arrays, members, group), self.unit])


def int_graph(graph: Any) -> IntGraph:
    """Take any `graph` argument. An IntGraph passes through, so it can be made once and reused."""
    if isinstance(graph, IntGraph):
        return graph
    adjacency = Network.from_graph(graph).adjacency
    indptr, indices = adjacency.indptr.astype(np.int64), adjacency.indices.astype(np.uint32)
    return IntGraph(indptr, indices, *whole_numbers(adjacency.data))


def whole_numbers(weights: np.ndarray) -> tuple[np.ndarray, float]:
    """Positive whole numbers in the same proportions as `weights`, and the size of their unit.

    Weights with a common measure keep their ties: 0.1 + 0.2 equals 0.3, at any scale. Others are
    rounded to 2⁻⁵⁸ of their total, but never to zero.
    """
    if not weights.size:
        return np.zeros(0, np.int64), 1.0
    largest = float(weights.max())
    shares = weights / largest
    steps = _common_denominator(shares) or _MAX_TOTAL / shares.sum()
    return np.maximum(np.rint(shares * steps), 1).astype(np.int64), largest / steps


def _common_denominator(shares: np.ndarray) -> int | None:
    denominator = 1
    while denominator <= _MAX_DENOMINATOR:
        scaled = shares * denominator
        uneven = np.abs(scaled - np.rint(scaled)) > 1e-14 * scaled
        if not uneven.any():
            return denominator
        more = Fraction(scaled[uneven.argmax()]).limit_denominator(_MAX_DENOMINATOR).denominator
        if more == 1:
            break
        denominator *= more
    return None


def check_order(order: Any, n: int) -> np.ndarray:
    """Return `order` as an array that holds each row once."""
    rows = check_nodes(order, n, "order")
    if len(rows) != n:
        raise ValueError(f"The order has {len(rows):,} of the {n:,} nodes. List every row once.")
    return rows


def positions_of(order: np.ndarray) -> np.ndarray:
    """The inverse permutation."""
    positions = np.empty_like(order)
    positions[order] = np.arange(len(order))
    return positions
