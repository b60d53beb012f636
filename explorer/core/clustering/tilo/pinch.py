"""The exact test for pinch clusters, the moves that disprove one, and cores."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np

from ....network import check_nodes
from ..graph import IntGraph, int_graph


class Disproof(NamedTuple):
    """Nodes to "add" or "remove" one by one, and the boundary at the start and after each."""

    action: str
    nodes: list[int]
    boundaries: list[float]


def is_pinch_cluster(graph: Any, nodes: Any) -> bool:
    """Whether a set of nodes is a pinch cluster.

    Its boundary is the weight of the edges that leave it. It is a pinch cluster if neither adding
    nodes one by one, nor removing them, can shrink that boundary without first growing it.

    Parameters
    ----------
    graph : Network, networkx graph or adjacency matrix
        An undirected graph whose weights are similarities.
    nodes : sequence of int
        The set, as distinct rows of the graph.

    Returns
    -------
    bool
        The check is exact, and takes linear time.

    Raises
    ------
    ValueError
        `nodes` are not distinct rows of the graph.

    See Also
    --------
    pinch_disproof, cluster_core

    References
    ----------
    Johnson, J. (2012). Topological graph clustering with thin position. arXiv:1206.0771.

    Examples
    --------
    >>> from explorer.datasets import two_triangles
    >>> is_pinch_cluster(two_triangles(), [0, 1, 2]), is_pinch_cluster(two_triangles(), [0, 1])
    (True, False)
    """
    return pinch_disproof(graph, nodes) is None


def pinch_disproof(graph: Any, nodes: Any) -> Disproof | None:
    """Moves that shrink the set's boundary and never grow it, or None for a pinch cluster.

    Parameters
    ----------
    graph : Network, networkx graph or adjacency matrix
        An undirected graph whose weights are similarities.
    nodes : sequence of int
        The set, as distinct rows of the graph.

    Returns
    -------
    Disproof or None
        The `action`, 'add' or 'remove', the `nodes` in turn, and the `boundaries` on the way.

    Raises
    ------
    ValueError
        `nodes` are not distinct rows of the graph.

    References
    ----------
    Johnson, J. (2012). Topological graph clustering with thin position. arXiv:1206.0771.

    Examples
    --------
    >>> from explorer.datasets import two_triangles
    >>> pinch_disproof(two_triangles(), [0, 1])
    Disproof(action='add', nodes=[2], boundaries=[2.0, 1.0])
    """
    from .._graph_kernels import peel

    g = int_graph(graph)
    inside = _mask(g, nodes)
    found = []
    for action, side in ("remove", inside), ("add", ~inside):  # adding is removing from the rest
        moves, narrowed = peel(*g.arrays, side.copy(), True)
        if narrowed:
            needed = _needed(g, moves.tolist())
            found.append(Disproof(action, needed, _boundaries(g, side.copy(), needed)))
    return min(found, key=lambda disproof: len(disproof.nodes), default=None)


def cluster_core(graph: Any, nodes: Any) -> np.ndarray:
    """What is left of a set once every node that is not held more from inside has been removed.

    Each node of the core has more weight into the core than out of it. It may be empty.

    Parameters
    ----------
    graph : Network, networkx graph or adjacency matrix
        An undirected graph whose weights are similarities.
    nodes : sequence of int
        The set, as distinct rows of the graph.

    Returns
    -------
    ndarray of int
        The core's rows.

    Raises
    ------
    ValueError
        `nodes` are not distinct rows of the graph.

    References
    ----------
    Johnson, J. (2012). Topological graph clustering with thin position. arXiv:1206.0771.

    Examples
    --------
    >>> from explorer.datasets import two_triangles
    >>> cluster_core(two_triangles(), [0, 1, 2, 3])
    array([0, 1, 2])
    """
    from .._graph_kernels import peel

    g = int_graph(graph)
    inside = _mask(g, nodes)
    peel(*g.arrays, inside, False)
    return np.flatnonzero(inside)


def _mask(g: IntGraph, nodes: Any) -> np.ndarray:
    inside = np.zeros(g.n, bool)
    inside[check_nodes(nodes, g.n)] = True
    return inside


def _needed(g: IntGraph, moves: list[int]) -> list[int]:
    """Drop the moves that do not prepare the last one."""
    kept: list[int] = []
    touched = np.zeros(g.n, bool)
    for node in reversed(moves):
        if not kept or touched[node]:
            kept.append(node)
            touched[g.indices[g.indptr[node] : g.indptr[node + 1]]] = True
    return kept[::-1]


def _boundaries(g: IntGraph, side: np.ndarray, moves: list[int]) -> list[float]:
    sizes = [g.weights[g.at_rows(side) & ~side[g.indices]].sum()]
    for node in moves:
        row = slice(g.indptr[node], g.indptr[node + 1])
        sizes.append(sizes[-1] + np.where(side[g.indices[row]], 1, -1) @ g.weights[row])
        side[node] = False
    return [float(size * g.unit) for size in sizes]
