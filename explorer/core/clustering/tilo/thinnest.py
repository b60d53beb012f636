"""The thinnest of all orders of a small graph, by dynamic programming over its subsets."""

from typing import Any

import numpy as np

from ..graph import int_graph

MAX_NODES = 18


def thinnest_order(graph: Any) -> np.ndarray:
    """An order that no other is thinner than, for a graph of up to 18 nodes.

    Parameters
    ----------
    graph : Network, networkx graph or adjacency matrix
        An undirected graph whose weights are similarities.

    Returns
    -------
    ndarray of shape (n,)
        The rows in that order.

    Raises
    ------
    ValueError
        The graph has more than 18 nodes.

    References
    ----------
    Johnson, J. (2012). Topological graph clustering with thin position. arXiv:1206.0771.

    Examples
    --------
    >>> from explorer import datasets, widths
    >>> widths(datasets.two_triangles(), thinnest_order(datasets.two_triangles()))
    array([2., 2., 1., 2., 2.])
    """
    g = int_graph(graph)
    n = g.n
    if n > MAX_NODES:
        raise ValueError(
            f"The exact search visits all 2ⁿ sets of nodes, and {n:,} nodes are past its limit of "
            f"{MAX_NODES}. Use tilo(graph, n_init=10) for a thin order."
        )
    dense, bits = g.matrix(g.weights).toarray(), 1 << np.arange(n)
    boundary, size = np.zeros(1, np.int64), np.zeros(1, np.int64)  # indexed by a set's bits
    for v in range(n):
        into = np.zeros(1, np.int64)
        for u in range(v):
            into = np.concatenate([into, into + dense[v, u]])
        boundary = np.concatenate([boundary, boundary + dense[v].sum() - 2 * into])
        size = np.concatenate([size, size + 1])

    # Adding the same width to two lists keeps their rank, so the thinnest way to reach a set
    # extends the thinnest way to reach one of its subsets. `lists` holds one layer's, by rank.
    rank, last = np.zeros(1 << n, np.int64), np.zeros(1 << n, np.int64)
    lists = np.zeros((1, 0), np.int64)
    for layer in range(1, n + 1):
        sets = np.flatnonzero(size == layer)
        before = np.where(sets[:, None] & bits, rank[sets[:, None] ^ bits], 1 << n)
        last[sets] = n - 1 - before[:, ::-1].argmin(axis=1)
        lists = np.sort(np.column_stack([lists[before.min(axis=1)], boundary[sets]]), axis=1)
        by_rank = np.lexsort(lists.T)
        lists, rank[sets[by_rank]] = lists[by_rank], np.arange(len(sets))

    order, rest = np.empty(n, np.int64), (1 << n) - 1
    for position in reversed(range(n)):
        order[position] = last[rest]
        rest ^= 1 << last[rest]
    return order
