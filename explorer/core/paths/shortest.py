"""Shortest paths. Weights are similarities, so an edge's length is 1 over its weight."""

from typing import Any

import numpy as np
from scipy.sparse.csgraph import dijkstra

from ...network import Network
from .storage import RowSource


def shortest_path_rows(graph: Any) -> RowSource:
    """A function from row indices to the lengths of those nodes' shortest paths."""
    lengths = Network.from_graph(graph).adjacency.copy()
    with np.errstate(over="ignore"):
        lengths.data = 1 / lengths.data
    return lambda rows: dijkstra(lengths, indices=rows)
